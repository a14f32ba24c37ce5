GETS_OUT: dict[str, float] = {}
ALL_GET_OUT: dict[str, float] = {}
OUTRANKS: dict[str, float] = {}
