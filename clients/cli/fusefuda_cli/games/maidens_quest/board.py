"""Maiden's Quest as text."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar

from fusefuda_cli.boards.board import Board
from fusefuda_cli.games.maidens_quest import quest as said

_OWN_BUSINESS = (
    "skipped", "met", "opened", "drew", "sent_back", "hasted", "turned", "foresaw", "placed", "hurt",
    "searched", "result", "passed_up", "waiting", "rested",
)  # fmt: skip


class MaidenBoard(Board):
    ranks: ClassVar[Mapping[str, int]] = {"ready": -1, "call": 1, "wait": 1, "withdraw": 1}

    def lines(self) -> list[str]:
        scene, lines = self.scene, []
        for seat, quest in self.game["quests"].items():
            if scene.seat in (None, seat):
                lines += [said.standing(scene, seat), *said.encounter(scene, quest)]
                lines += [
                    f"  {said.fan_card(scene, each)}" for each in quest.get("encounter", {}).get("fan", [])
                ]
                lines += said.foreseen(scene, quest)
            else:
                lines.insert(0, said.standing(scene, seat))
        return lines

    def whose(self, event: Mapping[str, Any]) -> str | None:
        return event.get("seat") if event["kind"] in _OWN_BUSINESS else None

    def chapter(self) -> Hashable:
        return tuple(quest["passes"] for quest in self.game["quests"].values())

    def pages(self) -> dict[str, Callable[[], list[str]]]:
        if not self.game.get("quests"):
            return {}
        seat = self.scene.seat or next(iter(self.game["quests"]))
        return {
            "cards": lambda: said.cards_in_play(self.scene, seat),
            "deck": lambda: said.deck(self.scene, seat),
            "icons": lambda: said.icon_help(self.scene),
        }
