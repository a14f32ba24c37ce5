"""Plays a lesson's script on the real rules, and says where the two part."""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from fusefuda.engine import AnyGame, Mistake, Refusal, Table, heard_by
from fusefuda.engine.referee import ActMove, LoadMove, Position, Referee
from fusefuda.lessons.files import Lesson, ScriptedMove


class Rehearsal(Struct, frozen=True):
    """`positions` has the opening, and then the position after each of `moves`.

    `captions` has the text's key for each move of the learner's, and None for the others.
    """

    table: Table[Any]
    key: bytes
    positions: list[Position]
    moves: list[ActMove]
    captions: list[str | None]


def rehearse(game: AnyGame, lesson: Lesson) -> Rehearsal:
    """Raises LibraryError if the lesson no longer fits the rules."""
    script, table = lesson.script, _table(game, lesson)
    key = hashlib.sha256(script.seed.encode()).digest()
    referee = Referee(game, key)

    def play(position: Position, place: str, move: ScriptedMove) -> Position:
        prompt = position.prompts.get(move.seat)
        if prompt is None:
            asked = ", ".join(position.prompts) or "nobody, since the match is over"
            raise lesson.error(Mistake(place, f"{move.seat} is not asked here; the rules ask {asked}"))
        if prompt.offered(move.do) is None:
            cause = f"the rules do not offer {move.do} here; the choices are {', '.join(prompt.choices)}"
            raise lesson.error(Mistake(place, cause))
        return referee.play(position, ActMove(move.seat, move.do))

    position = referee.start(table)
    for seat, text in script.drafts.items():
        try:
            position = referee.play(position, LoadMove(seat, text))
        except Refusal as refusal:
            raise lesson.error(Mistake(f"drafts.{seat}", str(refusal))) from None
    for number, move in enumerate(script.prepare):
        position = play(position, f"prepare[{number}]", move)
    run = Rehearsal(table, key, [position], [], [])
    for number, step in enumerate(script.steps):
        heard = []
        for place, move, caption in _moves_of(lesson, number):
            position = play(position, place, move)
            heard += heard_by(script.seat, position.events)
            run.positions.append(position)
            run.moves.append(ActMove(move.seat, move.do))
            run.captions.append(caption)
        events = msgspec.json.decode(msgspec.json.encode(heard))
        for wanted in step.expect:
            if not any(_has(event, wanted) for event in events):
                cause = f"nothing like {wanted} happens; the learner hears {events!s:.600}"
                raise lesson.error(Mistake(f"steps[{number}].expect", cause))
    if script.wins and not (position.outcome and script.seat in position.outcome.winners):
        raise lesson.error(Mistake("wins", "the learner has not won after the last step"))
    return run


def _table(game: AnyGame, lesson: Lesson) -> Table[Any]:
    try:
        options = msgspec.convert({"pack": game.pack.id} | lesson.script.options, game.options_type)
        game.check_options(options)
    except (msgspec.ValidationError, ValueError) as error:
        raise lesson.error(Mistake("options", str(error))) from None
    if options.pack != game.pack.id:
        raise lesson.error(Mistake("options.pack", "a lesson is played with the game's default pack"))
    seats = tuple(f"p{number + 1}" for number in range(options.players))
    for place, seat in (("seat", lesson.script.seat), *(("drafts", each) for each in lesson.script.drafts)):
        if seat not in seats:
            raise lesson.error(Mistake(place, f"there is no seat {seat!r}; the seats are {', '.join(seats)}"))
    return Table(seats, options)


def _moves_of(lesson: Lesson, number: int) -> Iterator[tuple[str, ScriptedMove, str | None]]:
    step, learner = lesson.script.steps[number], lesson.script.seat
    yield f"steps[{number}].do", ScriptedMove(learner, step.do), lesson.text_key(step.id)
    for index, move in enumerate(step.then):
        place = f"steps[{number}].then[{index}]"
        if move.seat == learner:
            raise lesson.error(Mistake(place, "a move of the learner's must be a step"))
        yield place, move, None


def _has(event: Mapping[str, Any], facts: Mapping[str, Any]) -> bool:
    return all(event.get(name) == value for name, value in facts.items())
