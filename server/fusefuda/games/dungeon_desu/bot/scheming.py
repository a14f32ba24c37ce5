"""How the bot plays the master's secrets: hiding cores, bluffing with chips, buying and timing traps."""

import math
from typing import Final

from fusefuda.engine import Action, Choice
from fusefuda.games.dungeon_desu.altar import has_room_for_monster
from fusefuda.games.dungeon_desu.bot.seen import Seen
from fusefuda.games.dungeon_desu.bot.worth import MANA, effect_worth
from fusefuda.games.dungeon_desu.squares import DIRECTIONS, area_of, first_in, ray, within
from fusefuda.games.dungeon_desu.state import CORES, MASTER

_HAND: Final = 1
"""How many traps are kept ready."""


def build(seen: Seen) -> Action:
    """Cores go deep, but not simply deepest, which a person would soon learn."""
    chips, entrance = seen.state.chips, seen.survey.board.entrance
    if "ready" not in seen.prompt.choices:
        return {"kind": "new_dungeon"}
    depth = {at: seen.distance(at, entrance, "orthogonal") + 9 * seen.whim(at) for at in chips}
    hideouts = sorted(chips, key=depth.__getitem__)[-CORES:]
    exposed = [at for at, chip in chips.items() if chip == "core" and at not in hideouts]
    if not exposed:
        return {"kind": "ready"}
    return {
        "kind": "swap_chips",
        "first": exposed[0],
        "second": next(at for at in hideouts if chips[at] != "core"),
    }


def remodel(seen: Seen) -> Action | None:
    state, heroes = seen.state, seen.survey.sides["heroes"]
    if "reshuffle" in seen.prompt.choices and state.supply.returned_chips * 2 >= len(state.chips):
        return {"kind": "reshuffle"}
    if swap := smuggle_core(seen):
        return swap
    if state.supply.laid or not state.cores_destroyed:
        return None
    if squares := area_of(seen.picks("lay_chip", "at")):
        return {"kind": "lay_chip", "at": first_in(seen.farthest(squares, heroes))}
    return _bar_the_way(seen)


def smuggle_core(seen: Seen) -> Action | None:
    """Swap the most exposed core with the chip just laid; now and then leave it, as a bluff."""
    laid, heroes = seen.picks("swap_chips", "first"), seen.survey.sides["heroes"]
    cores = seen.known_cores() & area_of(seen.picks("swap_chips", "second"))
    if not cores or seen.whim("bluff", seen.state.turn) < 0.3:
        return None
    core = first_in(seen.nearest(cores, heroes))
    if seen.distance(core, heroes) >= seen.distance(laid[0], heroes):
        return None
    return {"kind": "swap_chips", "first": laid[0], "second": core}


def _bar_the_way(seen: Seen) -> Action | None:
    """A block between the heroes and the chip that they are nearest to, whatever it is."""
    squares, heroes = area_of(seen.picks("place_block", "at")), seen.survey.sides["heroes"]
    if not squares or seen.whim("block", seen.state.turn, seen.state.supply.blocks) < 0.5:
        return None
    chip = first_in(seen.nearest(seen.survey.chips, heroes))
    between = squares & within(chip, 1)
    return {"kind": "place_block", "at": first_in(seen.nearest(between, heroes))} if between else None


def stock_traps(seen: Seen, hand: int = _HAND) -> Action | None:
    book, state = seen.book, seen.state
    held = sum(count for name, count in state.secrets.hand.items() if book.cards[name].type == "trap")
    traps = [name for name in seen.picks("buy", "card") if book.cards[name].type == "trap"]
    if held >= hand or not traps:
        return None
    master, heroes = state.units[MASTER], seen.living("heroes").values()
    # Monsters do more for their mana, until there is no room for them.
    if seen.keen and has_room_for_monster(book, state):
        return None

    def appeal(name: str) -> float:
        if not seen.keen:
            return seen.whim(name, state.turn, held) * math.pow(book.cards[name].price, -0.05)
        worths = [effect_worth(book, master, book.effect_of(name), hero) for hero in heroes]
        splash = 1 + 0.4 * book.effect_of(name).range
        return sum(worths) / len(worths) * splash - MANA * book.cards[name].price

    return {"kind": "buy", "card": max(traps, key=appeal)}


def answer_trap(seen: Seen) -> Action:
    """The card that does most for its price. A dear one is kept for a better moment."""
    book, units = seen.book, seen.state.units
    best: Action = {"kind": "decline"}
    best_gain = 0.0
    for choice in seen.prompt.choices.values():
        if choice.do["kind"] == "spring":
            card = str(choice.do["card"])
            picks, hits = _line(seen, choice) if choice.pick else ({}, choice.about["hits"])
            worth = sum(effect_worth(book, units[MASTER], book.effect_of(card), units[name]) for name in hits)
            if (gain := worth - 0.6 * MANA * book.cards[card].price) > best_gain:
                best, best_gain = {**choice.do, **picks}, gain
    return best


def _line(seen: Seen, choice: Choice) -> tuple[Action, list[str]]:
    start, survey = str(choice.pick["from"][-1]), seen.survey
    squares = ray(start, *DIRECTIONS[str(choice.do["direction"])], survey.board.open)
    return {"from": start}, survey.units_in(area_of(squares) & survey.sides["heroes"])
