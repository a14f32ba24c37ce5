import tomllib
from pathlib import Path

import pytest

from fusefuda.conformance import Fault, check_lessons
from fusefuda.engine import replace
from fusefuda.lessons import files, lesson_files, read_lesson, rehearse, usable_lessons
from fusefuda.library import LibraryError, builtin_game, game_type, installed_games, texts_of
from fusefuda.packs.reader import typed_table
from tests.support.example_game import SHELL

DUNGEON = builtin_game(game_type("dungeon-desu"))
HEROES = usable_lessons(DUNGEON)["heroes"]


@pytest.mark.parametrize("game_id", installed_games())
def test_the_harness_plays_every_lesson_and_each_caption_is_short(game_id):
    game = builtin_game(game_type(game_id))
    assert check_lessons(game) == [file.stem for file in lesson_files(game)]
    for key, text in texts_of(game).items():
        if key.startswith("lesson."):
            assert (len(text.en) <= 130, len(text.ja) <= 65) == (True, True), key


def test_the_harness_notices_a_rule_change_that_makes_a_caption_untrue():
    class Silent(type(DUNGEON)):
        def apply(self, *arguments):
            step = super().apply(*arguments)
            return replace(step, events=[each for each in step.events if each.data["kind"] != "damaged"])

    with pytest.raises(Fault, match=r"heroes.toml:\d+: steps\[4\].expect: nothing like"):
        check_lessons(Silent(DUNGEON.pack))


def test_a_variant_does_not_inherit_its_parents_lessons():
    class Variant(type(DUNGEON)):
        id = "variant"

    assert usable_lessons(Variant(DUNGEON.pack)) == {}


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("seed =", "sead =", "sead"),
        ("format = 1", "format = 2", "format"),
        ('game = "dungeon-desu"\n', 'game = "chess"\n', "game: it must be 'dungeon-desu'"),
        ('id = "gold"', 'id = "silver"', r"steps\[1\].id: the game's texts lack 'lesson.heroes.silver'"),
        ('id = "gold"', 'id = "title"', "choose another id"),
        ('to = "d5"', 'to = "h7"', r"steps\[1\].do: the rules do not offer"),
        ('{ seat = "p2", do = { kind = "ready"', '{ seat = "p1", do = { kind = "ready"', "p1 is not asked"),
        ('then = [{ seat = "p2"', 'then = [{ seat = "p1"', "must be a step"),
        ("sheets = 4,", "sheets = 5,", "options: "),
        ("wins = true", 'seat = "p3"', "seat: there is no seat 'p3'"),
        ('"entrance": "b2"', '"entrance": 2', "drafts.p2: "),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(tmp_path, right, wrong, complaint):
    file = tmp_path / "heroes.toml"
    file.write_text(HEROES.file.read_text().replace(right, wrong, 1))
    with pytest.raises(LibraryError, match=f"heroes.toml.*{complaint}"):
        rehearse(DUNGEON, read_lesson(DUNGEON, file))


def test_a_faulty_lesson_is_left_out_and_a_file_from_windows_is_read(tmp_path, monkeypatch):
    good, bad = tmp_path / "heroes.toml", tmp_path / "master.toml"
    good.write_text(HEROES.file.read_text(), "utf-8-sig", newline="\r\n")
    bad.write_text("not TOML")
    monkeypatch.setattr(files, "lesson_files", lambda game: [good, bad])
    assert [each.script for each in usable_lessons(type(DUNGEON)(DUNGEON.pack)).values()] == [HEROES.script]


def test_the_manuals_example_is_a_lesson_of_the_example_plug_in():
    manual = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text()
    script = typed_table(tomllib.loads(manual.split("```toml")[1].split("```")[0]), files.Script)
    assert rehearse(SHELL, files.Lesson(Path("first.toml"), script)).captions == ["lesson.first.lift"]
