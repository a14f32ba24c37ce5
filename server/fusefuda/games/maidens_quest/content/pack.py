"""The game's pack type: its tables, their checks and their texts."""

from collections.abc import Iterator

from fusefuda.engine import Mistake, Text
from fusefuda.games.maidens_quest.content.card_texts import texts_from
from fusefuda.games.maidens_quest.content.checks import mistakes_in
from fusefuda.games.maidens_quest.content.rule_texts import texts_for
from fusefuda.games.maidens_quest.content.sections import Sections


class QuestPack(Sections, frozen=True, kw_only=True):
    def mistakes(self) -> Iterator[Mistake]:
        return mistakes_in(self)

    def texts(self) -> dict[str, Text]:
        return texts_from(self) | texts_for(self.rules) | {f"option.pack.{self.id}": self.name}
