import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fusefuda.notices.message import Message, chat_json, push_json
from fusefuda.notices.settings import NoticeSettings

HOUR = 3_600_000
TURN = Message("turn", "shell-game", {"en": "Shells", "ja": "貝"}, "p1", "Ann", ("Ben",), "ABC123", 72 * HOUR)


def line(message, now=0, **settings):
    return json.loads(chat_json(message, NoticeSettings(**settings), now))


def test_a_chat_line_has_the_fields_that_discord_and_slack_read():
    said = line(TURN, public_root="https://example.org/games/")
    expected = "Shells — Ann, it is your move. You have 3 days. https://example.org/games/r/ABC123"
    assert said["content"] == said["text"] == expected
    assert said["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize(
    ("left", "words"), [(71.9, "3 days"), (60, "2 days"), (24, "about 24 hours"), (1, "nearly up")]
)
def test_a_chat_is_told_the_time_that_is_left(left, words):
    assert words in line(TURN, int((72 - left) * HOUR))["text"]


MARKUP = [
    "@everyone",
    "<@1>",
    "<!here>",
    "[a](b)",
    "http://a.example",
    "||",
    "`",
    "*",
    "_",
    "&lt;",
    ":a:",
    "{game}",
]


@given(st.lists(st.sampled_from(MARKUP) | st.text(max_size=3), min_size=1, max_size=4).map("".join))
def test_a_name_mentions_links_and_formats_nothing(name):
    said = line(replace(TURN, name=name))
    assert not re.search(r"[@<>\[\]*_`|~&:/\\#]|\.\w", said["content"] + said["name"])
    assert len(said["name"]) == len(name) and said["name"] in said["content"]


def test_ordinary_names_are_left_as_they_are():
    for name in ("Ann", "D'Arcy-Lee Jr.", "はなこ"):
        assert line(replace(TURN, name=name))["name"] == name


@pytest.mark.parametrize("kind", ["ready", "turn", "reminder"])
@pytest.mark.parametrize("hours", [1, 10, 72])
def test_every_notice_is_worded_in_both_languages(kind, hours):
    message = replace(TURN, kind=kind, deadline=None if kind == "ready" else hours * HOUR)
    for language, title in TURN.title.items():
        push = json.loads(push_json(message, language))
        for text in (line(message, language=language)["text"], push["title"] + push["body"]):
            assert title in text and not re.search(r"notice\.|[{}]", text)
            assert bool(re.search("[ぁ-ん]", text)) == (language == "ja")
