"""The files that a player names: drafts, replays and a saved key."""

import errno
import os
from functools import partial
from pathlib import Path

from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from fusefuda_protocol.club import read_join_link
from fusefuda_protocol.redaction import typed_without_credentials


def named_path(typed: str) -> Path:
    """A file dragged onto a terminal often arrives in quotes."""
    path = Path(typed.strip().strip("'\""))
    try:
        return path.expanduser()
    except RuntimeError:
        return path


def read_file(typed: str, limit: int, words: Words) -> bytes:
    try:
        with named_path(typed).open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise _cannot_open(typed, error, words) from None
    if len(content) > limit:
        raise words.mistake("file_size", file=typed, limit=limit)
    return content


def write_new_file(typed: str, content: bytes, words: Words, secret: bool = False) -> Path:
    """Never overwrites. Only its owner can read a `secret` file."""
    path = named_path(typed)
    try:
        with open(path, "xb", opener=partial(os.open, mode=0o600 if secret else 0o666)) as file:
            file.write(content)
    except FileExistsError:
        raise words.mistake("file_exists", file=typed) from None
    except (OSError, ValueError) as error:
        raise _cannot_open(typed, error, words) from None
    return path.resolve()


def is_file(typed: str) -> bool:
    try:
        return named_path(typed).is_file()
    except OSError:
        return False


def _cannot_open(typed: str, error: Exception, words: Words) -> Refused:
    if "://" in typed or read_join_link(typed):
        typed = typed_without_credentials(typed)
    return words.mistake("file", file=typed, variant=errno.errorcode.get(getattr(error, "errno", 0)))
