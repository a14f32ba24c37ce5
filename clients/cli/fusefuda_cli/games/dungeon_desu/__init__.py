"""Dungeon Desu! in the terminal."""
