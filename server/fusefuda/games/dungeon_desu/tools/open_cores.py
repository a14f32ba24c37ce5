"""Heroes who are shown the cores. How much more they win tells what the master's secret is worth."""

from typing import Any

from fusefuda.engine import Action, AnyGame, Dice, Sight, Viewer, replace
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.bot.context import Context
from fusefuda.games.dungeon_desu.bot.imagine import picture
from fusefuda.games.dungeon_desu.bot.tactics import go, stands_of
from fusefuda.games.dungeon_desu.squares import BIT, area_of, squares_in
from fusefuda.games.dungeon_desu.state import State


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
    cores, choices = context.known_cores(), dict(sight.prompt.choices)
    for name, unit in context.living("heroes").items():
        stands, move = stands_of(context, name), f"move:{name}"
        if stands & cores:
            return go(name, stands & cores)
        barred = (
            not unit.moved
            and context.nearest(stands & ~context.survey.chips, cores, unit.moves) & BIT[unit.at]
        )
        if move in choices and not barred:
            if clear := area_of(context.picks(move, "to")) & ~context.survey.chips & ~BIT[unit.at]:
                choices[move] = replace(choices[move], pick={"to": squares_in(clear)})
            else:
                del choices[move]
    view = {**sight.view, "chips": dict.fromkeys(squares_in(cores), "hidden")}
    return game.advise(replace(sight, view=view, prompt=replace(sight.prompt, choices=choices)), dice)
