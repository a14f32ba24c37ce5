"""Maiden's Quest as text."""

from collections.abc import Callable, Hashable

from fusefuda_cli.boards.board import Board
from fusefuda_cli.games.maidens_quest.narrator import Narrator
from fusefuda_protocol.views import ChoiceView

_KINDS = (
    "fight", "flee", "help", "decline", "keep_all", "keep", "bury", "replace_all", "replace", "treasure",
    "foresee", "upgrade", "polish", "draw", "evade", "haste", "downgrade", "pay", "call", "wait", "finish",
    "withdraw", "skip",
)  # fmt: skip
_PLACES = 1000


class MaidenBoard(Board):
    def rank(self, choice: ChoiceView) -> int:
        """By kind, and then along the cards, so that the list keeps its order from question to question."""
        do, quest = choice["do"], self.game.get("quests", {}).get(self.scene.seat) if self.game else None
        if quest is None or do["kind"] not in _KINDS:
            return super().rank(choice)
        fan = [shown["card"] for shown in quest.get("encounter", {}).get("fan", ())]
        cards = [*fan, *quest.get("foreseen", ()), *quest["cards"]]
        rank = _KINDS.index(do["kind"])
        for role in ("card", "by"):
            rank = rank * _PLACES + (cards.index(do[role]) if do.get(role) in cards else 0)
        return rank

    def choice_label(self, choice: ChoiceView) -> str:
        label, notes = super().choice_label(choice), choice.get("about", {}).get("notes")
        return self.words("maiden.noted", choice=label, notes=notes) if notes else label

    def lines(self) -> list[str]:
        narrator = Narrator(self.scene)
        lines: list[str] = []
        for seat, quest in narrator.game["quests"].items():
            if self.scene.seat in (None, seat):
                encounter = narrator.encounter(quest["encounter"]) if "encounter" in quest else []
                lines += [
                    *narrator.unseen(quest),
                    narrator.standing(seat),
                    *encounter,
                    *narrator.foreseen(quest),
                ]
            else:
                lines.insert(0, narrator.standing(seat))
        return lines + narrator.unlocked()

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
