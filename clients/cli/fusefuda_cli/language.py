"""The language and the characters that this terminal can show."""

import os
import sys

from fusefuda_cli.words import Words, folded
from fusefuda_protocol.languages import closest, tag_of
from fusefuda_protocol.texts import Language, languages


def can_print(sample: str) -> bool:
    try:
        sample.encode(sys.stdout.encoding or "ascii")
    except (UnicodeError, LookupError):
        return False
    return True


def choose_language(asked: str | None, remembered: Language | None = None) -> Language:
    """The language asked for, else the remembered one or the locale's, if the terminal can show it."""
    known = languages()
    if asked is not None:
        named = (tag for tag, name in known.items() if folded(name) == folded(asked))
        # A name in English, such as "japanese", often begins with its tag.
        by_start = None if tag_of(asked) else closest(folded(asked)[:2], known)
        if language := closest(asked, known) or next(named, by_start):
            return language
        raise Words().mistake("one_of", flag="--lang", typed=asked, known=list(known))
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    language = closest(remembered or locale, known)
    return language if language and can_print(known[language]) else "en"
