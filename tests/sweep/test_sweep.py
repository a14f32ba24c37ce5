"""Seeded matches through the real page, with every screen checked. docs/web.md says what is checked."""

from itertools import cycle, islice
from random import Random
from typing import get_args

import pytest

from fusefuda.games.dungeon_desu.state import Ending as DungeonEnding
from fusefuda.games.maidens_quest.state import Ending as QuestEnding
from tests.sweep.choosing import pick_control
from tests.sweep.endings import BY_THE_RULES, DUNGEON, FORFEITS, MAIDEN
from tests.sweep.length import LONG, SEEDS
from tests.sweep.rehearsal import Rehearsal
from tests.sweep.screen import KINDS
from tests.sweep.table import SPECTATOR, Table
from tests.sweep.verdict import untruths

# A game, its options, and the seat that the page plays.
MATCHES = {
    "master": (DUNGEON, {"sheets": 4, "master": "p1", "turn_limit": 6}, "p1"),
    "heroes": (DUNGEON, {"sheets": 4, "master": "p1", "turn_limit": 6}, "p2"),
    "full-table": (DUNGEON, {"players": 5, "turn_limit": 4}, "p3"),
    "solo": (MAIDEN, {"mode": "solo", "maiden": "choose", "captor": "choose"}, "p1"),
    "race": (MAIDEN, {"mode": "race"}, "p2"),
    "coop": (MAIDEN, {"mode": "coop", "players": 3, "difficulty": "easy", "all_unlocks": True}, "p1"),
}
SHORT_MATCHES = [
    ("heroes", "phone-ja"),
    ("master", "phone-en"),
    ("master", "laptop-ja"),
    ("heroes", "laptop-en"),
    ("solo", "phone-ja"),
    ("race", "phone-en"),
    ("coop", "laptop-ja"),
    ("solo", "laptop-en"),
]
# The page answers a question, and the seat's socket may then answer a few as a bot would. That leads
# to places that chance alone seldom reaches.
MOST_PRESSES = 400 if LONG else 10
SOCKET_ANSWERS = (0, 0, 0, 0, 0, 2) if LONG else (0, 2, 4)


def assert_faultless(*screens):
    faults = [fault for screen in screens for fault in screen.faults.values()]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def check_ending(screen, forfeit=None):
    if LONG and screen.page.locator("details.dice-check").evaluate(
        "(each) => each.matches('.fails, .altered')"
    ):
        screen.note("untrue ending: dice | an honest match is called dishonest")
    look, match = screen.check(), screen.table.rehearsal
    assert screen.table.view_of(screen.viewer)["outcome"]["winners"] == list(match.outcome.winners)
    screen.note(*untruths(look, match, screen.viewer, forfeit))


def seatings(screens, match, turn):
    """Winner, loser and spectator, each at a screen. The short sweep varies the screens by `turn`."""
    parts = {
        (seat in match.outcome.winners, seat in match.position.match.resigned): seat for seat in match.seats
    }
    viewers = [*(match.seats[:3] if LONG else parts.values()), SPECTATOR]
    for shift in range(turn, turn + (len(KINDS) if LONG else 1)):
        yield list(zip(islice(cycle(screens.values()), shift, None), viewers, strict=False))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for name in MATCHES for kind in KINDS] if LONG else SHORT_MATCHES
)
def test_every_screen_of_a_match_played_at_random_is_sound(site, screens, name, kind, seed):
    game, options, mine = MATCHES[name]
    screen, random = screens[kind], Random(f"{seed} {name} {kind}")
    match = Rehearsal(game, options, seed * len(KINDS) + KINDS.index(kind))
    with Table(site.url, match) as table:
        screen.show(table, mine)
        skips, numbers, answers = 0, 0, 0
        while (seat := match.next_seat()) and screen.step < MOST_PRESSES:
            if seat != mine or skips:
                skips -= seat == mine
                table.play(seat)
                continue
            look, moves = screen.check(), len(match.moves)
            while look["controls"] and len(match.moves) == moves and screen.step < MOST_PRESSES:
                screen.press(look, pick_control(look["controls"], random))
                look = screen.check()
                numbers += len(look["numbers"])
            answers += len(match.moves) - moves
            skips = random.choice(SOCKET_ANSWERS) if len(match.moves) > moves else 1
        if LONG:
            table.play_out()
        if match.outcome:
            check_ending(screen)
    assert_faultless(screen)
    assert answers, "No press sent an action."
    assert numbers, "The page marks no number with data-view."


@pytest.mark.parametrize("ending", BY_THE_RULES, ids=str)
def test_each_viewer_is_told_who_won_and_why(site, screens, ending):
    script = ending.search()
    for seating in seatings(screens, script, BY_THE_RULES.index(ending)):
        with Table(site.url, Rehearsal(ending.game, ending.options, script.seed)) as table:
            for move in script.moves[:-1]:
                table.play(*move)
            for screen, viewer in seating:
                screen.show(table, viewer)
                if LONG:
                    screen.check()
            table.play(*script.moves[-1])
            assert table.spectator.sync()["outcome"]["reason"] == ending.reason
            for screen, _ in seating:
                check_ending(screen)
    assert_faultless(*screens.values())


@pytest.mark.parametrize("forfeit", FORFEITS, ids=str)
def test_each_viewer_is_told_who_forfeited_and_how(site, screens, forfeit):
    for match in forfeit.rehearsals():
        with Table(site.url, match, **forfeit.room) as table:
            forfeit.how(table, forfeit.seat)
            table.spectator.sync()
            table.follow_forfeits(table.spectator)
            table.play_out()
            # The racer who is left must win, or no winner's screen is seen.
            if forfeit.options.get("mode") == "race" and not match.outcome.winners:
                continue
            assert match.position.match.resigned == (forfeit.seat,)
            for seating in seatings(screens, match, FORFEITS.index(forfeit)):
                for screen, viewer in seating:
                    screen.show(table, viewer)
                    check_ending(screen, forfeit.how.__name__)
            return assert_faultless(*screens.values())
    raise AssertionError(f"No seed reaches {forfeit}.")


def test_faults_planted_in_the_real_page_are_reported_with_their_seed(site, screens, monkeypatch, tmp_path):
    monkeypatch.setattr("tests.sweep.screen.SECONDS_TO_CATCH_UP", 0)
    monkeypatch.setattr("tests.sweep.screen.SCREENSHOTS", tmp_path)
    screen = screens["phone-ja"]
    with Table(site.url, Rehearsal(MAIDEN, {"mode": "solo"}, 7)) as table:
        screen.show(table, "p1")
        screen.check()
        screen.page.evaluate("""() => {
            const lid = document.querySelector(".room").appendChild(document.createElement("p"));
            lid.style = "position: fixed; inset: 0; z-index: 9999; font-size: 9px";
            lid.textContent = "It is your turn.";
            document.querySelector("[data-view]").textContent = "999";
        }""")
        screen.check()
        screen.leave()
    assert {kind.partition(":")[0] for kind in screen.faults} == {
        "small text",
        "covered",
        "wrong number",
        "English",
    }
    assert all("seed 7" in fault and "step 0" in fault for fault in screen.faults.values())
    assert list(tmp_path.glob("*.png"))


def test_no_ending_is_left_out():
    swept = {(each.game, each.options.get("mode"), each.reason) for each in BY_THE_RULES}
    swept |= {(each.game, each.options.get("mode"), "resigned") for each in FORFEITS}
    assert swept == {(DUNGEON, None, reason) for reason in get_args(DungeonEnding)} | {
        (MAIDEN, mode, reason) for mode in ("solo", "race", "coop") for reason in get_args(QuestEnding)
    }
