"""From one seat's view back to a state that would give it."""

from collections import Counter
from typing import Final

import msgspec
from msgspec.structs import replace

from fusefuda.engine import Dice, Seat, Sight
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.setup.editor import with_draft
from fusefuda.games.dungeon_desu.setup.generator import random_dungeon
from fusefuda.games.dungeon_desu.setup.sides import SHAPES
from fusefuda.games.dungeon_desu.state import CORES, Chip, Secrets, State

_GUESSED_MANA: Final = 8


def picture(sight: Sight) -> State:
    """The view as a state, with nothing guessed: unknown chips are `unseen`, an unknown hand is empty."""
    view = sight.view
    waiting, chips = view["waiting"], view["chips"]
    contest = view["phase"] in ("throw", "side")
    seats: list[Seat] = sorted({*view["sides"], *waiting, *view["throws"]})
    known = {
        "party": {},
        "secrets": {},
        "supply": {},
        **view,
        "seats": seats,
        "sheet_count": len(view["dungeon"]["sheets"]) if "dungeon" in view else 6,
        "contenders": sorted({*waiting, *view["throws"]}) if contest else (),
        "finished": [
            seat for seat in dict.fromkeys(view.get("commanders", {}).values()) if seat not in waiting
        ],
        "chips": {at: "trap" if chip == "hidden" else chip for at, chip in chips.items()},
        "unseen": [at for at, chip in chips.items() if chip == "hidden"],
        "cores_destroyed": view["cores"]["destroyed"] if "cores" in view else 0,
    }
    if view["phase"] == "master" or any(each["kind"] == "trap" for each in view.get("pending", ())):
        known["finished"] = ()
    if "commanders" in view:
        leading = set(view["commanders"].values())
        known["resigned"] = [
            seat for seat, side in view["sides"].items() if side == "heroes" and seat not in leading
        ]
    return msgspec.convert(known, State)


def imagine(book: Rulebook, sight: Sight, dice: Dice) -> State:
    state = picture(sight)
    throws = {
        seat: dice.choice(SHAPES) if shape == "hidden" else shape for seat, shape in state.throws.items()
    }
    state = replace(state, throws=throws, deck=state.deck if state.commanders else book.full_deck)
    if state.dungeon is None:
        if state.phase != "build":
            return state
        return with_draft(book, state, random_dungeon(book.rules, book.size(state), state.sheet_count, dice))
    state = _guess_chips(book, state, dice)
    if "secrets" in sight.view or not state.commanders:
        return state
    traps = [name for name, card in book.market.items() if card.type == "trap" and not card.copies]
    hand = Counter(dice.choice(traps or list(book.market)) for _ in range(state.supply.hand_count))
    return replace(
        state, unseen=(), secrets=Secrets(dice.below(_GUESSED_MANA * 2), dict(sorted(hand.items())))
    )


def _guess_chips(book: Rulebook, state: State, dice: Dice) -> State:
    """Every count is public: the cores left, the trap chips in play, and so the chests."""
    seen = Counter(chip for at, chip in state.chips.items() if at not in state.unseen)
    traps = book.size(state).trap_chips - state.supply.trap_chips - state.supply.returned_chips
    faces: list[Chip] = ["core"] * (CORES - state.cores_destroyed - seen["core"])
    faces += ["trap"] * (traps - seen["trap"])
    faces += ["chest"] * len(state.unseen)
    guesses = zip(state.unseen, dice.shuffled(faces[: len(state.unseen)]), strict=True)
    return replace(state, chips=state.chips | dict(guesses))
