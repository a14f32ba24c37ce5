"""The games that ship with the server, one folder each."""
