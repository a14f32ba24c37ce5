HEROES_WIN: dict[str, float] = {}
