"""The rooms that the greedy visitors and the honest players use. The installed games supply them."""

from typing import Any, Final

from fusefuda_protocol.views import PromptView
from loadtest.games import first_settings_for, room_for

LONG_MATCH: Final = room_for("long_match")
"""For two people. Played at random, it lasts."""

SOLO: Final = room_for("solo")
"""It starts as soon as somebody joins, and gives hints."""

HARD_BOTS: Final = room_for("hard_bots")

EDITOR: Final = room_for("editor")
"""Whoever joins holds a draft, and may change it for as long as they like."""

_, _EDITING = first_settings_for("editor")

COSTLY_ACTION: Final = _EDITING["costly_action"]


def cheap_action(prompt: PromptView, number: int) -> dict[str, Any]:
    """The editor's move that stores least: it swaps two things, and can be made again and again."""
    choice = prompt["choices"][_EDITING["swap_choice"]]
    first, second = choice["pick"]
    things = choice["pick"][first]
    return {**choice["do"], first: things[0], second: things[1 + number % (len(things) - 1)]}


def padded(draft: str) -> str:
    """The longest draft that loads. A full-width space is read as a space, and takes three bytes."""
    return draft.ljust(_EDITING["longest_draft"], "\u3000")
