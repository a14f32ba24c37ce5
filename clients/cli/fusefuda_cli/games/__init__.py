"""The shipped games' boards."""
