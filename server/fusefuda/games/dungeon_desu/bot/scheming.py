"""The master bot's secret moves: hiding cores, bluffing with chips, buying and timing traps."""

import math
from typing import Final

from fusefuda.engine import Action, Choice
from fusefuda.games.dungeon_desu.bot.context import Context, about
from fusefuda.games.dungeon_desu.bot.worth import MANA, effect_worth
from fusefuda.games.dungeon_desu.rules.altar import has_room_for_monster
from fusefuda.games.dungeon_desu.squares import DIRECTIONS, area_of, first_in, ray, within
from fusefuda.games.dungeon_desu.state import CORES, MASTER
from fusefuda.games.dungeon_desu.wire import Square, UnitId

_HAND: Final = 1
"""How many traps are kept ready."""


def build(context: Context) -> Action:
    """Hide the cores far from the entrance, with some chance in it so that a person cannot guess them."""
    chips, entrance = context.state.chips, context.survey.board.entrance
    if "ready" not in context.prompt.choices:
        return {"kind": "new_dungeon"}
    depth = {at: context.distance(at, entrance, "orthogonal") + 9 * context.whim(at) for at in chips}
    hideouts = sorted(chips, key=depth.__getitem__)[-CORES:]
    exposed = [at for at, chip in chips.items() if chip == "core" and at not in hideouts]
    if not exposed:
        return {"kind": "ready"}
    return {
        "kind": "swap_chips",
        "first": exposed[0],
        "second": next(at for at in hideouts if chips[at] != "core"),
    }


def remodel(context: Context) -> Action | None:
    state, heroes = context.state, context.survey.sides["heroes"]
    if "reshuffle" in context.prompt.choices and state.supply.returned_chips * 2 >= len(state.chips):
        return {"kind": "reshuffle"}
    if swap := smuggle_core(context):
        return swap
    if state.supply.laid or not state.cores_destroyed:
        return None
    if squares := area_of(context.picks("lay_chip", "at")):
        return {"kind": "lay_chip", "at": first_in(context.farthest(squares, heroes))}
    return _bar_the_way(context)


def smuggle_core(context: Context) -> Action | None:
    """Swap the most exposed core with the chip just laid; now and then leave it, as a bluff."""
    laid, heroes = context.picks("swap_chips", "first"), context.survey.sides["heroes"]
    cores = context.known_cores() & area_of(context.picks("swap_chips", "second"))
    if context.state.secrets.swapped:
        return None
    if not cores or context.whim("bluff", context.state.turn) < 0.3:
        return None
    core = first_in(context.nearest(cores, heroes))
    if context.distance(core, heroes) >= context.distance(laid[0], heroes):
        return None
    return {"kind": "swap_chips", "first": laid[0], "second": core}


def _bar_the_way(context: Context) -> Action | None:
    """A block between the heroes and the chip that they are nearest to, whatever it is."""
    squares, heroes = area_of(context.picks("place_block", "at")), context.survey.sides["heroes"]
    if not squares or context.whim("block", context.state.turn, context.state.supply.blocks) < 0.5:
        return None
    chip = first_in(context.nearest(context.survey.chips, heroes))
    between = squares & within(chip, 1)
    return {"kind": "place_block", "at": first_in(context.nearest(between, heroes))} if between else None


def stock_traps(context: Context, hand: int = _HAND) -> Action | None:
    book, state = context.book, context.state
    held = sum(count for name, count in state.secrets.hand.items() if book.cards[name].type == "trap")
    traps = [name for name in context.picks("buy", "card") if book.cards[name].type == "trap"]
    if held >= hand or not traps:
        return None
    master, heroes = state.units[MASTER], context.living("heroes").values()
    # Monsters do more for their mana, until there is no room for them.
    if context.keen and has_room_for_monster(book, state):
        return None

    def appeal(name: str) -> float:
        if not context.keen:
            return context.whim(name, state.turn, held) * math.pow(book.cards[name].price, -0.05)
        worths = [effect_worth(book, master, book.effect_of(name), hero) for hero in heroes]
        splash = 1 + 0.4 * book.effect_of(name).range
        return sum(worths) / len(worths) * splash - MANA * book.cards[name].price

    return {"kind": "buy", "card": max(traps, key=appeal)}


def answer_trap(context: Context) -> Action:
    """The card that does most for its price. An expensive one is kept for a better moment."""
    book, units = context.book, context.state.units
    best: Action = {"kind": "decline"}
    best_gain = 0.0
    for choice in context.prompt.choices.values():
        if choice.do["kind"] == "spring":
            card = str(choice.do["card"])
            picks, hits = _line(context, choice) if choice.pick else ({}, about(choice)["hits"])
            worth = sum(effect_worth(book, units[MASTER], book.effect_of(card), units[name]) for name in hits)
            if (gain := worth - 0.6 * MANA * book.cards[card].price) > best_gain:
                best, best_gain = {**choice.do, **picks}, gain
    return best


def _line(context: Context, choice: Choice) -> tuple[Action, list[UnitId]]:
    start, survey = Square(str(choice.pick["from"][-1])), context.survey
    squares = ray(start, *DIRECTIONS[str(choice.do["direction"])], survey.board.open)
    return {"from": start}, survey.units_in(area_of(squares) & survey.sides["heroes"])
