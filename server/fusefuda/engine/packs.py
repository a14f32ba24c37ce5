"""What every content pack has. A game's own pack type adds its cards and numbers."""

import hashlib
from collections.abc import Iterator
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

PACK_FORMAT: Final = 1
# An empty text is a text: it makes no line in the log.
_UNWRITTEN: Final = "\0"

_PictureUrl = Annotated[str, Meta(pattern=r"^data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/=]+$")]


class PackPart(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of every table in a pack, so that a misspelt key is a mistake and not a silent default."""


class Text(PackPart, frozen=True):
    """A text in one language or more. `others` holds those besides `en` and `ja`, by their tags.

    Old clients and plug-ins read `en` and `ja`, so one that is not given is filled from the rest.
    """

    en: str = _UNWRITTEN
    ja: str = _UNWRITTEN
    others: dict[str, str] = {}

    def __post_init__(self) -> None:
        written = [text for text in self.by_language().values() if text != _UNWRITTEN]
        if not written:
            raise ValueError('it needs a text in one language at least, such as { en = "…" }')
        for language in ("en", "ja"):
            if getattr(self, language) == _UNWRITTEN:
                force_setattr(self, language, written[0])

    def __hash__(self) -> int:
        return hash((self.en, self.ja))

    def by_language(self) -> dict[str, str]:
        return {"en": self.en, "ja": self.ja, **self.others}


class Mistake(Struct, frozen=True):
    """`place` is a dotted path such as `monsters.slime.hp`."""

    place: str
    cause: str


class Pack(PackPart, frozen=True, kw_only=True):
    format: int
    game: str
    id: Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")]
    name: Text
    picture_urls: dict[str, _PictureUrl] = msgspec.field(default_factory=dict)
    """What the file's `pictures` name. Left out when empty, so a pack without any keeps its hash."""

    def pictured_ids(self) -> list[str] | None:
        """The names that `pictures` may have. None allows any."""
        return None

    def mistakes(self) -> Iterator[Mistake]:
        """What the types cannot say: names that lead nowhere, numbers that make no game."""
        yield from ()

    def texts(self) -> dict[str, Text]:
        """The catalogue entries that this pack brings, such as `card.potion`."""
        return {}


def pack_hash(pack: Pack) -> str:
    """Names a pack by its content, whatever its file's spacing and line ends."""
    return hashlib.sha256(msgspec.json.encode(pack)).hexdigest()
