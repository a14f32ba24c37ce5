"""Saving a dungeon and loading it again."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fusefuda.engine import Refusal, replace
from tests.games.dungeon_desu.hall import PLAIN_HALL, building
from tests.games.dungeon_desu.table import GAME, HEROES, MASTER, Sitting

TEXT = json.dumps(PLAIN_HALL, indent=2)


def load(text):
    return GAME.load_draft(Sitting(master=MASTER).state, MASTER, text)


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        load(text)
    assert caught.value.code == "bad_draft"
    return caught.value.message


@settings(max_examples=15, deadline=None, derandomize=True)
@given(seed=st.integers(1, 10**6))
def test_a_saved_dungeon_loads_in_another_room(seed):
    saved = Sitting(seed=seed, master=MASTER).state
    text = GAME.save_draft(saved, MASTER)
    step = load(text)
    assert step.state == replace(saved, edited=True) and not step.events and len(text) < 1000


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.upper(),
        TEXT.replace("e1", "ｅ１"),
        TEXT.replace('"l8"', '" l8 "'),
    ],
    ids=["bom", "crlf", "capitals", "full-width", "spaces"],
)
def test_a_file_loads_the_same_however_it_was_saved(text):
    assert load(text).state == load(TEXT).state


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 2, "more": 1}, "format 2"),
        ({"game": "maidens-quest"}, "another game"),
        ({"blokcs": []}, "blokcs"),
        ({"cores": "e1"}, "cores"),
        ({"sheet_size": 5}, "5 squares wide"),
        ({"sheets": ["a1", "e1", "a5", "e5"]}, "has 4 sheets"),
        ({"sheets": ["a1", "e1", "i1", "a5", "e5", "h5"]}, "h5 overlaps"),
        ({"sheets": ["a1", "e1", "i1", "a5", "e5", "v5"]}, "off the canvas"),
        ({"master": "z99"}, "'z99' is no square"),
        ({"master": "m1"}, "on no sheet"),
        ({"blocks": ["e1"]}, "share e1"),
        ({"cores": ["e1", "f1", "g1", "h1", "i1"]}, "too many cores"),
    ],
)
def test_a_wrong_file_is_refused_with_the_reason(changes, reason):
    assert reason in refusal_of(json.dumps(PLAIN_HALL | changes))


@pytest.mark.parametrize(
    "text",
    ["", "hello", "[]", TEXT[:-9], '{"a":' + "[" * 7000, '{"game": "\\ud800"}', "\ud800"],
    ids=range(7),
)
def test_a_malformed_file_is_refused(text):
    assert "not a dungeon file" in refusal_of(text)


def test_an_oversized_file_is_refused():
    assert "at most 8000" in refusal_of(TEXT + " " * 8000)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"cores": []}, "cores_missing"),
        ({"blocks": ["a7", "b8"]}, "walled_in"),
        ({"traps": ["b1"]}, "chip_at_start"),
        ({"portals": []}, "portals"),
        ({"sheets": ["a1", "e1", "i1", "a5", "e5", "k7"], "portals": ["d4"]}, "sheets_apart"),
    ],
)
def test_an_unfinished_draft_loads_and_saves_and_cannot_open(changes, problem):
    state = load(json.dumps(PLAIN_HALL | changes)).state
    prompt = GAME.prompts(state)[MASTER]
    assert problem in prompt.about["problems"] and "ready" not in prompt.choices
    assert load(GAME.save_draft(state, MASTER)).state == state


def test_only_the_master_saves_or_loads_and_only_while_building():
    table = building()
    draft = table.state
    table.do("ready")
    for state, seat in ((draft, HEROES), (table.state, MASTER)):
        with pytest.raises(Refusal, match="Only the master"):
            GAME.save_draft(state, seat)
        with pytest.raises(Refusal, match="Only the master"):
            GAME.load_draft(state, seat, TEXT)
