"""Maiden's Quest in the terminal."""
