"""The tables of a pack. A face is a string of icons, separated by spaces."""

from typing import Annotated, Literal, get_args
from unicodedata import normalize

from msgspec import Meta, field
from msgspec.structs import force_setattr

from fusefuda.engine import Pack, PackPart, Text

CardId = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Icons = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, le=40)]
Feat = Literal["overcome", "fine", "treasures", "gifts", "hearts", "escaped", "captor_defeated"]
Section = Literal[
    "maidens",
    "captors",
    "health",
    "heirlooms",
    "dresses",
    "items",
    "obstacles",
    "saviours",
    "treasures",
    "gifts",
]


class Card(PackPart, frozen=True, kw_only=True):
    name: Text

    def __post_init__(self) -> None:
        """Icons may be typed in full width or in capitals, with any spacing."""
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if isinstance(value, str):
                force_setattr(self, name, _plain(value))
            elif name == "sets":
                force_setattr(self, name, tuple(map(_plain, value)))


def _plain(icons: str) -> str:
    return " ".join(normalize("NFKC", icons).lower().split())


class Maiden(Card, frozen=True, kw_only=True):
    """She wears one of `dresses`, picked at random, or any dress if she names none."""

    blurb: Text
    front: Icons = ""
    ability: Icons = ""
    health: tuple[CardId, ...]
    heirloom: CardId
    items: Count
    dresses: tuple[CardId, ...] = ()


class Captor(Card, frozen=True, kw_only=True):
    """`obstacles` says how many it brings of each level, from 0 to 4."""

    blurb: Text
    need: Icons
    fail: Icons
    unresolved: Icons = ""
    ability: Icons = ""
    obstacles: tuple[Count, Count, Count, Count, Count]
    treasures: Count
    saviours: Count


class Item(Card, frozen=True, kw_only=True):
    """A card of four faces. Its bottom is one of `hazard`, `broken` and `exit`."""

    fine: Icons
    normal: Icons
    damaged: Icons = ""
    hazard: Icons | None = None
    broken: Icons | None = None
    exit: Icons | None = None
    sets: tuple[Icons, ...] = ()
    fail: Icons = ""


class Obstacle(Card, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=0, le=4)]
    need: Icons
    fail: Icons
    reward: Icons = ""
    unresolved: Icons = ""
    resolved: Icons = ""


class Saviour(Card, frozen=True, kw_only=True):
    lower: Icons
    upper: Icons


class Unlock(PackPart, frozen=True, kw_only=True):
    feat: Feat
    count: Annotated[int, Meta(ge=1, le=99)] = 1


class Treasure(Card, frozen=True, kw_only=True):
    closed: Icons = ""
    open: Icons
    unlock: Unlock | None = None


class Gift(Card, frozen=True, kw_only=True):
    front: Icons


AnyCard = Maiden | Captor | Item | Obstacle | Saviour | Treasure | Gift


class Rules(PackPart, frozen=True, kw_only=True):
    """A room stores its pack, so each default is the rule of the packs that had no such setting."""

    new_face_at_once: bool = False
    """A card that turns counts as its new face at once, and not from the next encounter on."""
    gifts_need_help: bool = False
    """Co-op: a fight that the caller could have won alone brings no gift."""
    icons_are_optional: bool = True
    downgrade_becomes_damage: bool = True
    rest_waits: bool = True
    """Rest, met in a search for hearts, waits for the end of the encounter."""
    top_floor_limit: bool = True


_UNSET_RULES = Rules()


class Sections(Pack, frozen=True, kw_only=True):
    maidens: dict[CardId, Maiden]
    captors: dict[CardId, Captor]
    health: dict[CardId, Item]
    heirlooms: dict[CardId, Item]
    dresses: dict[CardId, Item]
    items: dict[CardId, Item]
    obstacles: dict[CardId, Obstacle]
    saviours: dict[CardId, Saviour] = field(default_factory=dict)
    treasures: dict[CardId, Treasure] = field(default_factory=dict)
    gifts: dict[CardId, Gift] = field(default_factory=dict)
    # Not a factory, so that a pack without the table is encoded without it, and keeps its hash.
    rules: Rules = _UNSET_RULES

    def pictured_ids(self) -> list[str]:
        return [card for _, card, _ in self.every_card()]

    def every_card(self) -> list[tuple[Section, str, AnyCard]]:
        """Each card's section, id and table."""
        return [
            (section, card, table)
            for section in get_args(Section)
            for card, table in getattr(self, section).items()
        ]
