"""Members only: one gate in front of every route and the socket. See docs/club.md."""
