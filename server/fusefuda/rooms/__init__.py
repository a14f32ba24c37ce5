"""Rooms: the pure rules of a table (seats, talk, clocks), and the async hosts that drive them."""
