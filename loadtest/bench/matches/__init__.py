"""The players of one room, for each server, speaking its wire protocol as its own client does."""
