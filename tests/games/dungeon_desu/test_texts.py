"""Everything that the game can say has a text in both languages, and stands in the wire reference."""

import re
from typing import get_args

import pytest

from fusefuda.games.dungeon_desu.actions import RULES
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions
from fusefuda.games.dungeon_desu.state import Ending
from fusefuda.games.dungeon_desu.wire import ACTIONS, EVENTS, Phase, Status
from fusefuda.library import texts_of
from tests.games.dungeon_desu.hall import building
from tests.games.dungeon_desu.rich_match import rich_steps
from tests.games.dungeon_desu.table import GAME, Sitting

TEXTS = texts_of(GAME)
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
PROBLEMS = (
    "sheets_apart", "walled_in", "portals", "chip_at_start", "chip_too_far", "no_room", "cores_missing",
    "chests_missing",
)  # fmt: skip
AS_THEY_ARE = {"at", "to", "from", "first", "second", "corner"}


def check_text(key, facts):
    """The text exists, and so does every fact and name that it is filled with."""
    text = TEXTS.get(f"{key}.{facts.get('variant')}") or TEXTS[key]
    assert set(PLACEHOLDER.findall(text.en)) == set(PLACEHOLDER.findall(text.ja)), key
    for fact, group in PLACEHOLDER.findall(text.en):
        values = facts[fact] if isinstance(facts[fact], tuple | list) else [facts[fact]]
        if group and group != "seat":
            assert all(f"{group}.{value.partition('#')[0]}" in TEXTS for value in values), (key, facts)


def check_prompt(prompt):
    check_text(f"prompt.{prompt.key}", prompt.about)
    for choice in prompt.choices.values():
        check_text(f"choice.{choice.do['kind']}", choice.do | choice.about)
        for field, values in choice.pick.items():
            check_text(f"pick.{field}", {})
            for value in () if field in AS_THEY_ARE else values:
                check_text(f"value.{field}", {"value": value})


def test_every_event_and_choice_has_a_text():
    assert {key.split(".")[1] for key in TEXTS if key.startswith("event.")} == set(EVENTS)
    assert {key.split(".")[1] for key in TEXTS if key.startswith("choice.")} == set(ACTIONS)


def test_every_action_has_a_rule():
    assert {kind for rules in RULES.values() for kind in rules} == set(ACTIONS.values())


@pytest.mark.parametrize(
    ("group", "names"),
    [
        ("outcome", get_args(Ending)),
        ("phase", get_args(Phase)),
        ("status", get_args(Status)),
        ("status_text", get_args(Status)),
        ("problem", PROBLEMS),
        ("side", GAME.sides),
        ("option", DungeonOptions.__struct_fields__),
        ("game", ("name", "blurb")),
    ],
)
def test_every_name_has_a_text(group, names):
    assert [name for name in names if f"{group}.{name}" not in TEXTS] == []


def test_no_text_is_empty_in_one_language_and_no_card_text_has_a_gap_left():
    assert [key for key, text in TEXTS.items() if bool(text.en) != bool(text.ja)] == []
    assert [key for key, text in GAME.pack.texts().items() if "{" in text.en + text.ja] == []


def test_the_set_up_reads_without_a_gap():
    table, draft = Sitting(players=3), building()
    draft.do("clear")
    check_prompt(draft.prompts["p1"])
    while table.state.phase != "master":
        seat, prompt = next(iter(table.prompts.items()))
        check_prompt(prompt)
        table.do(by=seat, **GAME.passing_action(table.state, seat, prompt))
        for event in table.heard():
            check_text(f"event.{event['kind']}", event)


def test_rich_matches_read_without_a_gap():
    heard = set()
    for seed in range(8):
        for prompt, step in rich_steps(GAME, seed):
            check_prompt(prompt)
            for event in step.events:
                check_text(f"event.{event.data['kind']}", event.data)
                heard.add(event.data["kind"])
    assert len(heard) >= 30
