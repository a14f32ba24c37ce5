"""Tools for the author of a game: a first plug-in to start from, and a server that reloads it."""
