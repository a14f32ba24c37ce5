"""Making the room of a lesson."""

from functools import cache
from typing import Any

from fusefuda import logs
from fusefuda.engine import AnyGame, Refusal
from fusefuda.lessons import Lesson, rehearse, usable_lessons
from fusefuda.library import Library, LibraryError
from fusefuda.rooms.rules import options, practice
from fusefuda.rooms.rules.room import Cue, Guide, Practice, Settings
from fusefuda_protocol.bodies import NewRoom


def lesson_table(library: Library, request: NewRoom) -> tuple[Settings, Practice, Guide]:
    game = options.default_game(library, request.game)
    lessons = usable_lessons(game)
    if request.lesson not in lessons:
        raise Refusal(
            "bad_options",
            f"There is no lesson {request.lesson!r}. Lessons: {', '.join(lessons) or 'none'}.",
            {"variant": "lesson", "lesson": request.lesson},
        )
    try:
        start, guide = _prepared(library, game, request.lesson)
    except LibraryError as error:
        logs.log.error("lesson_unusable", game=game.id, cause=str(error))
        raise Refusal(
            "bad_options", "This lesson no longer fits the game's rules.", {"variant": "stale_lesson"}
        ) from None
    values, pack = options.resolve(library, game.id, lessons[request.lesson].script.options)
    return Settings(values, pack, spectators=request.spectators), start, guide


@cache
def _prepared(library: Library, game: AnyGame, lesson_id: str) -> tuple[Practice, Guide]:
    lesson = usable_lessons(game)[lesson_id]
    run = rehearse(game, lesson)
    cues = tuple(Cue(move.seat, move.action, key) for move, key in zip(run.moves, run.captions, strict=True))
    guide = Guide(lesson.id, lesson.script.seat, cues, lesson.text_key("done"), _offer(library, lesson))
    return practice.prepared(game, run.positions[0].match, run.key), guide


def _offer(library: Library, lesson: Lesson) -> dict[str, Any]:
    game_id, offer = lesson.script.game, lesson.script.offer
    players = options.resolve(library, game_id, offer.options)[0]["players"]
    body = {"game": game_id, "options": offer.options, "bots": players - 1, "bot_level": "easy"}
    return body | {"side": offer.side} if offer.side else body
