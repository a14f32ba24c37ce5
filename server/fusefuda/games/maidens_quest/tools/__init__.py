"""Programs for the game's developers. The rules never import them."""
