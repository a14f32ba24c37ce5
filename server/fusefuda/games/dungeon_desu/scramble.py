"""Redraws all that a viewer may not know. It shares no code with the view, so that each checks the other."""

from collections import Counter
from collections.abc import Sequence

from fusefuda.engine import REVEALED, Dice, Viewer, replace
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.setup.editor import with_draft
from fusefuda.games.dungeon_desu.setup.generator import random_dungeon
from fusefuda.games.dungeon_desu.setup.sides import SHAPES
from fusefuda.games.dungeon_desu.squares import in_reading_order
from fusefuda.games.dungeon_desu.state import PARTY, State
from fusefuda.games.dungeon_desu.wire import Secrets, Square


def scrambled(book: Rulebook, state: State, viewer: Viewer, dice: Dice) -> State:
    if viewer == REVEALED:
        return state
    throws = {seat: shape if seat == viewer else dice.choice(SHAPES) for seat, shape in state.throws.items()}
    state = replace(state, throws=throws)
    if state.dungeon is None:
        return state
    if state.sides.get(viewer) == "master":
        return _shuffle_chips(state, state.unseen, dice)
    if not state.commanders:
        return with_draft(book, state, random_dungeon(book.rules, book.size(state), state.sheet_count, dice))
    unseen = in_reading_order(dice.sample(state.chips, len(state.unseen)))
    state = replace(state, unseen=unseen, secrets=_other_secrets(book, state, dice))
    return _shuffle_chips(state, tuple(state.chips), dice)


def _shuffle_chips(state: State, squares: Sequence[Square], dice: Dice) -> State:
    faces = dice.shuffled(sorted(state.chips[square] for square in squares))
    return replace(state, chips=state.chips | dict(zip(squares, faces, strict=True)))


def _other_secrets(book: Rulebook, state: State, dice: Dice) -> Secrets:
    shopping = state.phase == "master"
    size = state.supply.hand_count + (dice.below(3) if shopping else 0)
    stock = [name for name, card in book.market.items() for _ in range(card.copies or size)]
    hand = dict(
        sorted(Counter(dice.sample([*stock, *Counter(book.rules.starting_hand).elements()], size)).items())
    )
    bought = {
        name: min(count, book.cards[name].copies) for name, count in hand.items() if book.cards[name].copies
    }
    secrets = Secrets(dice.below(30), hand, bought, swapped=bool(state.supply.laid and dice.below(2)))
    if not state.standing_orders:
        return secrets
    traps = [name for name, card in book.cards.items() if card.type == "trap"]
    orders = {name: tuple(dice.sample(traps, dice.below(len(traps) + 1))) for name in PARTY if dice.below(2)}
    return replace(secrets, orders=orders)
