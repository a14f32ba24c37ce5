"""What has happened since a player's last move, in the form that the replay viewers show."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from fusefuda_cli.replay.recording import Frame
from fusefuda_cli.scene import Line, Scene
from fusefuda_cli.words import harmless
from fusefuda_protocol.messages import Recap
from fusefuda_protocol.views import View


class RecapFootage:
    """Its only perspective is the player's own. `now` lends it the room, the cards and the texts."""

    kind = "recap"

    def __init__(self, recap: Recap, now: Scene) -> None:
        assert now.seat is not None
        self.source = now.room["code"]
        self.words = now.words
        self.perspectives = [now.seat]
        self.findings = [Line(now.words("recap.skipped"), "notice")] if recap.skipped else []
        self._recap = recap
        self._now = now

    def frames(self, perspective: str) -> Iterator[Frame]:
        # Who is asked now says nothing of an earlier moment.
        room = {name: value for name, value in self._now.room.items() if name != "asked"}
        events = [[], *(step.events for step in self._recap.steps)]
        for number, (game, told) in enumerate(zip(self._recap.games(), events, strict=True), 1):
            yield Frame(number, cast(View, {"room": room, "game": harmless(game)}), harmless(told))

    def scene(self, view: View, perspective: str) -> Scene:
        return replace(self._now, view=view, own_log_events=(), recap=True)
