"""Programs for those who change the pack. Unlike the game, they read and write files."""
