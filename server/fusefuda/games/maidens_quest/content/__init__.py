"""The pack: its tables, checks and texts, and the faces that are worked out from them."""
