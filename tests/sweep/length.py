"""SWEEP_SEEDS, such as "7" or "1-20", asks for the long sweep."""

import os

_asked = os.environ.get("SWEEP_SEEDS", "")
LONG = bool(_asked)
_bounds = [int(each) for each in _asked.split("-")] if LONG else [1]
SEEDS = range(_bounds[0], _bounds[-1] + 1)
