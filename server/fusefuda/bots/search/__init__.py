"""Information-set Monte Carlo tree search, for any game that gives `imagine`. It starts from a Sight."""

from fusefuda.bots.search.root import search

__all__ = ["search"]
