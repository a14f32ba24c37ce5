"""All that comes before the first turn: the options, the sides, the dungeon and the party's places."""
