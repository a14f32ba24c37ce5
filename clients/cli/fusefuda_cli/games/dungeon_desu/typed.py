"""What the server sent, read as the game's wire types."""

from functools import cached_property
from typing import Any, cast

import msgspec

from fusefuda.games.dungeon_desu.wire import (
    About,
    Aimed,
    BlockBroken,
    BlockPlaced,
    Cards,
    ChipLaid,
    ChipTurned,
    Damaged,
    Died,
    Displaced,
    Healed,
    Moved,
    Revived,
    Summoned,
    TrapDeclined,
    TrapSprung,
    View,
    read_event,
)
from fusefuda_cli.scene import Scene
from fusefuda_protocol.views import ChoiceView, PromptView


class DungeonScene:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.words = scene.words

    @cached_property
    def game(self) -> View:
        return msgspec.convert(self._scene.game, View)

    @property
    def asked(self) -> About:
        """The facts of the open question."""
        return about(self._scene.prompt) if self._scene.prompt else {}

    @cached_property
    def cards(self) -> Cards:
        return msgspec.convert(self._scene.cards, Cards)


def about(asking: ChoiceView | PromptView) -> About:
    return cast(About, asking.get("about", {}))


def place_of(data: dict[str, Any]) -> object:
    """Where an event happened, for the map to scroll to."""
    event = read_event(data)
    if isinstance(event, Moved | Displaced):
        return event.to
    if isinstance(event, Aimed | Damaged | Healed | Died | Revived | Summoned):
        return event.at
    if isinstance(event, BlockPlaced | BlockBroken | ChipLaid | ChipTurned | TrapSprung | TrapDeclined):
        return event.at
    return data["at"] if data["kind"] == "point" else None
