"""The catalogue as the terminal uses it, and the guard between other people's text and the terminal."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from fusefuda_protocol.api import Refused
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.redaction import without_credentials
from fusefuda_protocol.texts import Entries, Language, Texts

T = TypeVar("T")

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

ISOLATE, END_ISOLATE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = ("R", "AL", "AN")


class WordedRefusal(Refused):
    """A refusal with its text, for one that needs a game's texts and is shown where they are not at hand."""

    def __init__(self, refusal: Refused, text: str) -> None:
        super().__init__(refusal.code, refusal.message, refusal.facts)
        self.text = text


class Words(Texts):
    """`words("home.quit")` is the text of `cli.home.quit`."""

    def __init__(self, language: Language = "en", game_entries: Entries | None = None) -> None:
        safe = {
            key: {tongue: _CONTROLS.sub("", text) for tongue, text in entry.items()}
            for key, entry in (game_entries or {}).items()
        }
        super().__init__(language, safe)

    def __call__(self, key: str, /, **facts: Any) -> str:
        if "server" in facts:
            facts["server"] = without_credentials(facts["server"])
        return self.say(f"cli.{key}", facts)

    def name(self, group: str, id: Any) -> str:
        """The name of a card, unit or the like. `slime#2` is the second slime."""
        return self._fact(id, group)

    def place(self, key: str) -> int:
        """Where its author wrote a text, for lists whose order means something. Unknown keys come last."""
        return list(self._entries).index(key) if key in self._entries else len(self._entries)

    def listing(self, items: Iterable[str]) -> str:
        return self._fact(list(items), None)

    def line(self, group: str, facts: Mapping[str, Any], viewer: str | None) -> str:
        """The text `<group>.<kind>`, or its `.you` form if it is about the viewer. Empty if unknown."""
        key = f"{group}.{facts.get('kind')}"
        if self.has(varied := f"{key}.{facts.get('variant')}"):
            key = varied
        own = viewer is not None and facts.get("seat") == viewer and self.has(f"{key}.you")
        return self.say(f"{key}.you" if own else key, facts, "")

    def refusal(self, refusal: Refused) -> str:
        if isinstance(refusal, WordedRefusal):
            return refusal.text
        if self.language == "en" and refusal.code in ("unreachable", "bad_server"):
            # The message adds the system's own account of the cause, which exists only in English.
            return plain_text(refusal.message)
        key = f"cli.error.{refusal.code}"
        facts = {**refusal.facts, "message": refusal.message}
        return plain_text(self.say(key, facts, self.error(refusal.code, refusal.message, refusal.facts)))

    def mistake(self, key: str, /, **facts: Any) -> Refused:
        """A refusal of the client's own, ready to raise."""
        return Refused("mistake", self(f"mistake.{key}", **facts))

    def _fact(self, fact: Any, group: str | None) -> str:
        text = super()._fact(fact, group)
        return text if isinstance(fact, list | tuple) else isolated(text)


def isolated(text: str) -> str:
    """Puts right-to-left text between marks that keep it from moving what stands beside it."""
    if text.isascii() or ISOLATE in text:
        return text
    reverses = any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text)
    return f"{ISOLATE}{text}{END_ISOLATE}" if reverses else text


def harmless(data: T) -> T:
    """A copy of a view or an event in which no string can drive a terminal or break a line."""
    if isinstance(data, str):
        return data if data.isprintable() else cast(T, plain_text(data))
    if isinstance(data, dict):
        return cast(T, {harmless(key): harmless(value) for key, value in data.items()})
    if isinstance(data, list):
        return cast(T, [harmless(item) for item in data])
    return data


def folded(typed: str) -> str:
    """What was typed, with full-width letters, case and stray blanks evened out."""
    return plain_text(unicodedata.normalize("NFKC", typed)).casefold()


def whole_number(typed: str) -> int | None:
    digits = folded(typed).removesuffix(".")
    return int(digits) if re.fullmatch("[0-9]{1,9}", digits) else None
