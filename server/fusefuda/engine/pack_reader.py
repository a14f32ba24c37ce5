"""From the bytes of a TOML file to a checked pack."""

import tomllib
from collections.abc import Mapping, Sequence

import msgspec

from fusefuda.engine.packs import Mistake, Pack


class PackError(Exception):
    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__("; ".join(f"{mistake.place}: {mistake.cause}" for mistake in mistakes))
        self.mistakes = mistakes


def read_pack(data: bytes, pack_types: Mapping[str, type[Pack]]) -> Pack:
    """Parse and check a pack of one of the games in `pack_types`. Raises PackError."""
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
        pack = msgspec.convert(table, pack_types[table["game"]])
    except ValueError as error:
        raise PackError([Mistake("file", str(error))]) from None
    if mistakes := list(pack.mistakes()):
        raise PackError(mistakes)
    return pack
