"""A pack that extends another holds only what differs."""

import pytest

from fusefuda.library import Library, LibraryError, builtin_game, game_from_file, game_type

CLASSIC = builtin_game(game_type("dungeon-desu")).pack


@pytest.fixture
def write(tmp_path):
    def write(pack_id, base, rest=""):
        file = tmp_path / f"{pack_id}.toml"
        head = f'format = 1\ngame = "dungeon-desu"\nid = "{pack_id}"\nname = {{ en = "N", ja = "N" }}\n'
        file.write_text(f"{head}extends = {base}\n{rest}")
        return file

    return write


def test_tables_merge_key_by_key_down_a_chain_and_keep_their_order(write):
    write("tough", '"classic"', "[units.hero]\nhp = 200\nskills = []")
    pack = game_from_file(write("tougher", '"tough"', "[units.hero]\natk = 99")).pack
    hero = pack.units["hero"]
    assert (hero.hp, hero.atk, hero.skills, hero.name) == (200, 99, (), CLASSIC.units["hero"].name)
    assert (list(pack.units), pack.cards, pack.name.en) == (list(CLASSIC.units), CLASSIC.cards, "N")


def test_without_takes_a_key_out_of_the_base(write):
    pack = game_from_file(write("less", '"classic"', 'without = ["rules.starting_hand.pitfall"]')).pack
    assert set(CLASSIC.rules.starting_hand) - set(pack.rules.starting_hand) == {"pitfall"}


@pytest.mark.parametrize(
    ("base", "rest", "said"),
    [
        ('"clasic"', "", "mine.toml:5: extends: no pack 'clasic' is built in or in this folder.*'classic'"),
        ('["classic"]', "", "mine.toml:5: extends: it must be the id of one pack"),
        ('"mine"', "", "in a circle: mine.toml → mine.toml"),
        ('"other"', "", "in a circle: mine.toml → other.toml → mine.toml"),
        ('"classic"', 'without = ["units.heor"]', "mine.toml:6: without: the base has no .*'hero'"),
        ('"classic"', 'without = "units"', "without: it must be a list"),
        ('"classic"', "[units.hero]\nhpp = 1", "mine.toml:7: units.hero.hpp: .*'hp'"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(write, base, rest, said):
    write("other", '"mine"')
    with pytest.raises(LibraryError, match=said):
        game_from_file(write("mine", base, rest))


def test_an_operators_pack_keeps_an_id_that_a_built_in_one_has_too(write, tmp_path):
    write("as-written", '"classic"')
    library = Library.installed(tmp_path)
    assert library.by_hash(library.offered["dungeon-desu"]["as-written"]).pack.name.en == "N"


def test_a_mistake_in_a_base_is_told_once_and_of_its_own_file(write, tmp_path):
    write("base", '"classic"', "[units.hero]\nhpp = 1")
    write("heir", '"base"')
    with pytest.raises(LibraryError) as raised:
        Library.installed(tmp_path)
    (line,) = str(raised.value).splitlines()
    assert "base.toml:7" in line
