"""Facts into sentences, in the player's language. The rules are in docs/texts.md."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from fusefuda_protocol.languages import Language as Language
from fusefuda_protocol.languages import closest, in_language
from fusefuda_protocol.translations import translations

Entries = Mapping[str, Mapping[str, str]]

PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.]+))?\}")


@cache
def written_entries() -> Entries:
    """The common catalogue without its translations."""
    entries: dict[str, Mapping[str, str]] = {}
    for file in (resources.files("fusefuda_protocol") / "catalogue").iterdir():
        if file.name.endswith(".json"):
            entries |= json.loads(file.read_bytes())
    return entries


@cache
def common_entries() -> Entries:
    entries = {key: dict(entry) for key, entry in written_entries().items()}
    for language, lines in translations(Path(__file__).with_name("catalogue")).items():
        entries["language.name"].setdefault(language, language)
        for key, line in lines.items():
            if key in entries:
                entries[key][language] = line
    return entries


def languages() -> Mapping[Language, str]:
    """The clients' languages, each with its own name for itself."""
    return common_entries()["language.name"]


def language_named(typed: str) -> Language:
    """The closest of the clients' languages to a tag such as `ja-JP`. Raises ValueError."""
    if language := closest(typed, languages()):
        return language
    raise ValueError(f"It must be {' or '.join(languages())}.")


class Texts:
    """The common catalogue under a game's own. Keep `names` (seat to player's name) up to date."""

    def __init__(self, language: Language = "en", game_entries: Entries | None = None) -> None:
        self.language = language
        self.names: Mapping[str, str] = {}
        self._entries = {**common_entries(), **(game_entries or {})}

    def has(self, key: str) -> bool:
        return key in self._entries

    def keys(self, prefix: str) -> list[str]:
        return sorted(key for key in self._entries if key.startswith(prefix))

    def say(self, key: str, facts: Mapping[str, Any] | None = None, fallback: str | None = None) -> str:
        """The text of `key`, filled in. An unknown key gives `fallback`, or else the key."""
        known = facts or {}
        if isinstance(shown := known.get("shown"), Mapping):
            known = {**known, **shown}
        entry = self._entries.get(f"{key}.{_raw(known.get('variant'))}") or self._entries.get(key)
        if entry is None:
            return key if fallback is None else fallback
        template = in_language(entry, self.language, key)
        return PLACEHOLDER.sub(lambda found: self._fact(known.get(found[1]), found[2]), template)

    def sentences(self, sentences: Iterable[str]) -> str:
        return self.say("language.between_sentences").join(sentences)

    def event(self, event: Mapping[str, Any]) -> str:
        return self.say(f"event.{event['kind']}", event, event["kind"])

    def prompt(self, prompt: Mapping[str, Any]) -> str:
        return self.say(f"prompt.{prompt['key']}", prompt.get("about"), prompt["key"])

    def choice(self, choice: Mapping[str, Any]) -> str:
        do = choice["do"]
        return self.say(
            f"choice.{do['kind']}", do | choice.get("about", {}), " ".join(map(_raw, do.values()))
        )

    def pick(self, field: str) -> str:
        return self.say(f"pick.{field}", None, field)

    def value(self, field: str, value: Any) -> str:
        plain = _raw(value)
        if field in ("card", "cards"):
            plain = self.say(f"card.{plain}", None, plain)
        return self.say(f"value.{field}", {"value": value}, plain)

    def error(self, code: str, message: str, facts: Mapping[str, Any] | None = None) -> str:
        """`message` is shown only in English, or if the refusal is of a kind that comes with no facts."""
        key, known = f"error.{code}", {**(facts or {}), "message": message}
        if "variant" in known and not self.has(f"{key}.{_raw(known['variant'])}"):
            return message if self.language == "en" else self.say("error.unexplained")
        return self.say(key, known, message)

    def _fact(self, fact: Any, group: str | None) -> str:
        if isinstance(fact, list | tuple):
            return self.say("language.between_items").join(self._fact(item, group) for item in fact)
        raw = _raw(fact)
        if group is None:
            return raw
        if group == "seat":
            return self.names.get(raw, raw)
        name, mark, number = raw.partition("#")
        entry = self._entries.get(f"{group}.{name}")
        return raw if entry is None else in_language(entry, self.language) + (f" {number}" if mark else "")


def _raw(fact: Any) -> str:
    return "" if fact is None else str(fact).lower() if isinstance(fact, bool) else str(fact)
