"""Language tags, such as `pt` and `pt-BR`, and which language stands in for which."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Final

Language = str

TAG_PATTERN: Final = r"^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?\Z"

# The codes of countries that people often write for their languages.
_MISTAKEN: Final = {"cn": "zh", "cz": "cs", "dk": "da", "gr": "el", "jp": "ja", "ua": "uk"}


def tag_of(typed: str) -> Language | None:
    """The usual spelling of a tag or a locale: `PT_br.UTF-8` gives `pt-BR`."""
    plain = unicodedata.normalize("NFKC", typed[:40]).strip().lower()
    first, *rest = re.split("[-_]", re.split("[.@]", plain)[0])
    parts = [
        _MISTAKEN.get(first, first),
        *(part.title() if len(part) == 4 else part.upper() for part in rest),
    ]
    tag = "-".join(parts)
    return tag if re.match(TAG_PATTERN, tag) else None


def widening(language: Language) -> Iterator[Language]:
    """`pt-BR`, and then `pt`."""
    while language:
        yield language
        language = language.rpartition("-")[0]


def closest(typed: str, known: Collection[Language]) -> Language | None:
    """That language, or a wider form of it, or else another region's."""
    tag = tag_of(typed) or tag_of(re.split("[-_]", typed)[0]) or ""
    wider = list(widening(tag))
    kin = [each for each in known if each.partition("-")[0] in wider]
    return next((each for each in (*wider, *kin) if each in known), None)


def in_language(entry: Mapping[str, str], language: Language, otherwise: str = "") -> str:
    """The text in the closest language, or else in English, or else in whichever it has."""
    if language in entry:
        return entry[language]
    return entry.get(closest(language, entry) or "en", next(iter(entry.values()), otherwise))
