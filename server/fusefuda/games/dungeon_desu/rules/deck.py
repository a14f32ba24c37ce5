"""The shop and the event deck: the party buys, draws and uses its things."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook, keep_latest
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.aiming import aimed_choice
from fusefuda.games.dungeon_desu.rules.effects import picked, use_effect
from fusefuda.games.dungeon_desu.state import State, counted
from fusefuda.games.dungeon_desu.wire import Unit, UnitId


class Stock(Struct, frozen=True, eq=False):
    """What the deck has for the party. Many states share one, and so what is worked out from it."""

    barred: dict[str, wire.Barred]
    """The cards that the party cannot have now, and why."""
    has_skills: bool


@keep_latest
def stock_of(book: Rulebook, state: State) -> Stock:
    useless = [card for card, user in book.instants.items() if _is_lost_on(book, card, state.units[user])]
    return _stock(book, tuple(state.deck), tuple(useless))


@lru_cache(maxsize=1024)
def _stock(book: Rulebook, deck: tuple[str, ...], useless: tuple[str, ...]) -> Stock:
    held = set(deck)
    barred: dict[str, wire.Barred] = dict.fromkeys(useless, "no_user")
    barred.update((card, "no_copy") for card in book.full_deck if card not in held)
    return Stock(barred, not held.isdisjoint(book.skill_cards))


def _is_lost_on(book: Rulebook, card: str, user: Unit) -> bool:
    effect = book.effect_of(card)
    if user.hp and book.rules.bar_futile_items and effect.effect == "status":
        return effect.status in user.statuses or effect.status in book.traits(user).immune
    return not user.hp


def cards_worth(book: Rulebook, stock: Stock, cards: Iterable[str], gold: int) -> list[str]:
    return [card for card in cards if book.prices[card] <= gold and card not in stock.barred]


def shop_choices(book: Rulebook, state: State) -> Choices:
    if state.party.purchases >= book.rules.purchases_per_turn:
        return {}
    return _shop_choices(book, stock_of(book, state), state.party.gold)


@lru_cache(maxsize=2048)
def _shop_choices(book: Rulebook, stock: Stock, gold: int) -> Choices:
    choices: Choices = {}
    if wares := cards_worth(book, stock, book.shop, gold):
        choices["buy"] = Choice({"kind": "buy"}, {"card": tuple(wares)})
    if materials := [name for name, cost in book.rules.material_prices.items() if cost <= gold]:
        choices["buy_material"] = Choice({"kind": "buy_material"}, {"material": tuple(materials)})
    if gold >= (price := book.rules.skill_draw_price) and stock.has_skills:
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
    return next(name for name, owner in state.commanders.items() if owner == seat and state.units[name].hp)


def _use(play: Play, user: UnitId, card: str, action: wire.Aimed) -> None:
    play.tell(wire.CardUsed(card=card, side="heroes", **picked(action)))
    use_effect(play, user, play.book.effect_of(card), action)


def _pay(play: Play, price: int) -> None:
    party = play.state.party
    play.put_party(replace(play.state.party, gold=party.gold - price, purchases=party.purchases + 1))
    play.tell(wire.GoldPaid(gold=price))
