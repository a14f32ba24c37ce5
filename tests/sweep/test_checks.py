"""Each of the sweep's checks can fail: a sound page passes, and one planted fault is found."""

import pytest

from tests.sweep.checks import faults_on
from tests.sweep.endings import BY_THE_RULES
from tests.sweep.screen import SIZES
from tests.sweep.verdict import untruths
from tests.web.browser import chromium

GAME = {"party": {"gold": 12}}
SOUND = """<!doctype html><html lang="ja"><style>button { width: 44px; height: 44px }</style>
<div class="room" data-prompt="1"><p class="question">どうしますか</p>
<p data-view="party.gold">12ゴールド</p><button data-act>戦う</button>"""
FAR = '<div style="height: 900px"></div><button data-act>逃げる</button>'
PLANTED = [
    ("small text", '<p style="font-size: 10px">体力</p>'),
    ("small text", '<div style="transform: scale(0.6)"><p>体力</p></div>'),
    ("small text", '<svg viewBox="0 0 99 99" width="33"><text y="50" font-size="30">7</text></svg>'),
    ("small button", '<button style="height: 43px">見る</button>'),
    ("small square", '<div data-square="a1" style="width: 35px; height: 36px"></div>'),
    ("covered", '<div style="position: fixed; inset: 50px 0 0"></div>'),
    ("out of view", FAR),
    ("out of view", f"{FAR}<button data-signpost>下へ</button>"),
    ("too wide", '<div style="width: 400px; height: 9px"></div>'),
    ("wrong number", '<p data-view="party.gold">13ゴールド</p>'),
    ("wrong number", '<p data-view="party.silver">0</p>'),
    ("English", "<p>That is not one of your choices.</p>"),
    ("English", '<button aria-label="Close the shop">×</button>'),
    ("unfilled text", "<p>{name}の番です</p>"),
]


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_page(viewport=SIZES["phone"])


def kinds_found(page, more):
    page.set_content(SOUND + more)
    return {fault.partition(":")[0] for fault in faults_on(page, GAME)}


@pytest.mark.parametrize("more", ["", f"<button data-signpost>下へ</button>{FAR}"])
def test_a_sound_page_has_no_fault(page, more):
    assert kinds_found(page, more) == set()


@pytest.mark.parametrize(("kind", "more"), PLANTED)
def test_a_planted_fault_is_found(page, kind, more):
    assert kinds_found(page, more) == {kind}


@pytest.mark.parametrize(
    ("untrue", "heading", "words"),
    [
        (set(), "Defeat", "Mage broke the last of the four cores. Won by Ben."),
        ({"result"}, "Victory!", "Mage broke the last of the four cores. Won by Ben."),
        ({"cause"}, "Defeat", "Poison killed the master. Won by Ben."),
        ({"winner"}, "Defeat", "Mage broke the last of the four cores. Won by Ann."),
    ],
)
def test_an_untrue_ending_is_found(untrue, heading, words):
    heroes_win = next(each for each in BY_THE_RULES if each.reason == "cores_destroyed").search()
    faults = untruths({"heading": heading, "verdict": heading + words}, heroes_win, "p1")
    assert {fault.split()[2] for fault in faults} == untrue
