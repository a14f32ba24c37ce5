"""A position in a replay, from one perspective."""

import contextlib
from bisect import bisect_right
from collections.abc import Hashable, Iterator
from typing import Any

from fusefuda_cli.boards import board_of
from fusefuda_cli.replay.recording import Footage, Frame
from fusefuda_cli.scene import Line, Scene
from fusefuda_cli.words import harmless


class ReplayCursor:
    """Starts with the last perspective. Any method raises Refused where a file turns out to be damaged."""

    def __init__(self, recording: Footage) -> None:
        self.recording = recording
        self.words = recording.words
        self.perspective = ""
        self.position = 0
        self.step = 0
        """As the file and the review count, so a perspective skips the steps that were secret from it."""
        self._frames: list[Frame] = []
        with self.reading():
            self.look_from(recording.perspectives[-1])

    @property
    def length(self) -> int:
        return len(self._frames)

    @property
    def scene(self) -> Scene:
        return self._scene(self.position)

    @property
    def events(self) -> list[dict[str, Any]]:
        return self._frames[self.position].events

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Views are not validated on opening, so report an error in using one as damage to the file."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
            raise self.words.mistake("damaged_replay", file=self.recording.source) from None

    def perspectives(self) -> list[tuple[str, str]]:
        return [(self.label(each), each) for each in self.recording.perspectives]

    def label(self, perspective: str) -> str:
        if perspective in ("revealed", "spectator"):
            return self.words(f"replay.{perspective}")
        with self.reading():
            side = self._frames[-1].view["room"]["members"][perspective].get("side")
        name = self.words.name("seat", harmless(perspective))
        return f"{name} ({self.words.name('side', side)})" if side else name

    def heading(self) -> str:
        return self.words(
            f"{self.recording.kind}.heading",
            step=self.step,
            steps=self._frames[-1].step,
            view=self.label(self.perspective),
        )

    def look_from(self, perspective: str) -> None:
        """Stays at the same moment of the match."""
        with self.reading():
            self._frames = list(self.recording.frames(perspective))
        self.perspective = perspective
        self.go_to_step(self.step)

    def go_to_step(self, step: int) -> None:
        """To the last that this perspective saw by that step of the file."""
        self.go_to(bisect_right(self._frames, step, key=lambda frame: frame.step) - 1)
        self.step = max(step, self.step)

    def go_to(self, position: int) -> None:
        self.position = min(max(position, 0), self.length - 1)
        with self.reading():
            self.step = self._frames[self.position].step
            board_of(self.scene).lines()

    def skip(self, direction: int) -> None:
        """To the nearest change of turn."""
        with self.reading():
            now, position = self._chapter(self.position), self.position
            while 0 <= position + direction < self.length and self._chapter(position) == now:
                position += direction
        self.go_to(position)

    def lines(self, first: int) -> list[Line]:
        """What happened from that position to the present one."""
        with self.reading():
            scene, frames = self.scene, self._frames[max(first, 0) : self.position + 1]
            lines = [line for frame in frames for line in board_of(scene).log_lines(frame.events)]
            ending = (*scene.standings(), scene.verdict()) if "outcome" in scene.view else ()
            return [*lines, *(Line(text, "notice") for text in ending)]

    def _scene(self, position: int) -> Scene:
        return self.recording.scene(self._frames[position].view, self.perspective)

    def _chapter(self, position: int) -> Hashable:
        return board_of(self._scene(position)).chapter()
