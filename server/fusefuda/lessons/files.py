"""A lesson's file, and the texts that go with it."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fusefuda import logs
from fusefuda.engine import AnyGame, Mistake, Seat
from fusefuda.packs.files import (
    LibraryError,
    builtin_pack_file,
    bytes_of,
    error_in,
    pack_files_in,
)
from fusefuda.packs.reader import PackError, read_table, typed_table
from fusefuda.packs.texts import texts_of

_ID = r"[a-z0-9_-]{1,40}"
_OWN_TEXTS = ("title", "summary", "done")


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ScriptedMove(_Part, frozen=True):
    seat: Seat
    do: dict[str, Any]


class LessonStep(_Part, frozen=True):
    """One decision of the learner's, and `then` the other seats' moves up to her next.

    `expect` lists events that she must hear on the way, each by some of its facts.
    """

    id: Annotated[str, Meta(pattern=f"^{_ID}$")]
    do: dict[str, Any]
    then: tuple[ScriptedMove, ...] = ()
    expect: tuple[dict[str, Any], ...] = ()


class Offer(_Part, frozen=True):
    """The easy match that follows."""

    options: dict[str, Any] = {}
    side: str | None = None


class Script(_Part, frozen=True):
    """What a lesson's file holds. `drafts` are loaded first, and then the moves of `prepare` are made."""

    format: Literal[1]
    game: str
    seed: str
    steps: Annotated[tuple[LessonStep, ...], Meta(min_length=1, max_length=39)]
    order: int = 0
    seat: Seat = "p1"
    wins: bool = False
    options: dict[str, Any] = {}
    drafts: dict[Seat, str] = {}
    prepare: tuple[ScriptedMove, ...] = ()
    offer: Offer = Offer()


class Lesson(Struct, frozen=True):
    file: Path
    script: Script

    @property
    def id(self) -> str:
        return self.file.stem

    def text_key(self, name: str) -> str:
        return f"lesson.{self.id}.{name}"

    def error(self, *mistakes: Mistake) -> LibraryError:
        return error_in(self.file, bytes_of(self.file), mistakes)


def lesson_files(game: AnyGame) -> list[Path]:
    return pack_files_in(builtin_pack_file(type(game)).with_name("lessons"))


def read_lesson(game: AnyGame, file: Path) -> Lesson | None:
    """None if it is for another game, as in a variant that shares a folder. Raises LibraryError."""
    try:
        data = bytes_of(file)
    except OSError as error:
        raise LibraryError(f"{file}: {error.strerror}") from None
    try:
        lesson = Lesson(file, typed_table(read_table(data), Script))
    except PackError as error:
        raise error_in(file, data, error.mistakes) from None
    if lesson.script.game != game.id:
        if any(getattr(parent, "id", None) == lesson.script.game for parent in type(game).__mro__):
            return None
        raise lesson.error(Mistake("game", f"it must be {game.id!r}"))
    if mistakes := list(_mistakes(game, lesson)):
        raise lesson.error(*mistakes)
    return lesson


@cache
def usable_lessons(game: AnyGame) -> dict[str, Lesson]:
    """The lessons by id, in their order. A faulty one is logged and left out, so the game still plays."""
    lessons = []
    for file in lesson_files(game):
        try:
            lessons.append(read_lesson(game, file))
        except LibraryError as error:
            logs.log.error("lesson_unusable", game=game.id, cause=str(error))
    return {each.id: each for each in sorted(filter(None, lessons), key=lambda each: each.script.order)}


def _mistakes(game: AnyGame, lesson: Lesson) -> Iterator[Mistake]:
    if not re.fullmatch(_ID, lesson.id):
        yield Mistake("file", "its name is the lesson's id: up to 40 of a-z, 0-9, _ and -")
        return
    texts = texts_of(game)
    steps = {f"steps[{number}].id": step.id for number, step in enumerate(lesson.script.steps)}
    for place, name in (*(("file", name) for name in _OWN_TEXTS), *steps.items()):
        if place != "file" and name in _OWN_TEXTS:
            yield Mistake(place, f"{name!r} names a text of the lesson itself; choose another id")
        elif lesson.text_key(name) not in texts:
            yield Mistake(place, f"the game's texts lack {lesson.text_key(name)!r}")
