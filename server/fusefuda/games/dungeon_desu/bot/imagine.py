"""From one seat's view back to a state that would give it."""

from collections import Counter
from typing import Final

import msgspec

from fusefuda.engine import Dice, Sight, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.setup.editor import with_draft
from fusefuda.games.dungeon_desu.setup.generator import random_dungeon
from fusefuda.games.dungeon_desu.setup.sides import SHAPES
from fusefuda.games.dungeon_desu.state import CORES, State
from fusefuda.games.dungeon_desu.wire import Chip, Secrets

_GUESSED_MANA: Final = 8


def picture(sight: Sight) -> State:
    """The view as a state, with nothing guessed: unknown chips are `unseen`, an unknown hand is empty."""
    # The recipes follow from the rest of the view, and are slow to convert.
    view = msgspec.convert({**sight.view, "recipes": {}}, wire.View)
    commanders, pending = view.get("commanders", {}), view.get("pending", ())
    leaders = dict.fromkeys(commanders.values())
    heroes_wait = view["phase"] == "master" or any(isinstance(each, wire.Trap) for each in pending)
    heroes = [seat for seat, side in view["sides"].items() if side == "heroes"]
    return State(
        seats=tuple(sorted({*view["sides"], *view["waiting"], *view["throws"]})),
        sheet_count=len(view["dungeon"].sheets) if "dungeon" in view else 6,
        turn_limit=view["turn_limit"],
        friendly_fire=view["friendly_fire"],
        standing_orders=view.get("standing_orders", False),
        phase=view["phase"],
        turn=view["turn"],
        sides=view["sides"],
        resigned=tuple(seat for seat in heroes if seat not in leaders) if leaders else (),
        contenders=tuple(sorted({*view["waiting"], *view["throws"]}))
        if view["phase"] in ("throw", "side")
        else (),
        throws=view["throws"],
        commanders=commanders,
        finished=() if heroes_wait else tuple(seat for seat in leaders if seat not in view["waiting"]),
        dungeon=view.get("dungeon"),
        chips={at: "trap" if chip == "hidden" else chip for at, chip in view["chips"].items()},
        unseen=tuple(at for at, chip in view["chips"].items() if chip == "hidden"),
        units=view["units"],
        cores_destroyed=view["cores"].destroyed if "cores" in view else 0,
        party=view.get("party", wire.Party()),
        deck=view.get("deck", {}),
        secrets=view.get("secrets", Secrets()),
        supply=view.get("supply", wire.Supply()),
        altar=view.get("altar", "closed"),
        earned=len(view.get("paid_from", ())),
        paid_from=view.get("paid_from", {}),
        pending=pending,
    )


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
    if state.sides.get(sight.seat) == "master" or not state.commanders:
        return state
    traps = [name for name, card in book.market.items() if card.type == "trap" and not card.copies]
    hand = Counter(dice.choice(traps or list(book.market)) for _ in range(state.supply.hand_count))
    secrets = Secrets(dice.below(_GUESSED_MANA * 2), dict(sorted(hand.items())))
    # The best guess at standing orders is that the master has kept the default.
    return replace(
        state, unseen=(), secrets=replace(secrets, orders={}) if state.standing_orders else secrets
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
