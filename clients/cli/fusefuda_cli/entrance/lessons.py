"""Learn to play: the list of lessons, and where a learner goes from one."""

from typing import NamedTuple

import msgspec

from fusefuda_cli.connector import Connector
from fusefuda_cli.dialog import Dialog
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.words import harmless
from fusefuda_protocol.bodies import GameFacts, LessonFacts, NewRoom
from fusefuda_protocol.languages import in_language


class Listed(NamedTuple):
    game: str
    lesson: LessonFacts
    finished: bool


def course_of(connector: Connector, games: list[GameFacts]) -> list[Listed]:
    finished = connector.credentials.finished_lessons()
    return [Listed(game.id, each, (game.id, each.id) in finished) for game in games for each in game.lessons]


def is_newcomer(connector: Connector, course: list[Listed]) -> bool:
    """Until this device has sat at a real match, or finished every lesson."""
    played = any(not seat.practice for seat in connector.credentials.seats())
    return not played and not all(each.finished for each in course)


async def choose_lesson(connector: Connector, dialog: Dialog, course: list[Listed]) -> LiveRoom | None:
    words = connector.words
    labels = [
        words(
            "lesson.finished" if finished else "lesson.open",
            title=harmless(in_language(lesson.title, words.language, lesson.id)),
            summary=harmless(in_language(lesson.summary, words.language)),
        )
        for _, lesson, finished in course
    ]
    start = next((index for index, each in enumerate(course) if not each.finished), 0)
    index = await dialog.choose(words.say("learn.title"), labels, start)
    return None if index is None else await _begin(connector, course[index])


async def go_onward(connector: Connector, dialog: Dialog, live: LiveRoom) -> LiveRoom | None:
    """From a lesson to what its learner asked for. None is the first menu."""
    await live.close()
    if live.onward == "stop":
        return None
    connector.server, lesson = live.seat.server, live.scene.view["lesson"]
    if live.onward == "easy":
        return await connector.create(msgspec.convert(lesson["offer"], NewRoom), fill=True)
    course = course_of(connector, await live.api.games())
    ids = [(each.game, each.lesson.id) for each in course]
    here = ids.index(own) if (own := (live.seat.game, lesson["id"])) in ids else 0
    left = [each for each in (*course[here:], *course[:here]) if not each.finished]
    return await (_begin(connector, left[0]) if left else choose_lesson(connector, dialog, course))


async def _begin(connector: Connector, listed: Listed) -> LiveRoom:
    return await connector.create(NewRoom(listed.game, lesson=listed.lesson.id))
