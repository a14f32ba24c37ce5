"""The vocabulary that cards are written in."""

from collections.abc import Iterable
from typing import Final

Icon = str
"""A plain icon such as `shield`, or one that names basic icons, such as `upgrade:melee/magic`."""

BASIC: Final = ("melee", "key", "magic", "faith", "charm", "cunning")
DRAWS: Final = {"+1": 1, "+2": 2, "+3": 3}
OPTIONAL: Final = frozenset({"haste", "evade", "foresight", "upgrade", "treasure", *DRAWS})
"""The corner icons that wait for the player to use them."""

PENALTIES: Final = frozenset({"damage", "downgrade"})
REWARDS: Final = frozenset({"upgrade", "treasure", "foresight", "gift"})
ON_FACES: Final = frozenset({*BASIC, *OPTIONAL, *PENALTIES, "wild", "shield", "heart"})
MAY_NAME_BASICS: Final = frozenset({"upgrade", "downgrade"})
MUST_NAME_BASICS: Final = frozenset({"double", "seal"})


def kind_of(icon: Icon) -> str:
    return icon.partition(":")[0]


def basics_named(icon: Icon) -> list[Icon]:
    """The basic icons after the colon; none for a plain icon."""
    _, colon, named = icon.partition(":")
    return named.split("/") if colon else []


def damage_last(penalties: Iterable[Icon]) -> tuple[Icon, ...]:
    return tuple(sorted(penalties, key=lambda icon: icon == "damage"))
