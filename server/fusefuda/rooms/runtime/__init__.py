"""Running rooms on a node: sockets, broadcasts and timed tasks."""
