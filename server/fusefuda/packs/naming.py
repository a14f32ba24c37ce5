"""Keeps the packs of one menu apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from fusefuda_protocol.bodies import PackFacts


def named_apart(packs: Sequence[PackFacts]) -> list[PackFacts]:
    """A name that two packs share gains each one's id."""
    uses = Counter((language, _folded(name)) for pack in packs for language, name in pack.name.items())
    return [
        replace(
            pack,
            name={
                language: f"{name} ({pack.id})" if uses[language, _folded(name)] > 1 else name
                for language, name in pack.name.items()
            },
        )
        for pack in packs
    ]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
