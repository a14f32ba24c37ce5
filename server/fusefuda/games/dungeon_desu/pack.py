"""A whole content pack, as the library reads it."""

from collections.abc import Iterator

from fusefuda.engine import Mistake, Text
from fusefuda.games.dungeon_desu.content.catalogue import texts_in
from fusefuda.games.dungeon_desu.content.checks import mistakes_in
from fusefuda.games.dungeon_desu.content.help_texts import help_texts
from fusefuda.games.dungeon_desu.content.parts import PackTables
from fusefuda.games.dungeon_desu.content.terms import term_texts
from fusefuda.games.dungeon_desu.setup.generator import crowded_sizes


class DungeonPack(PackTables, frozen=True, kw_only=True):
    def mistakes(self) -> Iterator[Mistake]:
        yield from mistakes_in(self)
        yield from crowded_sizes(self)

    def texts(self) -> dict[str, Text]:
        return texts_in(self) | help_texts(self.rules) | term_texts(self.rules)
