"""What a lesson says, and what it points at."""

from collections.abc import Mapping
from typing import Any

from fusefuda_cli.boards import board_of
from fusefuda_cli.boards.board import picked_label
from fusefuda_cli.scene import Scene
from fusefuda_protocol.views import LessonPointView


def point_in(scene: Scene) -> LessonPointView:
    lesson = scene.view.get("lesson")
    return lesson.get("point", {}) if lesson else {}


def is_done(scene: Scene) -> bool:
    return "lesson" in scene.view and scene.view["lesson"].get("done", False)


def caption(scene: Scene) -> str:
    """Empty outside a lesson."""
    if (lesson := scene.view.get("lesson")) is None:
        return ""
    words, text = scene.words, scene.words.say(lesson["caption"])
    return words("lesson.caption", step=lesson["step"], steps=lesson["steps"], caption=text)


def fits(point: LessonPointView, name: str | None, picked: Mapping[str, Any]) -> bool:
    """Whether an answer that begins so can still be the one that is meant."""
    wanted = point.get("pick", {})
    return name == point.get("choice") and all(
        wanted.get(key, value) == value for key, value in picked.items()
    )


def pointed_label(scene: Scene) -> str:
    """The answer that is meant, in words. Empty if there is none."""
    point, board = point_in(scene), board_of(scene)
    if scene.prompt is None or (choice := scene.prompt["choices"].get(point.get("choice", ""))) is None:
        return ""
    picks = [picked_label(board, choice, field, value) for field, value in point.get("pick", {}).items()]
    return " > ".join([board.choice_label(choice), *picks])
