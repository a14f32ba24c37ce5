"""The master bot's secret moves: hiding cores, bluffing with chips, buying and timing traps."""

from typing import Final

from fusefuda.engine import Action, Choice
from fusefuda.games.dungeon_desu.bot.context import Context, about
from fusefuda.games.dungeon_desu.bot.worth import MANA, effect_worth
from fusefuda.games.dungeon_desu.squares import DIRECTIONS, area_of, first_in, ray, within
from fusefuda.games.dungeon_desu.state import CORES, MASTER
from fusefuda.games.dungeon_desu.wire import Square, UnitId

_HAND: Final = 3
"""How many traps are kept ready: about as many as a party steps on in a good turn."""
_BLUFF: Final = 0.3
_THREATENED: Final = 6
"""A core within this many steps of a hero may fall in the next turn."""
_LAST_CHIPS: Final = 5
"""With no more than this many decoys before the last core, what the master knows is of little more use."""
_TASTE: Final = 30.0
"""How far a liking for a trap can outweigh its worth, so that the party cannot count on one."""
_FANCY: Final = 0.05
"""How often a trap is picked on a whim alone, so that every kind is met."""
_SPLASH: Final = 0.35
"""The share of its harm that a wide trap does to others, for each square of its range."""
_PRICE: Final = 12.0
"""What one mana would do if it went on monsters instead."""


def build(context: Context) -> Action:
    """Hide the cores far from the entrance, with some chance in it so that a person cannot guess them."""
    chips, entrance = context.state.chips, context.survey.board.entrance
    if "ready" not in context.prompt.choices:
        return context.because("redeal", {"kind": "new_dungeon"})
    depth = {at: context.distance(at, entrance, "orthogonal") + 9 * context.whim(at) for at in chips}
    hideouts = sorted(chips, key=depth.__getitem__)[-CORES:]
    exposed = [at for at, chip in chips.items() if chip == "core" and at not in hideouts]
    if not exposed:
        return context.because("cores_hidden", {"kind": "ready"})
    hideout = next(at for at in hideouts if chips[at] != "core")
    return context.because("hide_core", {"kind": "swap_chips", "first": exposed[0], "second": hideout})


def remodel(context: Context) -> Action | None:
    state, heroes = context.state, context.survey.sides["heroes"]
    if swap := smuggle_core(context):
        return swap
    if state.supply.laid:
        return None
    cores = context.known_cores()
    threatened = cores and context.distance(first_in(context.nearest(cores, heroes)), heroes) <= _THREATENED
    squares = area_of(context.picks("lay_chip", "at"))
    if squares and ((threatened and state.cores_destroyed) or _is_nearly_found_out(context)):
        why = "decoy" if threatened and state.cores_destroyed else "few_chips"
        return context.because(why, {"kind": "lay_chip", "at": first_in(context.farthest(squares, heroes))})
    if "reshuffle" in context.prompt.choices and _is_nearly_found_out(context):
        worthwhile = state.supply.returned_chips > _LAST_CHIPS
        return context.because("few_chips", {"kind": "reshuffle"}) if worthwhile else None
    return _bar_the_way(context) if state.cores_destroyed else None


def _is_nearly_found_out(context: Context) -> bool:
    """Whether few chips are left for the party to try before it has broken every core."""
    state = context.state
    return len(state.chips) - (CORES - state.cores_destroyed) <= _LAST_CHIPS


def smuggle_core(context: Context) -> Action | None:
    """Swap the most exposed core with the chip just laid; now and then leave it, as a bluff."""
    laid, heroes = context.picks("swap_chips", "first"), context.survey.sides["heroes"]
    cores = context.known_cores() & area_of(context.picks("swap_chips", "second"))
    if context.state.secrets.swapped:
        return None
    if not cores or context.whim("bluff", context.state.turn) < _BLUFF:
        return None
    core = first_in(context.nearest(cores, heroes))
    if context.distance(core, heroes) >= context.distance(laid[0], heroes):
        return None
    return context.because("smuggle", {"kind": "swap_chips", "first": laid[0], "second": core})


def _bar_the_way(context: Context) -> Action | None:
    """A block between the heroes and the chip that they are nearest to, whatever it is."""
    squares, heroes = area_of(context.picks("place_block", "at")), context.survey.sides["heroes"]
    if not squares or context.whim("block", context.state.turn, context.state.supply.blocks) < 0.5:
        return None
    chip = first_in(context.nearest(context.survey.chips, heroes))
    between = squares & within(chip, 1)
    if not between:
        return None
    return context.because("block", {"kind": "place_block", "at": first_in(context.nearest(between, heroes))})


def stock_traps(context: Context, hand: int = _HAND) -> Action | None:
    book, state = context.book, context.state
    held = sum(count for name, count in state.secrets.hand.items() if book.cards[name].type == "trap")
    traps = [name for name in context.picks("buy", "card") if book.cards[name].type == "trap"]
    if not traps or held >= min(hand + (state.turn == state.turn_limit), _traps_ahead(context)):
        return None
    master, heroes = state.units[MASTER], context.living("heroes").values()

    def appeal(name: str) -> float:
        if not context.keen and context.whim("fancy", state.turn, held) < _FANCY:
            return context.whim(name, state.turn, held)
        effect = book.effect_of(name)
        worth = sum(effect_worth(book, master, effect, hero) for hero in heroes) / len(heroes)
        worth *= 1 + _SPLASH * (effect.range + (effect.aim == "line"))
        taste = 0.0 if context.keen else _TASTE * context.whim(name, state.turn, held)
        return taste + worth / (1 + 0.3 * state.secrets.hand.get(name, 0)) - _PRICE * book.cards[name].price

    return context.because("stock_traps", {"kind": "buy", "card": max(traps, key=appeal)}, held=held)


def _traps_ahead(context: Context) -> int:
    supply = context.state.supply
    return context.book.size(context.state).trap_chips - supply.trap_chips - supply.returned_chips


def answer_trap(context: Context) -> Action:
    """The card that does most for its price. An expensive one is kept for a better moment."""
    book, units = context.book, context.state.units
    best: Action = {"kind": "decline"}
    best_gain, keeping = 0.0, MANA * (context.state.turn < context.state.turn_limit)
    for choice in context.prompt.choices.values():
        if choice.do["kind"] == "spring":
            card = str(choice.do["card"])
            picks, hits = _line(context, choice) if choice.pick else ({}, about(choice)["hits"])
            worth = sum(effect_worth(book, units[MASTER], book.effect_of(card), units[name]) for name in hits)
            if (gain := worth - keeping * book.cards[card].price) > best_gain:
                best, best_gain = {**choice.do, **picks}, gain
    return context.because("spring" if best_gain else "keep_traps", best)


def _line(context: Context, choice: Choice) -> tuple[Action, list[UnitId]]:
    start, survey = Square(str(choice.pick["from"][-1])), context.survey
    squares = ray(start, *DIRECTIONS[str(choice.do["direction"])], survey.board.open)
    return {"from": start}, survey.units_in(area_of(squares) & survey.sides["heroes"])
