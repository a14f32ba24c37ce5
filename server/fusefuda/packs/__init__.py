"""Reads the pack and text files of a game, and explains what is wrong with a faulty pack."""
