"""The roll that opens a chest."""

from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.wire import Chest, UnitId


def roll_chest(play: Play, name: UnitId, dice_count: int, monster: str = "") -> Chest:
    dice = play.roll(dice_count)
    play.tell(wire.ChestOpened(unit=name, dice=dice, total=sum(dice)))
    return Chest(name, dice, monster)


def gold_in(chest: Chest) -> int:
    return sum(chest.dice) // 2
