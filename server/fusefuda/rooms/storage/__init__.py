"""How a room is stored. This is a released format."""
