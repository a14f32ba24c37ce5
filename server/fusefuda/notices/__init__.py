"""Telling players who are away that a room waits for them, by Web Push and by the operator's webhook."""
