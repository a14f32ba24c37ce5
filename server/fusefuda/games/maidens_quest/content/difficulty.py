"""How fast the tower rises, and what happens at its top."""

from typing import Final, Literal, NamedTuple

from fusefuda.games.maidens_quest.content.sections import Rules
from fusefuda.games.maidens_quest.options import Difficulty

_STEADY: Final = (1, 1, 2, 2, 3, 3, 4)
_SWIFT: Final = (1, 2, 3, 4)
_PASSES_AT_THE_TOP: Final = 20
_ENDLESS: Final = 1_000_000
"""Clients expect a last pass. No match is allowed the moves to reach this one."""


class Tower(NamedTuple):
    stages: tuple[int, ...]
    passes_at_the_top: int = _PASSES_AT_THE_TOP
    ending: Literal["survived", "time_up"] = "time_up"
    strict_exits: bool = False

    @property
    def last_pass(self) -> int:
        return len(self.stages) - 1 + self.passes_at_the_top

    @property
    def is_endless(self) -> bool:
        return self.passes_at_the_top == _ENDLESS

    def level(self, passes: int) -> int:
        return self.stages[min(passes, len(self.stages)) - 1]


TOWERS: Final[dict[Difficulty, Tower]] = {
    "easy": Tower(_STEADY, passes_at_the_top=1, ending="survived"),
    "normal": Tower(_STEADY),
    "hard": Tower(_STEADY, passes_at_the_top=1),
    "advanced_rest": Tower(_SWIFT),
    "advanced_exit": Tower(_STEADY, strict_exits=True),
    "extreme": Tower(_SWIFT, strict_exits=True),
}
_UNLIMITED: Final = {
    difficulty: tower._replace(passes_at_the_top=_ENDLESS) if tower.passes_at_the_top > 1 else tower
    for difficulty, tower in TOWERS.items()
}


def tower_for(difficulty: Difficulty, rules: Rules) -> Tower:
    return (TOWERS if rules.top_floor_limit else _UNLIMITED)[difficulty]
