"""After a hero kills a monster: its gold, the call for a chest, then its material. And what a chest gives."""

from collections.abc import Collection
from typing import Final

from fusefuda.engine import Choice, Prompt, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.chests import gold_in, roll_chest
from fusefuda.games.dungeon_desu.rules.deck import cards_worth, gain_card, stock_of
from fusefuda.games.dungeon_desu.rules.purse import gain_gold
from fusefuda.games.dungeon_desu.state import State, counted
from fusefuda.games.dungeon_desu.wire import Call, Chest, Kill, Question

_CALL: Final = {"call": Choice({"kind": "call"}, {"parity": ("odd", "even")})}


def first_questions(state: State) -> dict[Seat, Question]:
    """Each hero player's oldest open question. Teammates play on while it waits."""
    return {state.commanders[question.unit]: question for question in reversed(state.pending)}


def loot_prompt(book: Rulebook, state: State, question: Question) -> Prompt:
    if isinstance(question, Call):
        return Prompt("call", _CALL, wire.About(unit=question.unit, monster=question.monster), question.unit)
    assert isinstance(question, Chest)
    choices: Choices = {}
    if cards := _cards_in(book, state, question):
        choices["take_card"] = Choice({"kind": "take_card"}, {"card": cards})
    choices["take_gold"] = Choice({"kind": "take_gold"}, about=wire.About(gold=gold_in(question)))
    about = wire.About(unit=question.unit, dice=question.dice, total=sum(question.dice))
    return Prompt("chest", choices, about, question.unit)


def advance_loot(play: Play, undisturbed: Collection[Seat]) -> bool:
    """Take one step that needs no answer, if there is one."""
    for seat, question in first_questions(play.state).items():
        if isinstance(question, Kill):
            bounty = play.book.traits(play.state.units[question.unit]).bounty
            gain_gold(play, play.book.costs[question.monster] + bounty)
            play.resolve(question, Call(question.unit, question.monster))
            return True
        if (
            isinstance(question, Chest)
            and seat not in undisturbed
            and not _cards_in(play.book, play.state, question)
        ):
            _empty_chest(play, question, None)
            return True
    return False


def call(play: Play, seat: Seat, action: wire.CallParity) -> None:
    question = first_questions(play.state)[seat]
    assert isinstance(question, Call)
    remainder = int(action.parity == "odd")
    dice = play.toss()
    # A second roll can only help, so the Hero is not asked whether he wants it.
    if dice[0] % 2 != remainder and play.book.traits(play.state.units[question.unit]).second_call:
        dice += play.toss()
    right = dice[-1] % 2 == remainder
    play.tell(
        wire.Called(
            unit=question.unit,
            parity=action.parity,
            dice=dice,
            right=right,
            variant="right" if right else "wrong",
        )
    )
    if right:
        dice_count = 2 if play.book.pack.units[question.monster].dragon else 1
        play.resolve(question, roll_chest(play, question.unit, dice_count, question.monster))
    else:
        play.resolve(question)
        _gain_materials(play, question.monster)


def take_from_chest(play: Play, seat: Seat, action: wire.TakeCard | wire.TakeGold) -> None:
    chest = first_questions(play.state)[seat]
    assert isinstance(chest, Chest)
    _empty_chest(play, chest, action.card if isinstance(action, wire.TakeCard) else None)


def _cards_in(book: Rulebook, state: State, chest: Chest) -> list[str]:
    return cards_worth(book, stock_of(book, state), book.treasures, sum(chest.dice))


def _empty_chest(play: Play, chest: Chest, card: str | None) -> None:
    play.resolve(chest)
    if card:
        gain_card(play, wire.CardGained(card, "found"))
    else:
        gain_gold(play, gold_in(chest))
    if chest.monster:
        _gain_materials(play, chest.monster)


def _gain_materials(play: Play, monster: str) -> None:
    for material in play.book.pack.units[monster].materials:
        play.put_party(replace(play.state.party, materials=counted(play.state.party.materials, material, 1)))
        play.tell(wire.MaterialGained(material=material))
