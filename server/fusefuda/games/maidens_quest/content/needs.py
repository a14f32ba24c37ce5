"""Requirements, and how far a set of icons falls short of one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fusefuda.games.maidens_quest.content.icons import Icon


class Term(NamedTuple):
    """`need` icons in all, of the kinds named. With several kinds it is an ANY."""

    icons: tuple[Icon, ...]
    need: int


Way = tuple[Term, ...]
"""Terms that must all be met. No two share an icon, so none competes with another."""


def read_need(text: str) -> Way:
    """`key 3:melee/magic` is one key and ANY 3 of melee and magic. Raises ValueError for a bad count."""
    needs: Counter[tuple[Icon, ...]] = Counter()
    for word in text.split():
        count, colon, icons = word.rpartition(":")
        needs[tuple(icons.split("/"))] += int(count) if colon else 1
    return tuple(Term(icons, need) for icons, need in needs.items())


def exit_ways(sets: Sequence[str], *, both: bool) -> tuple[Way, ...]:
    return tuple(read_need(f"key {icons}") for icons in ([" ".join(sets)] if both else sets))


def shortfall(ways: Sequence[Way], have: Mapping[Icon, int], wild: int) -> int:
    """The icons still missing on the best way. A wild stands in for whichever helps."""
    return max(0, min(_missing(way, have) for way in ways) - wild)


def _missing(way: Way, have: Mapping[Icon, int]) -> int:
    missing = 0
    for icons, need in way:
        for icon in icons:
            need -= have[icon]
        if need > 0:
            missing += need
    return missing
