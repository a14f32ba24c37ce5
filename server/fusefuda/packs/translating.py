"""What a translation lacks or has wrong, and a file to start one from."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fusefuda.engine import AnyGame
from fusefuda.packs.diagnosis import MAX_MISTAKES, nearest
from fusefuda.packs.texts import languages_written, sources_of
from fusefuda_protocol.languages import Language, widening
from fusefuda_protocol.texts import PLACEHOLDER, written_entries


@dataclass(frozen=True)
class Source:
    """A text to translate. `text` is its English, if it has any."""

    text: str
    languages: frozenset[Language]


def client_sources() -> dict[str, Source]:
    entries = sorted(written_entries().items(), key=lambda each: not each[0].startswith("language."))
    return {key: Source(entry["en"], frozenset(entry)) for key, entry in entries}


def game_sources(games: list[AnyGame]) -> dict[str, Source]:
    """`games` is one game with each of its packs."""
    written = languages_written(type(games[0]))
    # A pack's texts do not show which of `en` and `ja` was filled in, so they go by the game's name.
    usual = written.get("game.name", set()) & {"en", "ja"}
    return {
        key: Source(text.en, frozenset(written.get(key, usual) | set(text.others)))
        for game in games
        for key, text in sources_of(game).items()
    }


def lacking(sources: Mapping[str, Source], language: Language, lines: Mapping[str, str]) -> list[str]:
    return [
        key
        for key, source in sources.items()
        if key not in lines and source.text and source.languages.isdisjoint(widening(language))
    ]


def faults(sources: Mapping[str, Source], lines: Mapping[str, str]) -> Iterator[str]:
    for count, key in enumerate(key for key in lines if key not in sources):
        close = count < MAX_MISTAKES // 10 and nearest(key, list(sources))
        yield f"{key:.80}: there is no such key" + (f"; did you mean {close!r}?" if close else "")
    for key, line in lines.items():
        if key in sources:
            wanted, given = _placeholders(sources[key].text), _placeholders(line)
            if unknown := given - wanted:
                known = ", ".join(sorted(wanted)) or "none"
                yield f"{key}: there is no placeholder {', '.join(sorted(unknown))}; this text has {known}"
            elif missing := wanted - given:
                yield f"{key}: it leaves out {', '.join(sorted(missing))}"


def line_to_translate(key: str, source: Source) -> str:
    quoted = (json.dumps(each, ensure_ascii=False) for each in (key, source.text))
    return "# " + " = ".join(quoted)


def _placeholders(text: str) -> set[str]:
    return {found[0] for found in PLACEHOLDER.finditer(text)}
