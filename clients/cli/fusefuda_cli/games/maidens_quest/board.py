"""Maiden's Quest as text."""

from collections import Counter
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
_ICON_LISTS = ("icons", "fail", "reward", "cost")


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
        do, about = choice["do"], choice.get("about", {})
        counted = {fact: _counted(about[fact]) for fact in _ICON_LISTS if fact in about}
        label = super().choice_label({**choice, "about": about | counted})
        if self._has_twin(choice):
            label = self.words("maiden.by", choice=label, card=do["by"])
        notes = about.get("notes")
        return self.words("maiden.noted", choice=label, notes=notes) if notes else label

    def _has_twin(self, choice: ChoiceView) -> bool:
        """Whether another card's icon would turn the same card, which the label alone does not tell apart."""
        do, choices = choice["do"], self.scene.prompt["choices"] if self.scene.prompt else {}
        if do["kind"] not in ("upgrade", "downgrade") or "by" not in do:
            return False
        return any(each["do"] != do and each["do"] | {"by": do["by"]} == do for each in choices.values())

    def lines(self) -> list[str]:
        narrator = Narrator(self.scene)
        lines: list[str] = []
        for seat, quest in narrator.game["quests"].items():
            if self.scene.recap or self.scene.seat in (None, seat):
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


def _counted(icons: list[str]) -> list[str]:
    """A text prints what follows `#` after the name, so three of one icon read "damage x3"."""
    return [icon if count == 1 else f"{icon}#x{count}" for icon, count in Counter(icons).items()]
