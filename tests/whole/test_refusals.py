"""Every refusal reaches a player in the player's language, and in no parser's words."""

import ast
import re
from pathlib import Path
from typing import Annotated

import msgspec
import pytest

import fusefuda
from fusefuda.engine import Options, Refusal
from fusefuda.library import Library, pack_file
from fusefuda.rooms.rules.option_limits import check_values
from fusefuda.rooms.rules.options import resolve
from fusefuda_protocol.texts import Texts, common_entries

SERVER = Path(fusefuda.__file__).parent
LIBRARY = Library.installed()
ENGLISH = "The message, in English."
PASSED_ON = ("rooms/rules/options.py", "Refusal('bad_options', str(error)[:300])")
"""The one refusal that has only a message: a plug-in's plain ValueError."""


def entries_of(game):
    return pack_file(LIBRARY.default(game)).texts


def literal(node):
    return node.value if isinstance(node, ast.Constant) else None


def written(call):
    """The code and the facts of a call that makes a refusal. A fact that is worked out is None."""
    name, args = getattr(call.func, "id", ""), call.args
    if name == "too_many":
        return "rate_limited", {"variant": literal(args[1])} if args[1:] else {}
    if name == "_refusal":
        return "bad_draft", {"variant": literal(args[1])} | {each.arg: None for each in call.keywords}
    if name == "_past_limit":
        return "illegal_action", {"variant": literal(args[0])} | {each.arg: None for each in call.keywords}
    if name == "_not_allowed":
        return "not_allowed", {"variant": literal(args[0])} | {each.arg: None for each in call.keywords}
    if name not in ("Refusal", "BadOptions"):
        return None, {}
    code, facts = (literal(args[0]), args[2:]) if name == "Refusal" else ("bad_options", args[1:])
    if not facts:
        return code, {}
    if not isinstance(facts[0], ast.Dict) or None in facts[0].keys:
        return None, {}  # A helper, whose callers are checked.
    return code, dict(zip(map(literal, facts[0].keys), map(literal, facts[0].values), strict=True))


def refusals():
    for file in sorted(SERVER.rglob("*.py")):
        place = file.relative_to(SERVER)
        for call in (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)):
            code, facts = written(call)
            if code and (place.as_posix(), ast.unparse(call)) != PASSED_ON:
                yield place, call.lineno, code, facts


def test_every_refusal_in_the_source_has_a_japanese_text_that_its_facts_fill():
    found, faults = list(refusals()), []
    games = {game.replace("-", "_"): entries_of(game) for game in ("dungeon-desu", "maidens-quest")}
    for place, line, code, facts in found:
        entries = {**common_entries(), **(games[place.parts[1]] if place.parts[0] == "games" else {})}
        key = ".".join(filter(None, ["error", code, facts.get("variant")]))
        if key not in entries:
            faults.append(f"{place}:{line} has no text {key}")
        elif unfilled := set(re.findall(r"\{(\w+)", "".join(entries[key].values()))) - facts.keys():
            faults.append(f"{place}:{line} does not give {unfilled} to {key}")
    assert len(found) > 80
    assert not faults


def worded(game, options, language):
    with pytest.raises(Refusal) as caught:
        resolve(LIBRARY, game, options)
    refusal = caught.value
    assert not re.search(r"`|\$|Expected", refusal.message), "released clients show the message"
    return Texts(language, entries_of(game)).error(refusal.code, refusal.message, refusal.facts)


@pytest.mark.parametrize(
    ("game", "options", "english", "japanese"),
    [
        (
            "dungeon-desu",
            {"turn_limit": 100},
            "from 0 to 99",
            "「ターン数（0で標準）」は0〜99の整数",
        ),
        ("dungeon-desu", {"players": "two"}, '"Players" must be a whole', "「人数」は2〜5の整数"),
        ("dungeon-desu", {"sheets": 5}, "one of these: 4, 6", "次のどれかにしてください：4、6"),
        ("dungeon-desu", {"friendly_fire": 3}, "on or off", "「味方への攻撃を許可」はオンかオフ"),
        ("dungeon-desu", {"master": "p4"}, "Seat 4 cannot be the master", "4番の席はマスター役にできません"),
        ("dungeon-desu", {"pack": "x"}, "one of these: classic", "「パック」は次のどれか"),
        ("dungeon-desu", {"sheet": 4}, 'no option "sheet"', "「sheet」という設定はありません"),
        ("maidens-quest", {"players": 1, "mode": "coop"}, "Co-op needs 2 to 4", "「協力」は2〜4人用"),
        ("maidens-quest", {"players": 3, "mode": "solo"}, "For 3 players", "3人で遊ぶには"),
    ],
)
def test_a_bad_option_is_named_by_its_label_with_its_limits(game, options, english, japanese):
    assert english in worded(game, options, "en")
    assert japanese in worded(game, options, "ja")


class OddOptions(Options, frozen=True, kw_only=True):
    low: Annotated[int, msgspec.Meta(gt=0)] | None = None
    high: Annotated[int, msgspec.Meta(lt=10)] = 0
    motto: str = ""


@pytest.mark.parametrize(
    ("given", "japanese"),
    [
        ({"low": 0}, "「low」は1以上の整数にしてください。"),
        ({"high": 10}, "「high」は9以下の整数にしてください。"),
        ({"players": 1.5}, "「人数」は整数にしてください。"),
        ({"motto": 1}, "「motto」にその値は使えません。"),
    ],
)
def test_the_options_of_any_game_get_their_limits_said(given, japanese):
    with pytest.raises(Refusal) as caught:
        check_values(OddOptions, given)
    assert Texts("ja").error(caught.value.code, ENGLISH, caught.value.facts) == japanese


def test_a_variant_from_a_newer_server_shows_its_message_only_in_english():
    assert Texts("en").error("not_allowed", ENGLISH, {"variant": "new"}) == ENGLISH
    assert ENGLISH not in Texts("ja").error("not_allowed", ENGLISH, {"variant": "new"})


def test_a_plug_in_that_gives_no_facts_still_has_its_reason_shown():
    assert ENGLISH in Texts("ja").error("bad_draft", ENGLISH)
    assert Texts("ja").error("its_own_code", ENGLISH) == ENGLISH
