"""What outlives a room."""

from fusefuda.profiles.unlocks import add_unlocks, unlocks_of

__all__ = ["add_unlocks", "unlocks_of"]
