"""A review in words, for the app and the line mode alike."""

import asyncio
import dataclasses
from collections.abc import Callable
from typing import cast

import msgspec

from fusefuda_cli.boards import board_of
from fusefuda_cli.replay.cursor import ReplayCursor
from fusefuda_cli.replay.recording import Recording
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.words import harmless
from fusefuda_protocol.api import Refused
from fusefuda_protocol.messages import RETRYABLE
from fusefuda_protocol.review import Review, ReviewedAction, ReviewMistake, ReviewSwing
from fusefuda_protocol.views import View

_POLL_SECONDS = 1
_BAR_CELLS = 20


def percent(share: float) -> int:
    return round(100 * share)


class Reading:
    """`seat` is whose decisions and chances are told."""

    def __init__(self, review: Review, recording: Recording, seat: str | None) -> None:
        self.review = msgspec.convert(harmless(msgspec.to_builtins(review)), Review)
        self.recording = recording
        self.words = recording.words
        self.seats = list(self.review.chances)
        self.seat = seat or self.seats[0]
        self.last = len(self.review.chances[self.seat]) - 1

    @property
    def mistakes(self) -> list[ReviewMistake]:
        return self.review.mistakes.get(self.seat, [])

    def next_seat(self) -> None:
        self.seat = self.seats[(self.seats.index(self.seat) + 1) % len(self.seats)]

    def cursor_at(self, step: int, perspective: str = "revealed") -> ReplayCursor:
        cursor = ReplayCursor(self.recording)
        cursor.look_from(perspective)
        cursor.go_to_step(step)
        return cursor

    def account(self) -> list[str]:
        return [text for facts in self.review.account if (text := self.words.line("account", facts, None))]

    def chances_at(self, step: int) -> str:
        """A side is named once, with the best chance among its seats."""
        words, best = self.words, dict[str, float]()
        for seat, chances in self.review.chances.items():
            side = self.review.sides.get(seat)
            label = words.name("side", side) if side else words.name("seat", seat)
            best[label] = max(best.get(label, 0), chances[step])
        shares = [f"{label} {percent(chance)}%" for label, chance in best.items()]
        return words("review.at", step=step, last=self.last, chances=shares)

    def swing(self, swing: ReviewSwing) -> str:
        before, after = map(percent, self.review.chances[self.seat][swing.step - 1 : swing.step + 1])
        facts = {"step": swing.step, "seat": swing.seat, "own": self.seat, "before": before, "after": after}
        return self.words(f"review.swing.{swing.cause}", **facts)

    def verdict(self, mistake: ReviewMistake) -> str:
        scene = self.cursor_at(mistake.step - 1, self.seat).scene

        def label(taken: ReviewedAction) -> str:
            asked = msgspec.to_builtins(mistake.prompt) | {"id": 0, "choices": {"": taken.choice}}
            view = cast(View, {**scene.view, "prompt": asked})
            return board_of(dataclasses.replace(scene, view=view)).action_label(taken.action)

        return self.words(
            "review.mistake",
            step=mistake.step - 1,
            played=label(mistake.played),
            better=label(mistake.better),
            cost=percent(mistake.cost),
            noise=percent(mistake.noise),
        )


async def fetch_reading(live: LiveRoom, report: Callable[[str], object]) -> Reading:
    """Asks until the review is done, and reports each change in its progress. Raises Refused."""
    told = ""
    while True:
        try:
            answer = await live.api.review(live.seat.code)
        except Refused as refusal:
            if refusal.code not in RETRYABLE:
                raise
            line = live.words.refusal(refusal)
        else:
            if answer.review:
                return Reading(answer.review, await live.recording(), live.scene.seat)
            bar = ("#" * round(answer.progress * _BAR_CELLS)).ljust(_BAR_CELLS, "-")
            line = live.words(f"review.{answer.state}", bar=bar, percent=percent(answer.progress))
        if line != told:
            report(told := line)
        await asyncio.sleep(_POLL_SECONDS)
