from typing import Annotated, Literal

import pytest
from msgspec import Meta

from fusefuda.engine import Mistake, Pack, PackPart, Text
from fusefuda.engine.packs import pack_hash
from fusefuda.packs.reader import MAX_PACK_BYTES, PackError, read_pack
from fusefuda.packs.toml import Lines


class Heal(PackPart, frozen=True, tag="heal", tag_field="effect"):
    amount: Annotated[int, Meta(ge=1, le=9)]


class Poison(PackPart, frozen=True, tag="poison", tag_field="effect"):
    turns: int = 1


class Card(PackPart, frozen=True):
    name: Text
    cost: int
    rarity: Literal["common", "rare"] = "common"
    effects: tuple[Heal | Poison, ...] = ()
    made_of: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    range: tuple[int, int] | None = None


class Toy(Pack, frozen=True):
    materials: tuple[str, ...]
    cards: dict[str, Card]

    def mistakes(self):
        for name, card in self.cards.items():
            for material in set(card.made_of) - set(self.materials):
                yield Mistake(f"cards.{name}.made_of", f"there is no material {material!r}")
            if card.cost < 2:
                yield Mistake(f"cards.{name}.cost", "it is too cheap")


SOUND = """format = 1
game = "toy"
id = "mine"
name = { en = "Mine", ja = "わたしのパック" }
materials = ["herb", "fang"]

[cards.potion]
name = { en = "Potion", ja = '''くすり
びん''' }
cost = 3
effects = [{ effect = "heal", amount = 2 }]
made_of = ["herb"]

[cards.dart]
name = { en = "Dart", ja = "ふきや" }
cost = 5
rarity = "rare"
range = [1, 3]
made_of = ["fang"]
[[cards.dart.effects]]
effect = "poison"
turns = 2
"""


def read(data):
    return read_pack(data.encode() if isinstance(data, str) else data, {"toy": Toy})


def mistakes(data):
    with pytest.raises(PackError) as caught:
        read(data)
    return [f"{mistake.place}: {mistake.cause}" for mistake in caught.value.mistakes]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("cost = 3", "cots = 3", "cards.potion.cots: there is no key 'cots' here; did you mean 'cost'?"),
        ("cost = 3", '"ＣＯＳＴ" = 3', "did you mean 'cost'?"),
        ("cost = 3", "cost = 3\nflavour = 1", "use one of: name, cost, rarity, effects, made_of, range"),
        ("cost = 3", "", "cards.potion.cost: it is missing; give a whole number"),
        ("cost = 3", "cost = 3.5", "it must be a whole number, not 3.5"),
        ("cost = 3", "cost = true", "it must be a whole number, not true"),
        ("cost = 3", "cost = 2020-01-01", "it must be a whole number, not 2020-01-01"),
        ("cost = 3", 'cost = "３"', "half-width digits, without quotes"),
        (
            "cost = 3",
            "cost = ３",
            "line 10, column 8: this is not TOML: Invalid value; write '3' in place of '３'",
        ),
        ("cost = 3", "cost　= 3", "write ' ' in place of '\\u3000'"),
        ("cost = 3", "cost = 3\ncost = 4", "line 11"),
        ("cost = 3", "cost = nan", "cards.potion.cost: this number is too large, or no number"),
        ("cost = 3", f"cost = {2**53}", "too large"),
        ("cost = 3", "cost = " + "9" * 5000, "too many digits"),
        ('"heal"', '"heel"', "cards.potion.effects[0].effect: 'heel' is unknown here; did you mean 'heal'?"),
        ('"heal"', '"explode"', "'explode' is unknown here; use one of: heal, poison"),
        ('effect = "heal"', 'efect = "heal"', "did you mean 'effect'?"),
        ('effect = "heal", ', "", "effects[0].effect: it is missing; use one of: heal, poison"),
        ("amount = 2", "amount = 10", "cards.potion.effects[0].amount: it must be at most 9, not 10"),
        ('"rare"', '"Rare"', "cards.dart.rarity: 'Rare' is unknown here; did you mean 'rare'?"),
        ("[1, 3]", "[1]", "cards.dart.range: its length must be 2, not 1"),
        ('["herb"]', '["herb", "herb", "herb"]', "its length must be at most 2, not 3"),
        ('["herb"]', '["moss"]', "cards.potion.made_of: there is no material 'moss'"),
        ('ja = "ふきや"', 'japanese = "ふきや"', "cards.dart.name.japanese: there is no key"),
        ('materials = ["herb", "fang"]', "", "materials: it is missing; give a list"),
        ("[cards.potion]", "[cards.__proto__]", "browsers cannot take this name"),
        ('"mine"', '"My Pack"', "id: 'My Pack' does not fit"),
        ('"mine"', '"Ｍｉｎｅ"', "did you mean 'mine'?"),
        ('"toy"', '"toys"', "game: there is no game 'toys'; did you mean 'toy'?"),
        ('game = "toy"', "", "game: it is missing"),
        (
            "format = 1",
            "format = 2\nnovelty = 1",
            "format: this pack has format 2 and needs a newer Fusefuda",
        ),
        ("format = 1", "format = 0", "there is no format 0"),
    ],
    ids=lambda value: value[:20],
)
def test_one_mistake_gets_one_message_with_its_place_and_cause(right, wrong, said):
    (message,) = mistakes(SOUND.replace(right, wrong))
    assert said in message


def test_mistakes_of_every_kind_are_named_in_one_go():
    text = (
        SOUND.replace('"heal"', '"explode"').replace("cost = 5", "cots = 5").replace('["fang"]', '["claw"]')
    )
    places = [message.partition(":")[0] for message in mistakes(text)]
    assert places == ["cards.potion.effects[0].effect", "cards.dart.cots", "cards.dart.made_of"]


def test_a_flood_of_mistakes_is_cut_short():
    assert len(mistakes(SOUND + "".join(f"key{number} = 1\n" for number in range(5000)))) == 100


@pytest.mark.parametrize(
    ("place", "line"),
    [
        ("id", 3),
        ("cards.potion.effects[0].amount", 11),
        ("cards.dart.effects[0].turns", 22),
        ("cards.dart.new", 14),
    ],
)
def test_a_place_is_traced_to_its_line(place, line):
    assert Lines(SOUND.replace("\n", "\r\n").encode()).of(place) == line


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_bom_and_line_ends_make_no_difference(encoding, line_end):
    assert pack_hash(read(SOUND.replace("\n", line_end).encode(encoding))) == pack_hash(read(SOUND))


def test_a_repeated_bom_still_opens():
    assert read("\ufeff\ufeff" + SOUND) == read(SOUND)


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("cp932", 4)])
def test_another_encoding_is_refused_at_its_first_bad_line(encoding, line):
    assert mistakes(SOUND.encode(encoding)) == [f"file: line {line} is not UTF-8; save it as UTF-8"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_bom_is_refused_too(encoding):
    (message,) = mistakes(SOUND.encode(encoding))
    assert message.endswith("save it as UTF-8")


def test_the_size_limit_is_exact():
    full = SOUND.encode().ljust(MAX_PACK_BYTES, b"\n")
    assert read(full) == read(SOUND)
    assert mistakes(full + b"\n") == ["file: it is larger than 1 MiB, the limit for a pack"]


@pytest.mark.parametrize(
    "deep",
    [
        "a = " + "[" * 20 + "]" * 20,
        "a = " + "[" * 100_000,
        "a = " + "{a = " * 100_000,
        "a." * 400_000 + "a = 1",
    ],
    ids=["lists", "endless lists", "endless tables", "endless key"],
)
def test_deep_nesting_is_refused(deep):
    assert "nested more than 16 levels" in mistakes(SOUND + deep)[0]
