"""Dungeon Desu!: one master hides four cores in a dungeon, and a party of four comes to break them."""

from fusefuda.games.dungeon_desu.game import DungeonDesu

__all__ = ["DungeonDesu"]
