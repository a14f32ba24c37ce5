"""Heroes who are shown the cores. How much more they win tells what the master's secret is worth."""

from collections.abc import Iterator
from typing import Any, Final

from fusefuda.engine import Action, AnyGame, Dice, Sight, Viewer
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.exploring import heroes_in_order, lead_hero
from fusefuda.games.dungeon_desu.bot.heuristic import END_TURN
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.bot.provisions import provide
from fusefuda.games.dungeon_desu.bot.tactics import go, stands_of
from fusefuda.games.dungeon_desu.squares import BIT, Area, one_step
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Moves, UnitId

_DETOUR: Final = 8
"""How many steps a hero will add to go round the other chips."""


class _Wary(Context):
    """Measures its ways round the chips."""

    def spread(self, start: Area, moves: Moves = "all") -> Iterator[Area]:
        ground = unvisited = self.survey.board.open & ~self.survey.chips
        while start:
            yield start
            unvisited &= ~start
            start = one_step(start, moves, ground) & unvisited


class OpenCores(DungeonDesu):
    """The same rules, but the heroes' view shows which chips are cores."""

    def view(self, state: State, viewer: Viewer) -> dict[str, Any]:
        view = super().view(state, viewer)
        if state.phase == "heroes" and state.sides.get(viewer or "") == "heroes":
            view["chips"] = {at: chip if chip == "core" else "hidden" for at, chip in state.chips.items()}
        return view


def make_for_the_cores(game: AnyGame, sight: Sight, dice: Dice) -> Action:
    """The normal bot, with eyes only for the cores. It steps on another chip only if that bars the way."""
    assert isinstance(game, OpenCores)
    if sight.prompt.key != "heroes_turn":
        return game.advise(sight, dice)
    context = Context(game.book, picture(sight), sight.seat, sight.prompt)
    orders = (_lead(context, name) for name in heroes_in_order(context))
    return provide(context) or next(filter(None, orders), END_TURN)


def _lead(context: Context, name: UnitId) -> Action | None:
    unit, cores, stands = context.state.units[name], context.known_cores(), stands_of(context, name)
    if stands & cores:
        return go(name, stands & cores)
    wary = _Wary(context.book, context.state, context.seat, context.prompt)
    if wary.distance(unit.at, cores, unit.moves) <= context.distance(unit.at, cores, unit.moves) + _DETOUR:
        return lead_hero(wary, name, cores)
    best = context.nearest(stands, cores, unit.moves)
    return lead_hero(context, name, cores) if best & BIT[unit.at] else go(name, best)
