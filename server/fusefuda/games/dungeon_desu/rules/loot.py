"""After a hero kills a monster: its gold, the call for a chest, then its material. And what a chest gives."""

from collections.abc import Collection
from typing import Final

from fusefuda.engine import Action, Choice, Prompt, Seat
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.chests import gold_in, roll_chest
from fusefuda.games.dungeon_desu.rules.deck import cards_worth, gain_card
from fusefuda.games.dungeon_desu.rules.purse import gain_gold
from fusefuda.games.dungeon_desu.state import Call, Chest, Kill, Question, State, counted

_CALL: Final = {"call": Choice({"kind": "call"}, {"parity": ("odd", "even")})}


def first_questions(state: State) -> dict[Seat, Question]:
    """Each hero player resolves their own loot one by one, and holds nobody else up."""
    return {state.commanders[question.unit]: question for question in reversed(state.pending)}


def loot_prompt(book: Rulebook, state: State, question: Question) -> Prompt:
    if isinstance(question, Call):
        return Prompt("call", _CALL, {"unit": question.unit, "monster": question.monster}, question.unit)
    assert isinstance(question, Chest)
    choices: Choices = {}
    if cards := _cards_in(book, state, question):
        choices["take_card"] = Choice({"kind": "take_card"}, {"card": cards})
    choices["take_gold"] = Choice({"kind": "take_gold"}, about={"gold": gold_in(question)})
    about = {"unit": question.unit, "dice": question.dice, "total": sum(question.dice)}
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


def call(play: Play, seat: Seat, action: Action) -> None:
    question = first_questions(play.state)[seat]
    assert isinstance(question, Call)
    remainder = int(action["parity"] == "odd")
    dice = play.roll(1)
    # A second roll can only help, so the Hero is not asked whether he wants it.
    if dice[0] % 2 != remainder and play.book.traits(play.state.units[question.unit]).second_call:
        dice += play.roll(1)
    right = dice[-1] % 2 == remainder
    variant = "right" if right else "wrong"
    play.tell("called", unit=question.unit, parity=action["parity"], dice=dice, right=right, variant=variant)
    if right:
        dice_count = 2 if play.book.pack.units[question.monster].dragon else 1
        play.resolve(question, roll_chest(play, question.unit, dice_count, question.monster))
    else:
        play.resolve(question)
        _gain_materials(play, question.monster)


def take_from_chest(play: Play, seat: Seat, action: Action) -> None:
    chest = first_questions(play.state)[seat]
    assert isinstance(chest, Chest)
    _empty_chest(play, chest, action.get("card"))


def _cards_in(book: Rulebook, state: State, chest: Chest) -> list[str]:
    return cards_worth(book, state, book.treasures, sum(chest.dice))


def _empty_chest(play: Play, chest: Chest, card: str | None) -> None:
    play.resolve(chest)
    if card:
        gain_card(play, card, "found")
    else:
        gain_gold(play, gold_in(chest))
    if chest.monster:
        _gain_materials(play, chest.monster)


def _gain_materials(play: Play, monster: str) -> None:
    for material in play.book.pack.units[monster].materials:
        play.change_party(materials=counted(play.state.party.materials, material, 1))
        play.tell("material_gained", material=material)
