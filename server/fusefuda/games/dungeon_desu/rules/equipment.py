"""Card slots: putting cards on, taking them off, and breaking them."""

from collections.abc import Sequence

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.statuses import refit
from fusefuda.games.dungeon_desu.state import PARTY, State, counted
from fusefuda.games.dungeon_desu.wire import Unit, UnitId


def fits_slots(book: Rulebook, kind: str, cards: Sequence[str]) -> bool:
    """One piece of equipment and one skill card; an advanced job has a third slot for either."""
    equipment = sum(book.cards[card].type == "equipment" for card in cards)
    beyond = max(equipment - 1, 0) + max(len(cards) - equipment - 1, 0)
    return beyond <= book.pack.units[kind].advanced


def equipment_choices(book: Rulebook, state: State, seat: Seat) -> Choices:
    """Anyone may take the cards of the dead."""
    choices: Choices = {}
    wearable = [card for card in state.party.cards if book.cards[card].type != "item"]
    for name in PARTY:
        unit = state.units[name]
        too_late = (unit.moved or unit.acted) and not book.rules.equip_any_time
        if too_late or (unit.hp and state.commanders[name] != seat):
            continue
        if (
            wearable
            and unit.hp
            and (cards := [card for card in wearable if _may_wear(book, name, unit, card)])
        ):
            choices[f"equip:{name}"] = Choice({"kind": "equip", "unit": name}, {"card": cards})
        if unit.cards and (cards := removable(book, unit)):
            choices[f"unequip:{name}"] = Choice({"kind": "unequip", "unit": name}, {"card": cards})
    return choices


def equip(play: Play, seat: Seat, action: wire.Equip) -> None:
    name, card = action.unit, action.card
    unit = play.state.units[name]
    play.put_party(replace(play.state.party, cards=counted(play.state.party.cards, card, -1)))
    fits = fits_slots(play.book, unit.kind, (*unit.cards, card))
    wear(play, name, card, [] if fits else _replaceable(play.book, unit, card)[:1])


def wear(play: Play, name: UnitId, card: str, instead_of: Sequence[str]) -> None:
    """In one change, so that trading one HP bonus for another costs no HP."""
    for old in instead_of:
        _into_bag(play, name, old)
    play.tell(wire.Equipped(unit=name, card=card))
    refit(
        play,
        name,
        replace(
            play.state.units[name],
            cards=(*(each for each in play.state.units[name].cards if each not in instead_of), card),
        ),
    )


def unequip(play: Play, seat: Seat, action: wire.Unequip) -> None:
    _into_bag(play, action.unit, action.card)
    _take_off(play, action.unit, action.card)


def break_equipment(play: Play, name: UnitId) -> None:
    if unit := play.state.units.get(name):
        for card in unit.cards:
            if play.book.cards[card].type == "equipment":
                break_card(play, name, card)


def break_card(play: Play, name: UnitId, card: str) -> None:
    if card == play.book.pack.legend.card and play.book.house.protect_legend:
        return
    if play.book.house.return_broken_cards:
        play.state = replace(play.state, deck=counted(play.state.deck, card, 1))
    play.tell(wire.CardBroken(unit=name, card=card))
    _take_off(play, name, card)


def _into_bag(play: Play, name: UnitId, card: str) -> None:
    play.put_party(replace(play.state.party, cards=counted(play.state.party.cards, card, 1)))
    play.tell(wire.Unequipped(unit=name, card=card))


def _take_off(play: Play, name: UnitId, card: str) -> None:
    refit(
        play,
        name,
        replace(
            play.state.units[name], cards=tuple(each for each in play.state.units[name].cards if each != card)
        ),
    )


def removable(book: Rulebook, unit: Unit) -> list[str]:
    """A card that rests or is in use cannot be taken off, since its next wearer could use it at once."""
    return [
        card
        for card in unit.cards
        if card != book.pack.legend.card and card not in unit.resting and not _is_in_use(book, unit, card)
    ]


def _is_in_use(book: Rulebook, unit: Unit, card: str) -> bool:
    if not book.rules.equip_any_time:
        return False
    return (unit.moved and card in book.moving_aids) or (unit.acted and card in book.acting_aids)


def _replaceable(book: Rulebook, unit: Unit, card: str) -> list[str]:
    return [old for old in removable(book, unit) if book.cards[old].type == book.cards[card].type]


def _may_wear(book: Rulebook, name: UnitId, unit: Unit, card: str) -> bool:
    users = book.cards[card].users
    if card in unit.cards or (users and name not in users):
        return False
    return fits_slots(book, unit.kind, (*unit.cards, card)) or bool(_replaceable(book, unit, card))
