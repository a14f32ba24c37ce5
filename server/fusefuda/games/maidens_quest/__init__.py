"""Maiden's Quest: one deck, held as a queue, between a maiden and the way out of a tower."""

from fusefuda.games.maidens_quest.game import MaidensQuest

__all__ = ["MaidensQuest"]
