"""Maiden's Quest as text."""

from collections.abc import Callable, Hashable, Mapping
from typing import ClassVar

from fusefuda_cli.boards.board import Board
from fusefuda_cli.games.maidens_quest.narrator import Narrator


class MaidenBoard(Board):
    ranks: ClassVar[Mapping[str, int]] = {"ready": -1, "call": 1, "wait": 1, "withdraw": 1}

    def lines(self) -> list[str]:
        narrator = Narrator(self.scene)
        lines: list[str] = []
        for seat, quest in narrator.game["quests"].items():
            if self.scene.seat in (None, seat):
                encounter = narrator.encounter(quest["encounter"]) if "encounter" in quest else []
                lines += [narrator.standing(seat), *encounter, *narrator.foreseen(quest)]
            else:
                lines.insert(0, narrator.standing(seat))
        return lines

    def chapter(self) -> Hashable:
        return tuple(quest["passes"] for quest in Narrator(self.scene).game["quests"].values())

    def pages(self) -> dict[str, Callable[[], list[str]]]:
        if not self.game or not (narrator := Narrator(self.scene)).game["quests"]:
            return {}
        seat = self.scene.seat or next(iter(narrator.game["quests"]))
        return {
            "cards": lambda: narrator.cards_in_play(seat),
            "deck": lambda: narrator.deck(seat),
            "icons": narrator.icon_help,
        }
