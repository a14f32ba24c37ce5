"""What every content pack has. A game's own pack type adds its cards and numbers."""

import hashlib
from collections.abc import Iterator
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

PACK_FORMAT: Final = 1


class PackPart(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every table in a pack, so that a misspelt key is a mistake and not a silent default."""


class Text(PackPart, frozen=True):
    en: str
    ja: str


class Mistake(Struct, frozen=True):
    """`place` is a dotted path such as `monsters.slime.hp`."""

    place: str
    cause: str


class Pack(PackPart, frozen=True, kw_only=True):
    format: int
    game: str
    id: Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")]
    name: Text

    def mistakes(self) -> Iterator[Mistake]:
        """What the types cannot say: names that lead nowhere, numbers that make no game."""
        yield from ()

    def texts(self) -> dict[str, Text]:
        """The catalogue entries that this pack brings, such as `card.potion`."""
        return {}


def pack_hash(pack: Pack) -> str:
    """Names a pack by its content, whatever its file's spacing and line ends."""
    return hashlib.sha256(msgspec.json.encode(pack)).hexdigest()
