"""The master answers a trap chip, in the middle of the heroes' turn."""

from fusefuda.engine import Choice, Prompt, Seat
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.aiming import in_range
from fusefuda.games.dungeon_desu.rules.effects import Cast, carry_out
from fusefuda.games.dungeon_desu.rules.market import play_from_hand
from fusefuda.games.dungeon_desu.squares import DIRECTIONS, area_of, ray, squares_in
from fusefuda.games.dungeon_desu.state import MASTER, State
from fusefuda.games.dungeon_desu.wire import Square, Trap, UnitId


def open_trap(state: State) -> Trap | None:
    for question in state.pending:
        if isinstance(question, Trap):
            return question
    return None


def trap_prompt(book: Rulebook, state: State, trap: Trap) -> Prompt:
    survey = Survey(state)
    choices: Choices = {}
    for card in state.secrets.hand:
        if book.cards[card].type != "trap":
            continue
        effect = book.effect_of(card)
        if effect.aim == "line":
            for direction, (east, south) in DIRECTIONS.items():
                starts = ray(trap.at, -east, -south, survey.board.open)
                if not book.house.tie_boulder_to_trap:
                    # The start of the longest line through the trap stays the last one.
                    starts = [*squares_in(survey.board.open & ~area_of(starts)), *starts]
                choices[f"spring:{card}:{direction}"] = Choice(
                    {"kind": "spring", "card": card, "direction": direction},
                    {"from": starts},
                    wire.About(variant="line"),
                )
        else:
            hits = victims(survey, effect, covered(survey, trap, effect))
            choices[f"spring:{card}"] = Choice({"kind": "spring", "card": card}, about=wire.About(hits=hits))
    choices["decline"] = Choice({"kind": "decline"})
    return Prompt("trap", choices, wire.About(unit=trap.unit, at=trap.at), f"{state.turn} {trap.at}")


def spring(play: Play, seat: Seat, action: wire.Spring) -> None:
    trap, card, survey = _answered(play), action.card, Survey(play.state)
    effect = play.book.effect_of(card)
    squares = covered(survey, trap, effect, action)
    play_from_hand(play, card)
    play.tell(wire.TrapSprung(card=card, unit=trap.unit, at=trap.at, squares=squares))
    carry_out(play, Cast(effect, MASTER, victims(survey, effect, squares), trap.at, trap=True))


def decline(play: Play, seat: Seat, action: wire.Decline) -> None:
    trap = _answered(play)
    play.tell(wire.TrapDeclined(unit=trap.unit, at=trap.at))


def _answered(play: Play) -> Trap:
    trap = open_trap(play.state)
    assert trap is not None
    play.resolve(trap)
    play.revealed = True
    return trap


def covered(
    survey: Survey, trap: Trap, effect: Effect, action: wire.Spring | None = None
) -> tuple[Square, ...]:
    if action and action.origin and action.direction:
        return tuple(ray(action.origin, *DIRECTIONS[action.direction], survey.board.open))
    if effect.aim in ("foes", "everyone"):
        return squares_in(in_range(survey, trap.at, effect))
    return (trap.at,)


def victims(survey: Survey, effect: Effect, squares: tuple[Square, ...]) -> list[UnitId]:
    if effect.aim == "self":
        return [MASTER]
    area = area_of(squares)
    return survey.units_in(area if effect.aim == "everyone" else area & survey.sides["heroes"])
