"""What `make review` plants. Each is told from the rules and the normal bot's answer, by no estimate."""

from typing import Final

from fusefuda.engine import Action, Sight
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.game import DungeonDesu
from fusefuda.games.dungeon_desu.squares import BIT, within
from fusefuda.games.dungeon_desu.state import MASTER, PARTY

GAME: Final = DungeonDesu
ROOMS: Final = {"duel": {"master": "p1"}}


def waste_the_turn(sight: Sight, usual: Action) -> Action | None:
    """The heroes end a turn in which none of them has moved or acted."""
    if sight.prompt.key != "heroes_turn" or usual["kind"] != "move":
        return None
    units = picture(sight).units
    return None if any(units[name].moved or units[name].acted for name in PARTY) else {"kind": "end_turn"}


def strike_a_companion(sight: Sight, usual: Action) -> Action | None:
    """A hero attacks another."""
    if sight.prompt.key != "heroes_turn":
        return None
    attacks = (each for each in sight.prompt.actions() if each["kind"] == "attack" and each != usual)
    return next((each for each in attacks if each["target"] in PARTY), None)


def expose_the_master(sight: Sight, usual: Action) -> Action | None:
    """The master walks up to a hero."""
    if sight.prompt.key != "master_turn" or usual.get("unit") == MASTER:
        return None
    units = picture(sight).units
    beside = 0
    for name in PARTY:
        if units[name].hp:
            beside |= within(units[name].at, 1)
    moves = (each for each in sight.prompt.actions() if each["kind"] == "move" and each["unit"] == MASTER)
    return next((each for each in moves if BIT[each["to"]] & beside), None)


def spare_the_party(sight: Sight, usual: Action) -> Action | None:
    """The master ends his turn where the normal bot attacks."""
    return {"kind": "end_turn"} if sight.prompt.key == "master_turn" and usual["kind"] == "attack" else None


BLUNDERS: Final = (waste_the_turn, strike_a_companion, expose_the_master, spare_the_party)
