"""A whole content pack."""

from collections.abc import Iterator

from fusefuda.engine import Mistake, Pack, Text
from fusefuda.games.dungeon_desu.pack_checks import mistakes_in
from fusefuda.games.dungeon_desu.pack_parts import Card, Legend, Recipe, Rules, Size, Skill, UnitCard
from fusefuda.games.dungeon_desu.pack_texts import texts_in


class DungeonPack(Pack, frozen=True, kw_only=True):
    rules: Rules
    sizes: dict[str, Size]
    """By the number of sheets."""
    legend: Legend
    units: dict[str, UnitCard]
    skills: dict[str, Skill]
    cards: dict[str, Card]
    materials: dict[str, Text]
    recipes: dict[str, Recipe]
    core_events: dict[str, Skill]
    """In the order that they happen."""

    def mistakes(self) -> Iterator[Mistake]:
        return mistakes_in(self)

    def texts(self) -> dict[str, Text]:
        return texts_in(self)
