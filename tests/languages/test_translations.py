"""One language is enough, and a translation is one file."""

import json
import shutil

import msgspec
import pytest
from typer.testing import CliRunner

from fusefuda.command import app
from fusefuda.engine import Text
from fusefuda.engine.packs import pack_hash
from fusefuda.library import (
    LibraryError,
    builtin_games,
    builtin_pack_file,
    entries_of,
    game_from_file,
    game_type,
    pack_file,
)
from fusefuda.notices.message import Message, push_json
from fusefuda.packs.extending import extended
from fusefuda_cli.language import choose_language
from fusefuda_protocol.languages import closest, in_language
from fusefuda_protocol.texts import Texts, common_entries, languages
from tests.cli.piped import Piped
from tests.support.portuguese import write_portuguese
from tests.support.server import Server

DUNGEON = game_type("dungeon-desu")
CLASSIC, AS_WRITTEN = (builtin_games(DUNGEON)[each] for each in ("classic", "as-written"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEFUDA_TRANSLATIONS", write_portuguese(tmp_path)["FUSEFUDA_TRANSLATIONS"])
    common_entries.cache_clear()
    yield tmp_path
    common_entries.cache_clear()


@pytest.fixture
def own_texts(tmp_path, monkeypatch):
    """The one file of texts of a game that is otherwise Dungeon Desu!."""
    (tmp_path / "texts").mkdir()
    shutil.copy(builtin_pack_file(DUNGEON), tmp_path)
    monkeypatch.setattr("fusefuda.packs.texts.builtin_pack_file", lambda _: tmp_path / "pack.toml")
    return tmp_path / "texts" / "game.toml"


def translation(*arguments):
    return CliRunner().invoke(app, ["translation", *map(str, arguments)])


@pytest.mark.parametrize("language", ["en", "ja", "fr", "pt-BR"])
def test_any_one_language_is_enough_for_a_game_and_old_clients_get_their_two(own_texts, language):
    own_texts.write_text(f'"game.name" = {{ {language} = "X" }}')
    served = pack_file(CLASSIC).texts
    assert served["game.name"] == {"en": "X", "ja": "X", language: "X"}
    assert Texts("de", served).say("game.name") == "X"


@pytest.mark.parametrize(
    "wrong", ["{}", '"X"', "{ en = 3 }", '{ french = "X" }', '{ jp = "X" }', "{ en = X }"]
)
def test_a_faulty_text_is_named_with_its_file_and_key(own_texts, wrong):
    own_texts.write_text(f'"game.name" = {wrong}\n')
    with pytest.raises(LibraryError, match=r"game\.toml: .*game\.name"):
        entries_of(CLASSIC)


def test_a_pack_in_a_third_language_keeps_it_and_its_hash_in_the_store(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(
        'format = 1\ngame = "dungeon-desu"\nid = "mine"\nextends = "classic"\nname.fr = "Le mien"'
    )
    game = game_from_file(file)
    assert entries_of(game)["option.pack.mine"] == dict.fromkeys(("en", "ja", "fr"), "Le mien")
    stored = msgspec.json.decode(msgspec.json.encode(game.pack), type=DUNGEON.pack_type)
    assert pack_hash(stored) == pack_hash(game.pack)


def test_a_pack_that_rewords_the_english_keeps_no_other_language_of_the_old_text():
    base = {"a": {"en": "Bomb", "ja": "爆弾"}, "b": {"en": "Axe", "ja": "斧"}}
    merged = extended(base, {"a": {"en": "Dud"}, "b": {"fr": "Hache"}})
    assert merged == {"a": {"en": "Dud"}, "b": {"en": "Axe", "ja": "斧", "fr": "Hache"}}


def test_a_text_in_two_languages_is_stored_as_it_always_was():
    assert msgspec.json.encode(Text("a", "")) == b'{"en":"a","ja":""}'


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("pt-BR", "pt"),
        ("ＰＴ_br.UTF-8", "pt"),
        ("zh", "zh-Hant"),
        ("pt-PT", "pt-PT"),
        ("C", None),
        ("", None),
    ],
)
def test_a_language_falls_to_the_closest(typed, found):
    assert closest(typed, ["en", "pt-PT", "pt", "zh-Hant"]) == found
    assert in_language({"fr": "un", "en": "one"}, typed) == "one"


def test_one_file_brings_a_language_to_the_flag_the_locale_and_notices(folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "pt_BR.UTF-8")
    assert [choose_language(each) for each in (None, "PT", "português", "japanese")] == [
        "pt",
        "pt",
        "pt",
        "ja",
    ]
    message = Message("turn", "g", {"en": "Cups", "pt": "Copos"}, "p1", "A", ("B", "C"))
    assert json.loads(push_json(message, "pt-BR"))["body"] == "Copos, com B · C"
    assert Texts("pt").say("choice.ready") == "Ready"


def test_a_faulty_translation_is_reported_and_left_out(folder, caplog):
    (folder / "fr.toml").write_text('"web.settings" = 3')
    assert list(languages()) == ["en", "ja", "pt"]
    assert "fr.toml: web.settings: it must be a text" in caplog.text


def test_a_pack_that_changes_a_text_never_shows_the_translation_of_the_old_one(folder):
    file = folder / "dungeon-desu.pt.toml"
    file.write_text('"card.bomb" = "Bomba"\n"rules.09.body" = "Muitas"\n')
    assert [entries_of(game)["card.bomb"]["pt"] for game in (CLASSIC, AS_WRITTEN)] == ["Bomba", "Bomba"]
    assert [entries_of(game)["rules.09.body"].get("pt") for game in (CLASSIC, AS_WRITTEN)] == ["Muitas", None]
    file.write_text('"as-written:rules.09.body" = "Nenhuma"')
    assert [entries_of(game)["rules.09.body"].get("pt") for game in (CLASSIC, AS_WRITTEN)] == [
        None,
        "Nenhuma",
    ]


@pytest.mark.parametrize("name", ["fr.toml", "dungeon-desu.fr.toml", "maidens-quest.fr.toml"])
def test_the_file_to_start_from_lacks_nothing_once_its_lines_are_in_use(tmp_path, name):
    file = tmp_path / name
    assert translation("start", file).exit_code == 0
    assert " lacks 0 " not in translation("check", file).output
    file.write_text(file.read_text("utf-8").replace('\n# "', '\n"'), "utf-8")
    assert "Nothing was written" in translation("start", file).output
    checked = translation("check", file)
    assert checked.exit_code == 0 and " lacks 0 " in checked.output


def test_the_check_names_what_is_lacking_and_each_wrong_key_and_placeholder(tmp_path):
    file = tmp_path / "fr.toml"
    file.write_text('web.setings = "R"\n"event.joined" = "{nom} arrive."\n"event.left" = "Parti."')
    checked = translation("check", file)
    assert checked.exit_code == 1
    for said in (
        '# "choice.ready" = "Ready"',
        "fr.toml: web.setings: there is no such key; did you mean 'web.settings'?",
        "fr.toml: event.joined: there is no placeholder {nom}; this text has {name}",
        "fr.toml: event.left: it leaves out {name}",
    ):
        assert said in checked.output


async def test_the_terminal_offers_the_language_and_speaks_it(tmp_path):
    env = write_portuguese(tmp_path)
    with Server(env=env) as server:
        async with Piped(tmp_path, "--server", server.url, "--plain", **env) as client:
            await client.choose("Language")
            await client.choose("Português")
            await client.choose("Sair")
            assert await client.finish() == 0
    assert "Jogo dos copos" in client.output and "Dungeon Desu!" in client.output
