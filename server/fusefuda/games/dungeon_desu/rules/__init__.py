"""The rules of play, one file for each topic of the manual."""
