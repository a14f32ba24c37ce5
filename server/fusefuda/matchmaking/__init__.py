"""How strangers find each other: quick match, and the list of public rooms."""
