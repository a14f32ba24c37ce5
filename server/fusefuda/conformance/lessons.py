"""Plays each of a game's lessons through, so that a change of the rules cannot leave one stale."""

import msgspec

from fusefuda.conformance.trial import Coverage, Fault, Trial
from fusefuda.engine import AnyGame, Dice, Mistake
from fusefuda.engine.referee import ActMove
from fusefuda.lessons import Lesson, lesson_files, read_lesson, rehearse
from fusefuda.library import LibraryError, builtin_game

STRAYS_FROM_A_STEP = 3


def check_lessons(game: AnyGame) -> list[str]:
    """The ids of the lessons that were played. Only the default pack has any."""
    files = lesson_files(game)
    if not files or game.pack != builtin_game(type(game)).pack:
        return []
    try:
        lessons = [lesson for file in files if (lesson := read_lesson(game, file))]
        for lesson in lessons:
            _check_offer(game, lesson)
            _play(game, lesson)
    except LibraryError as error:
        raise Fault("lessons", str(error)) from None
    return [lesson.id for lesson in lessons]


def _check_offer(game: AnyGame, lesson: Lesson) -> None:
    offer = lesson.script.offer
    if offer.side is not None and offer.side not in game.sides:
        raise lesson.error(Mistake("offer.side", f"the sides are: {', '.join(game.sides) or 'none'}"))
    try:
        game.check_options(msgspec.convert(offer.options, game.options_type))
    except (msgspec.ValidationError, ValueError) as error:
        raise lesson.error(Mistake("offer.options", str(error))) from None


def _play(game: AnyGame, lesson: Lesson) -> None:
    """As a room does: from the stored opening, with wrong moves at each step before the right one."""
    run = rehearse(game, lesson)
    trial = Trial(game, run.table, run.key, Dice.seeded(lesson.id), Coverage())
    opening = run.positions[0]
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(opening.match.state))
    position = trial.with_state(opening, msgspec.convert(stored, game.state_type))
    for move, caption, expected in zip(run.moves, run.captions, run.positions[1:], strict=True):
        if caption:
            for action in trial.some_actions(position.prompts[move.seat], STRAYS_FROM_A_STEP):
                astray = trial.referee.play(position, ActMove(move.seat, action))
                game.audit(astray.match.state)
                trial.shown(astray, move.seat)
        position = trial.referee.play(position, move)
        if position.match.state != expected.match.state:
            cause = f"after a wrong move and a retry, {move.action} leads to another position"
            raise lesson.error(Mistake("steps", cause))
