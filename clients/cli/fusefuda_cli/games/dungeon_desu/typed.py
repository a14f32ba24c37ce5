"""What the server sent, read as the game's wire types."""

from functools import cached_property
from typing import cast

import msgspec

from fusefuda.games.dungeon_desu.wire import About, Cards, View
from fusefuda_cli.scene import Scene
from fusefuda_protocol.views import ChoiceView, PromptView


class DungeonScene:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.words = scene.words

    @cached_property
    def game(self) -> View:
        return msgspec.convert(self._scene.game, View)

    @cached_property
    def cards(self) -> Cards:
        return msgspec.convert(self._scene.cards, Cards)


def about(asking: ChoiceView | PromptView) -> About:
    return cast(About, asking.get("about", {}))
