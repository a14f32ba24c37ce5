"""Beneath the routes: listening, accepting, and the bytes of each connection, within their limits."""
