"""An event through the real app and the real line mode."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from fusefuda_cli.room import deadlines
from fusefuda_cli.tournament import wording
from fusefuda_cli.words import Words
from fusefuda_protocol.codes import new_token, read_event_link
from fusefuda_protocol.tournaments import (
    TournamentPlace,
    TournamentRound,
    TournamentStanding,
    TournamentView,
)
from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing
from tests.support.club_night import CROWD, ClubNight


def view_of(names, byes=()):
    rows = [
        TournamentStanding(at, at, name, "in", 1.5, 12, 6.25, 1, 1, 0, 0) for at, name in enumerate(names, 1)
    ]
    shown = TournamentRound(1, [], list(byes))
    return TournamentView("7K3M9Q", "Thursday", "", {}, [], "swiss", False, 300, "between", 1, 4, rows, shown)


@given(st.lists(st.text("aW 漢。", min_size=1, max_size=40), max_size=17), st.sampled_from(["en", "ja"]))
def test_the_standings_columns_line_up_whatever_the_names(names, language):
    lines = wording.standing_columns(
        Words(language), view_of(names), TournamentPlace(player=1, status="in"), 51
    )
    assert set(map(cell_len, lines)) == {51}


def test_a_bye_and_a_late_arrival_are_told_apart():
    view = view_of(["Ann", "Ben"], byes=[1])
    ann, ben = (wording.status(Words(), view, TournamentPlace(player=each, status="in")) for each in (1, 2))
    assert ann.startswith("You have a bye") and ben.startswith("You joined after this round began")
    assert "Waiting for the organiser to start round 2." in ann


@pytest.mark.parametrize("typed", ["http://club.test/e/e/7K3M9Q", " club.test/e/Ｅ/７k3m9q/"])
def test_an_events_link_is_read_as_typed_and_a_rooms_is_not_one(typed):
    assert read_event_link(typed)[:2] == ("7K3M9Q", "http://club.test/e")
    assert read_event_link("http://club.test/e/r/7K3M9Q") is None


async def test_the_app_seats_a_player_in_each_round_and_fits_seventeen(server, tmp_path):
    night = ClubNight(server.url)
    night.join(*CROWD[:15])
    async with playing(server, tmp_path, invitation=night.link) as hands:
        await hands.choose("Join the event")
        await hands.see("Your name in this event")
        await hands.press(*"Tess", "enter")
        await hands.see("You are in. Waiting for the organiser to start round 1.")
        night.do("start", round=1)
        await hands.see("Thursday: round 1, table")
        night.settle()
        night.do("start", round=2)
        await hands.see("Thursday: round 2, table")
        night.join(CROWD[15])
        await hands.choose("Back to the event's standings")
        await hands.see("Go to your table")
        shown = screen_text(hands.app)
        assert all(name[:9] in shown for name in CROWD) and "Tess (you)" in shown
        await hands.choose("Withdraw")
        await hands.see("Withdraw from this event?")
        assert night.row("Tess")["status"] == "in"
        await hands.press("2")
        await hands.see("You have withdrawn.")
        await hands.press("q")
        await hands.see("Event Thursday: ")


async def test_an_organiser_who_plays_runs_an_event_in_the_line_mode(server, tmp_path):
    async with Piped(tmp_path, "--server", server.url, "--name", "Tess", "--plain") as client:
        for label in ("Events", "Make an event", "Dungeon", "Rounds"):
            await client.choose(label)
        client.type("２")
        await client.choose("Make the event")
        night = ClubNight(server.url, (await client.expect(r"/e/(\w+)"))[1])
        night.join("Ben")
        await client.choose("Join the event")
        client.type("")
        await client.choose("Start round 1")
        await client.expect("Club night: round 1, table 1.")
        await client.expect(r"Whoever is not ready by .+ forfeits \(\d:\d\d left\)")
        client.type("/standings")
        await client.expect("You play Ben at table 1.")
        for label in ("Correct a result", "Table 1", "Ben won"):
            await client.choose(label)
        await client.expect("1. Ben: points 1, won 1")
        await client.choose("Download as CSV")
        client.type("night.csv")
        for label in ("Remove a player", "Ben", "End the event early"):
            await client.choose(label)
        await client.expect("The event is over.")
        assert await client.finish() == 0
    assert (night.view["rounds"], night.row("Ben")["status"]) == (1, "removed")
    assert '"Tess"' in (tmp_path / "night.csv").read_text("utf-8-sig")


async def test_an_events_bare_code_opens_it(server, tmp_path):
    code = ClubNight(server.url).link.rpartition("/")[2]
    async with Piped(tmp_path, code, "--server", server.url, "--name", "Tess", "--plain") as client:
        await client.expect("You have not joined.")


async def test_a_rated_tables_lobby_counts_down_and_cuts_nothing(server, tmp_path, monkeypatch):
    night = ClubNight(server.url, rated=True, pace=2)
    night.join("Ben")
    async with playing(server, tmp_path, invitation=night.link) as hands:
        await hands.choose("Join the event")
        await hands.see("By joining you agree")
        await hands.press("enter")
        await hands.see("You are in.")
        night.do("start", round=1)
        await hands.see("Time to get ready: 1d 23h left")
        almost = night.view["shown"]["no_show_at"] / 1000 - 65.5
        monkeypatch.setattr(deadlines, "time", SimpleNamespace(time=lambda: almost))
        await hands.see("Time to get ready: 1:05 left")
        shown = " ".join(screen_text(hands.app).split())
        assert Words().say("rated.terms") in shown
        assert "Standing orders answer traps at once: yes" in shown


async def test_a_player_whose_opponent_never_comes_is_told_what_she_wins(server, tmp_path):
    night, ben = ClubNight(server.url, no_show_after=3600), new_token()
    night.do("join", key=ben, name="Ben")
    async with playing(server, tmp_path, invitation=night.link) as hands:
        await hands.choose("Join the event")
        await hands.see("Your name in this event")
        await hands.press("enter")
        await hands.see("You are in.")
        night.do("start", round=1)
        await hands.see("Whoever is not ready by")
        assert "left)" not in screen_text(hands.app), "the log holds no time that stands still"
        await hands.choose("Ready")
        await hands.see("If your opponent is not ready in time")
        night.do("withdraw", key=ben)
        await hands.see("You won this round by forfeit.")
        await hands.see("There is nothing more to do at this table.")
