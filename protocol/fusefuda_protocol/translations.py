"""Reads translations: one TOML file for a language, with a line `"key" = "text"` for each text."""

import logging
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from fusefuda_protocol.languages import Language, tag_of
from fusefuda_protocol.plain_text import plain_text

FOLDER_VARIABLE: Final = "FUSEFUDA_TRANSLATIONS"
_MAX_BYTES: Final = 2**20
_CONTROLS: Final = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")

_log = logging.getLogger(__name__)


class TextFileError(Exception):
    """The message has a line for each fault, which names the file, and the key or the line."""

    def __init__(self, file: Path, *causes: str) -> None:
        super().__init__("\n".join(plain_text(f"{file}: {cause}") for cause in causes))


def read_text_table(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as opened:
            data = opened.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise TextFileError(file, "it is larger than 1 MiB, the limit for a file of texts")
        text = re.sub("\r\n?", "\n", data.decode().lstrip("\ufeff"))
        return tomllib.loads(text)
    except OSError as error:
        raise TextFileError(file, str(error.strerror)) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TextFileError(file, f"line {line} is not UTF-8; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        quoted = text.split("\n")[int(at[1]) - 1] if at else ""
        raise TextFileError(file, f"this is not TOML: {error!s:.200} {quoted:.60}") from None


def read_translation(file: Path) -> dict[str, str]:
    """Raises TextFileError."""
    try:
        texts = dict(_flattened(read_text_table(file), ""))
    except RecursionError:
        raise TextFileError(file, "a key in it has far too many parts") from None
    if causes := [f"{key:.80}: {cause}" for key, text in texts.items() if (cause := _fault_in(text))]:
        raise TextFileError(file, *causes[:100])
    return texts


def _flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    """A key means the same with or without its quotes."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _fault_in(text: object) -> str | None:
    if not isinstance(text, str):
        return "it must be a text in quotes"
    return "it has a control character" if _CONTROLS.search(text) else None


def subject_of(file: Path) -> tuple[str, Language]:
    """The game, if the name has one, and the language: `fr.toml` or `<game>.fr.toml`."""
    game, _, typed = file.stem.rpartition(".")
    if (language := tag_of(typed)) is None:
        raise TextFileError(file, "name it for its language, as in fr.toml, pt-BR.toml or <game>.fr.toml")
    return game.lower(), language


def translations(shipped: Path, game: str = "") -> dict[Language, dict[str, str]]:
    """Those in the folder `shipped`, under the user's own. A faulty file is reported and left out."""
    folders = [shipped]
    if own := os.environ.get(FOLDER_VARIABLE):
        folders.append(Path(own))
        if not game and not Path(own).is_dir():
            _log.warning("%s: there is no such folder as %s", FOLDER_VARIABLE, own)
    found: dict[Language, dict[str, str]] = {}
    for folder in folders:
        for file in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
            try:
                subject, language = subject_of(file)
                if game and not subject and folder == shipped:
                    raise TextFileError(file, f"a game's translation has its id: name it {game}.{file.name}")
                if subject == game:
                    found[language] = found.get(language, {}) | read_translation(file)
            except TextFileError as error:
                _log.warning("This translation is left out. %s", error)
    return found
