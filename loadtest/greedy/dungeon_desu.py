"""What the visitors and the honest players need to know of Dungeon Desu!"""

from typing import Any, Final

from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.views import PromptView

LONG_MATCH: Final = NewRoom("dungeon-desu", {"players": 2, "turn_limit": 99})
"""For two people. Played at random, it lasts."""

EDITOR: Final = NewRoom("dungeon-desu", {"players": 2, "master": "p1"}, bots=1, bot_level="easy")
"""Whoever joins holds a draft, and may change it for as long as they like."""

COSTLY_ACTION: Final = {"kind": "new_dungeon"}

_DRAFT_CHARACTERS: Final = 8000


def cheap_action(prompt: PromptView, number: int) -> dict[str, Any]:
    """The editor's move that stores least. It can be made again and again."""
    chips = prompt["choices"]["swap_chips"]["pick"]["first"]
    return {"kind": "swap_chips", "first": chips[0], "second": chips[1 + number % (len(chips) - 1)]}


def padded(draft: str) -> str:
    """The longest draft that loads. A full-width space is read as a space, and takes three bytes."""
    return draft.ljust(_DRAFT_CHARACTERS, "\u3000")
