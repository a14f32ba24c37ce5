"""The shop and the event deck: the party buys, draws and uses its things."""

from collections.abc import Container, Iterable

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook, keep_latest
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.aiming import aimed_choice
from fusefuda.games.dungeon_desu.rules.effects import picked, use_effect
from fusefuda.games.dungeon_desu.state import State, counted, units_of
from fusefuda.games.dungeon_desu.wire import Unit, UnitId


@keep_latest
def unusable(book: Rulebook, state: State) -> tuple[str, ...]:
    """The instant items that would be lost on their user."""
    return tuple([card for card, user in book.instants.items() if _is_lost_on(book, card, state.units[user])])


def _is_lost_on(book: Rulebook, card: str, user: Unit) -> bool:
    effect = book.effect_of(card)
    if user.hp and book.rules.bar_futile_items and effect.effect == "status":
        return effect.status in user.statuses or effect.status in book.traits(user).immune
    return not user.hp


def barred(deck: Container[str], useless: Container[str], card: str) -> wire.Barred | None:
    """Why the party cannot have this card now."""
    if card not in deck:
        return "no_copy"
    return "no_user" if card in useless else None


def cards_worth(book: Rulebook, state: State, cards: Iterable[str], gold: int) -> list[str]:
    prices, useless = book.prices, unusable(book, state)
    return [card for card in cards if prices[card] <= gold and not barred(state.deck, useless, card)]


def shop_choices(book: Rulebook, state: State) -> Choices:
    choices: Choices = {}
    gold, price = state.party.gold, book.rules.skill_draw_price
    if state.party.purchases >= book.rules.purchases_per_turn:
        return choices
    if wares := cards_worth(book, state, book.shop, gold):
        choices["buy"] = Choice({"kind": "buy"}, {"card": wares})
    if materials := [name for name, cost in book.rules.material_prices.items() if cost <= gold]:
        choices["buy_material"] = Choice({"kind": "buy_material"}, {"material": materials})
    if gold >= price and any(card in state.deck for card in book.skill_cards):
        choices["draw_skill"] = Choice({"kind": "draw_skill"}, about=wire.About(price=price))
    return choices


def item_choices(book: Rulebook, state: State, survey: Survey, user: UnitId) -> Choices:
    return {
        f"use:{card}": choice
        for card in state.party.cards
        if book.cards[card].type == "item"
        and (
            choice := aimed_choice(
                book, state, survey, user, book.effect_of(card), {"kind": "use", "card": card}
            )
        )
    }


def buy(play: Play, seat: Seat, action: wire.Buy) -> None:
    _pay(play, play.book.prices[action.card])
    gain_card(play, wire.CardGained(action.card, "bought"))


def buy_material(play: Play, seat: Seat, action: wire.BuyMaterial) -> None:
    _pay(play, play.book.rules.material_prices[action.material])
    party = play.state.party
    play.put_party(replace(party, materials=counted(party.materials, action.material, 1)))
    play.tell(wire.MaterialGained(material=action.material, variant="bought"))


def draw_skill(play: Play, seat: Seat, action: wire.DrawSkill) -> None:
    _pay(play, play.book.rules.skill_draw_price)
    pile = [card for card in play.book.skill_cards for _ in range(play.state.deck.get(card, 0))]
    gain_card(play, wire.CardGained(play.dice.choice(pile), "drawn"))


def gain_card(play: Play, gain: wire.CardGained) -> None:
    name, card = gain.card, play.book.cards[gain.card]
    play.tell(gain)
    if card.instant:
        _use(play, UnitId(card.users[0]), name, wire.Aimed())
    else:
        play.state = replace(play.state, deck=counted(play.state.deck, name, -1))
        play.put_party(replace(play.state.party, cards=counted(play.state.party.cards, name, 1)))


def use_item(play: Play, seat: Seat, action: wire.UseCard) -> None:
    card, state = action.card, play.state
    play.state = replace(play.state, deck=counted(state.deck, card, 1))
    play.put_party(replace(play.state.party, cards=counted(state.party.cards, card, -1)))
    _use(play, item_user(state, seat), card, action)


def item_user(state: State, seat: Seat) -> UnitId:
    return next(name for name in units_of(state, seat) if state.units[name].hp)


def _use(play: Play, user: UnitId, card: str, action: wire.Aimed) -> None:
    play.tell(wire.CardUsed(card=card, side="heroes", **picked(action)))
    use_effect(play, user, play.book.effect_of(card), action)


def _pay(play: Play, price: int) -> None:
    party = play.state.party
    play.put_party(replace(play.state.party, gold=party.gold - price, purchases=party.purchases + 1))
    play.tell(wire.GoldPaid(gold=price))
