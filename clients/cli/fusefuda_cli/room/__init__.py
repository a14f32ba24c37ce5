"""A visit to one room, apart from how it is drawn."""
