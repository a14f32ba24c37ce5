"""The language and the characters that this terminal can show."""

import os
import sys

from fusefuda_cli.words import Words, folded
from fusefuda_protocol.texts import Language


def can_print(sample: str) -> bool:
    try:
        sample.encode(sys.stdout.encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True


def choose_language(asked: str | None, remembered: Language | None = None) -> Language:
    """The language asked for, else the remembered one or the locale's, if the terminal can show it."""
    if asked is not None:
        if folded(asked)[:2] not in ("en", "ja", "jp"):
            raise Words().mistake("one_of", flag="--lang", typed=asked, known=["en", "ja"])
        return "en" if folded(asked).startswith("en") else "ja"
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "ja" if (remembered or locale).lower().startswith("ja") and can_print("あ") else "en"
