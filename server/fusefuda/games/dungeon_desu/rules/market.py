"""The black market, and the master's hand."""

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.aiming import aimed_choice
from fusefuda.games.dungeon_desu.rules.effects import picked, use_effect
from fusefuda.games.dungeon_desu.rules.purse import add_mana
from fusefuda.games.dungeon_desu.state import MASTER, State, counted


def market_choices(book: Rulebook, state: State, survey: Survey) -> Choices:
    choices: Choices = {}
    mana, bought = state.secrets.mana, state.secrets.bought
    wares = [
        name
        for name, card in book.market.items()
        if card.price <= mana and (not card.copies or bought.get(name, 0) < card.copies)
    ]
    if wares:
        choices["buy"] = Choice({"kind": "buy"}, {"card": wares}, wire.About(variant="market"))
    for card in state.secrets.hand:
        if book.cards[card].type == "good" and (
            choice := aimed_choice(
                book, state, survey, MASTER, book.effect_of(card), {"kind": "use", "card": card}
            )
        ):
            choices[f"use:{card}"] = choice
    return choices


def buy(play: Play, seat: Seat, action: wire.Buy) -> None:
    name, secrets = action.card, play.state.secrets
    card = play.book.cards[name]
    bought = counted(secrets.bought, name, 1) if card.copies else secrets.bought
    play.put_secrets(replace(play.state.secrets, hand=counted(secrets.hand, name, 1), bought=bought))
    add_mana(play, -card.price)
    play.tell_master(wire.MarketBought(card=name, price=card.price))


def use_good(play: Play, seat: Seat, action: wire.UseCard) -> None:
    card = action.card
    play_from_hand(play, card)
    play.tell(wire.CardUsed(card=card, side="master", **picked(action)))
    use_effect(play, MASTER, play.book.effect_of(card), action)


def play_from_hand(play: Play, card: str) -> None:
    play.put_secrets(replace(play.state.secrets, hand=counted(play.state.secrets.hand, card, -1)))
    show_hand_count(play)
    play.revealed = True


def show_hand_count(play: Play) -> None:
    play.put_supply(replace(play.state.supply, hand_count=sum(play.state.secrets.hand.values())))
