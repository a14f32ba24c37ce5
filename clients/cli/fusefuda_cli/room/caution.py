"""Asks before an action that loses the game or throws something away."""

from collections.abc import Mapping
from typing import Any

from fusefuda_cli.boards import board_of
from fusefuda_cli.boards.board import offering
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.room import lesson
from fusefuda_cli.scene import Scene


def is_fatal(choice: object) -> bool:
    return isinstance(choice, Mapping) and choice.get("ends") == "loss"


def cautions(scene: Scene, action: Mapping[str, Any]) -> list[str]:
    """The reasons to ask first. A loss that is the only choice is none, nor is what a lesson asks for."""
    if scene.prompt is None or (choice := offering(scene, action)) is None:
        return []
    point = lesson.point_in(scene)
    if choice is scene.prompt["choices"].get(point.get("choice", "")) and lesson.fits(
        point, point["choice"], action
    ):
        return []
    about, reasons = choice.get("about", {}), []
    alone = is_fatal(choice) and len(scene.prompt["choices"]) == 1
    if board_of(scene).ends(choice, action) == "loss" and not alone:
        reasons.append(scene.words.say("ends.loss"))
    if "warning" in about:
        reasons.append(scene.words.say(f"warning.{about['warning']}", {**action, **about}))
    return reasons


async def confirmed(scene: Scene, action: Mapping[str, Any], dialog: Dialog) -> bool:
    if not (reasons := cautions(scene, action)):
        return True
    words = scene.words
    yes = words("confirm.yes", action=board_of(scene).action_label(action))
    question = words("confirm.sure", reasons=" ".join(reasons))
    return bool(await pick(dialog, question, [(words("confirm.no"), False), (yes, True)]))
