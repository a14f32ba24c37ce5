"""A game's part of the catalogue: its files of texts, its pack's texts, and their translations."""

from functools import cache
from pathlib import Path
from typing import Any

from fusefuda.engine import AnyGame, Pack, Text
from fusefuda.packs.files import LibraryError, builtin_pack_file, pack_files_in, read_pack_file
from fusefuda.packs.reader import PackError, typed_table
from fusefuda_protocol.languages import Language
from fusefuda_protocol.translations import TextFileError, read_text_table, translations


def texts_of(game: AnyGame) -> dict[str, Text]:
    """The game's own texts, then its pack's, in every language that they have."""
    rules, pack = type(game), game.pack
    own = _own_texts(rules)
    texts: dict[str, Text] = own | pack.texts()
    if translated := translations(translations_folder(rules), game.id):
        usual = _translatable(own, _default_pack(rules))
        for key, source in _translatable(own, pack).items():
            name = _name_in_translation(key, source, pack, usual)
            for language, lines in translated.items():
                if name in lines:
                    texts[key] = _with(texts.get(key, source), language, lines[name])
    return texts


def entries_of(game: AnyGame) -> dict[str, dict[str, str]]:
    """`texts_of`, as clients get it."""
    return {key: text.by_language() for key, text in texts_of(game).items()}


def translations_folder(rules: type[AnyGame]) -> Path:
    return builtin_pack_file(rules).with_name("translations")


def sources_of(game: AnyGame) -> dict[str, Text]:
    """What there is to translate for the game with this pack, under the keys that a translation uses."""
    own = _own_texts(type(game))
    usual = _translatable(own, _default_pack(type(game)))
    sources = _translatable(own, game.pack).items()
    return {_name_in_translation(key, text, game.pack, usual): text for key, text in sources}


def languages_written(rules: type[AnyGame]) -> dict[str, set[Language]]:
    """For each key in the game's files, the languages that its author gave, without those filled in."""
    return {key: set(entry) for _, table in _tables(rules) for key, entry in table.items()}


def file_of_text(rules: type[AnyGame], key: str) -> Path:
    """The last file that has the key, or else the default pack's."""
    return next((file for file, table in reversed(_tables(rules)) if key in table), builtin_pack_file(rules))


def _tables(rules: type[AnyGame]) -> list[tuple[Path, dict[str, Any]]]:
    try:
        files = pack_files_in(builtin_pack_file(rules).with_name("texts"))
        return [(file, read_text_table(file)) for file in files]
    except TextFileError as error:
        raise LibraryError(str(error)) from None


def _own_texts(rules: type[AnyGame]) -> dict[str, Text]:
    texts: dict[str, Text] = {}
    for file, table in _tables(rules):
        try:
            texts |= typed_table(table, dict[str, Text])
        except PackError as error:
            causes = (f"{mistake.place}: {mistake.cause}" for mistake in error.mistakes)
            form = 'a text is written "its.key" = { en = "…" }'
            raise LibraryError(str(TextFileError(file, *causes, form))) from None
    return texts


@cache
def _default_pack(rules: type[AnyGame]) -> Pack:
    return read_pack_file(builtin_pack_file(rules), {rules.id: rules})


def _translatable(own: dict[str, Text], pack: Pack) -> dict[str, Text]:
    return {f"option.pack.{pack.id}": pack.name} | own | pack.texts()


def _name_in_translation(key: str, text: Text, pack: Pack, usual: dict[str, Text]) -> str:
    """A pack that changes a card must not show the translation of the card that it replaced."""
    return key if key in usual and usual[key].en == text.en else f"{pack.id}:{key}"


def _with(text: Text, language: Language, line: str) -> Text:
    if language == "en":
        # What was filled in from a third language follows the English, which more people read.
        return Text(line, line if text.ja in text.others.values() else text.ja, text.others)
    others = text.by_language() | {language: line}
    return Text(others.pop("en"), others.pop("ja"), others)
