"""What a choice will do, found by running the rules on what the player knows."""
