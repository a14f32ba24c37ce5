"""Finished matches: reading their files, stepping through them, and checking the dice."""
