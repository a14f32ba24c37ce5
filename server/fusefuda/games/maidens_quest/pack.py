"""The game's pack type: its tables, their checks and their texts."""

from collections.abc import Iterator

from fusefuda.engine import Mistake, Text
from fusefuda.games.maidens_quest.pack_check import mistakes_in
from fusefuda.games.maidens_quest.pack_parts import Sections
from fusefuda.games.maidens_quest.pack_texts import texts_from


class QuestPack(Sections, frozen=True, kw_only=True):
    def mistakes(self) -> Iterator[Mistake]:
        return mistakes_in(self)

    def texts(self) -> dict[str, Text]:
        return texts_from(self)
