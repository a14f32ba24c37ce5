"""Rated play, a player's results and the leaderboards."""
