"""What must hold in every state. The conformance harness checks it after each step."""

from collections import Counter

from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.equipment import fits_slots
from fusefuda.games.dungeon_desu.squares import BIT, in_reading_order, walk
from fusefuda.games.dungeon_desu.state import CORES, PARTY, State, seats_of


def audit_state(book: Rulebook, state: State) -> None:
    assert tuple(state.chips) == in_reading_order(state.chips), "the chips' order could leak a secret"
    assert set(state.unseen) <= set(state.chips), "an unseen chip is not on the board"
    assert (state.phase == "over") == (state.ending is not None), "the phase and the ending disagree"
    if state.commanders:
        _audit_board(book, state)
        _audit_units(book, state)
        _audit_cards(book, state)


def _audit_board(book: Rulebook, state: State) -> None:
    survey, size, supply = Survey(state), book.size(state), state.supply
    board, chips = survey.board, Counter(state.chips.values())
    assert walk(board.entrance, board.open) == board.open, "a square is walled in"
    assert not survey.chips & ~board.near_entrance(book.chip_distance(state)), (
        "a chip is out of walking distance"
    )
    assert not survey.chips & (survey.occupied | board.portals), "a chip lies under a unit or on a portal"
    assert not survey.occupied & ~board.open, "a unit stands on a block or off the map"
    assert chips["core"] + state.cores_destroyed == CORES, "a core was lost or made"
    assert chips["trap"] + supply.trap_chips + supply.returned_chips <= size.trap_chips, (
        "a trap chip was made"
    )
    assert board.blocks.bit_count() + supply.blocks <= book.rules.blocks, "a block was made"


def _audit_units(book: Rulebook, state: State) -> None:
    squares = [BIT[unit.at] for unit in state.units.values() if unit.at]
    assert len(squares) == len(set(squares)), "two units share a square"
    assert len(state.units) <= len(PARTY) + 1 + book.monster_cap, "there are too many monsters"
    if state.phase != "over":
        assert set(state.commanders.values()) == set(seats_of(state, "heroes")), (
            "a player or a unit is left out"
        )
    for name, unit in state.units.items():
        assert unit == book.refitted(unit), f"{name} has numbers that its cards do not give"
        assert bool(unit.at) == (unit.hp > 0), f"{name} is dead on the board or alive off it"
        assert fits_slots(book, unit.kind, unit.cards), f"{name} wears too many cards"
        immune = book.loadout(unit.kind, ()).traits.immune
        assert not set(unit.statuses) & set(immune), f"{name} suffers what it is immune to"


def _audit_cards(book: Rulebook, state: State) -> None:
    party, secrets = state.party, state.secrets
    worn = Counter(card for unit in state.units.values() for card in unit.cards)
    in_play, full = Counter(state.deck) + Counter(party.cards) + worn, Counter(book.full_deck)
    assert in_play <= full, "a card was made"
    assert all(
        book.cards[card].type != "item" and not book.house.return_broken_cards for card in full - in_play
    ), "a card was lost"
    assert party.gold >= 0 and secrets.mana >= 0, "somebody is in debt"
    for counts in (state.deck, party.cards, party.materials, secrets.hand):
        assert all(count > 0 for count in counts.values()), "a count is not positive"
    assert all(count <= book.cards[card].copies for card, count in secrets.bought.items()), (
        "the market oversold"
    )
    assert isinstance(secrets.orders, dict) == state.standing_orders, "the orders and their option disagree"
    for cards in (secrets.orders or {}).values():
        assert len({card for card in cards if book.cards[card].type == "trap"}) == len(cards), (
            "an order names a card twice, or one that is no trap"
        )
    if state.phase not in ("master", "over"):
        assert state.supply.hand_count == sum(secrets.hand.values()), "the hand's count is out of date"
