"""What the terminal's board of Maiden's Quest tells a player, on positions laid out by the real rules."""

import contextlib
import re

import msgspec
import pytest

from fusefuda.bots import sight_of
from fusefuda.engine import Dice
from fusefuda.engine.referee import ActMove
from fusefuda.library import pack_file, texts_of
from fusefuda_cli.app.application import StyledApp
from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.room_screen import RoomScreen
from fusefuda_cli.boards import board_of
from fusefuda_cli.games.maidens_quest import panels, stage
from fusefuda_cli.games.maidens_quest.narrator import Narrator
from fusefuda_cli.room.decision import Decision
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words
from tests.cli.still import MAIDEN, SteadyPilot, StillRoom, screen_text, stored
from tests.games.maidens_quest.table import CLASSIC, TOP_PASS, new_match, tower

HEARTS = " lamp heart heart heart . . . . . ."


def scene_of(player, language="en"):
    room = stored(MAIDEN)["moments"]["fan"]["view"]["room"]
    view = {"room": room, "game": player.view}
    if player.prompt:
        view["prompt"] = msgspec.to_builtins(player.forecast) | {"id": len(player.sitting.log)}
    served, words = pack_file(player.game), Words(language, msgspec.to_builtins(texts_of(player.game)))
    return Scene(view, player.seat, {}, words, msgspec.to_builtins(served.cards), served.own_log_events)


@contextlib.asynccontextmanager
async def showing(player, language="en"):
    live, app = StillRoom(scene_of(player, language), []), StyledApp(False)
    async with app.run_test(size=(80, 24)):
        pilot, screen = SteadyPilot(app), RoomScreen(live, Dialogs(app, live.words))
        await app.push_screen(screen)
        while screen.stage is None:
            await pilot.pause()
        await pilot.pause()
        yield pilot, screen.stage


def printed(player):
    return "\n".join(board_of(scene_of(player)).lines())


async def test_a_fatal_finish_is_marked_and_is_not_where_the_cursor_starts():
    async with showing(tower("rat axe wolf evade . .").do("fight")) as (pilot, board):
        assert "Enough, but finishing is fatal" in screen_text(pilot.app)
        assert "Enough!" not in screen_text(pilot.app)
        assert board.menu.current.about["do"] == {"kind": "evade", "card": "wolf", "by": "evade"}
        assert "Finish and fall" in board.menu.entries[-1].label
        assert "This loses the game." in board.menu.entries[-1].label


async def test_the_cursor_does_not_start_on_replacing_a_grey_card_that_is_needed():
    async with showing(tower("rat rat/resolved . . . ." + HEARTS).do("fight")) as (_, board):
        assert board.menu.entries[0].label.endswith("gives up a needed icon")
        assert board.menu.current.about["do"] == {"kind": "finish"}


async def test_a_fight_that_resolved_by_itself_is_shown_before_the_maidens_fan(monkeypatch):
    monkeypatch.setattr(stage, "_REVIEW_SECONDS", 60)
    player = tower("rat axe . . . . heroine sword . . . .").do("fight")
    assert "The last fan, which beat rat:\n  axe" in printed(player)
    async with showing(player) as (pilot, _):
        assert "which beat rat" in screen_text(pilot.app)
        assert "│axe" in screen_text(pilot.app)
        await pilot.press("down")
        assert "│axe" not in screen_text(pilot.app)
        await pilot.press("v")
        assert "│axe" in screen_text(pilot.app)


async def test_that_fan_gives_way_to_the_present_one_by_itself(monkeypatch):
    monkeypatch.setattr(stage, "_REVIEW_SECONDS", 0.01)
    async with showing(tower("rat axe . . . . heroine sword . . . .").do("fight")) as (pilot, _):
        assert "which beat rat" not in screen_text(pilot.app)


def test_a_helper_reads_her_own_stakes_and_not_her_obstacles():
    caller = tower("wolf . . . . . sword", "door . . . . ." + HEARTS, mode="coop").do("fight", "call")
    lines = printed(caller.other().do("help"))
    assert "If wolf is not beaten (2 short), you pay: damage 1" in lines
    assert "Fail:" not in lines
    assert "Needs:" not in lines


def test_the_survivor_of_a_lost_coop_reads_her_unlock():
    survivor = tower("lamp rat/resolved wolf/resolved", "door . . . . . plus1", mode="coop")
    survivor.other().do("fight", "finish")
    assert "Unlocked: medal" in printed(survivor)


def test_a_closed_treasure_is_grey_a_captor_has_a_level_and_a_wild_counts():
    lines = printed(tower("wolf chest/closed tyrant axe wild ." + HEARTS, passes=TOP_PASS).do("fight"))
    assert "chest (closed, grey)" in lines
    assert "tyrant (level 4)" in lines
    assert "melee 2/2" in lines


def test_the_order_of_the_list_does_not_depend_on_the_order_in_which_patches_brought_it():
    player = tower("door sword/broken wand evade plus1 upgrade" + HEARTS).do("fight")
    scene, shuffled = scene_of(player), scene_of(player)
    shuffled.prompt["choices"] = dict(reversed(shuffled.prompt["choices"].items()))
    assert Decision(scene).options() == Decision(shuffled).options()


@pytest.mark.parametrize(("language", "seed"), [("en", 1), ("ja", 2)])
async def test_the_cards_and_the_list_stay_where_they_are_and_the_cursor_starts_safe(language, seed):
    player, dice, places = new_match(CLASSIC, seed=seed, difficulty="advanced_rest"), Dice.seeded(seed), set()
    async with showing(player, language) as (pilot, board):
        for _ in range(8):
            sight = sight_of(CLASSIC, player.state, "p1", player.prompt, [])
            action = CLASSIC.advise(sight, dice) if dice.below(3) else player.prompt.random_action(dice)
            player.sitting.play(ActMove("p1", action))
            if player.outcome:
                break
            board.show(scene_of(player, language), [])
            await super(SteadyPilot, pilot).pause()
            places.add((board.row.region, board.asking.region))
            risky = [
                each.ends == "loss" or "harmful" in each.about for each in player.forecast.choices.values()
            ]
            start = board.menu.current.about
            assert all(risky) or not (start.get("ends") == "loss" or "harmful" in start.get("about", {}))
            assert "cli." not in screen_text(pilot.app)
    assert len(places) == 1


async def test_the_cursor_starts_on_finishing_a_fight_that_is_won_and_not_on_drawing_more():
    async with showing(tower("rat axe plus1 lamp/resolved . ." + HEARTS).do("fight")) as (_, board):
        assert board.menu.entries[0].about["do"]["kind"] != "finish"
        assert board.menu.current.about["do"] == {"kind": "finish"}


async def test_a_downgrade_that_costs_a_heart_says_so_and_the_cursor_starts_on_one_that_does_not():
    async with showing(tower("wolf heart wand . . ." + HEARTS).do("flee")) as (_, board):
        assert board.menu.entries[0].label.endswith("hearts lost 1")
        assert board.menu.current.about["do"]["card"] == "wand"


@pytest.mark.parametrize("seed", range(3))
def test_no_two_entries_read_the_same_and_none_repeats_an_icon(seed):
    player, dice = new_match(CLASSIC, seed=seed), Dice.seeded(seed)
    while not player.outcome:
        scene = scene_of(player)
        options = Decision(scene).options()
        assert len({option.label for option in options}) == len(options)
        assert not any(re.search(r"\b(damage|faith|charm), \1(,|\)|$)", option.label) for option in options)
        name = options[dice.below(len(options))].value
        player.sitting.play(ActMove("p1", scene.prompt["choices"][name]["do"]))
    assert "Rest in" not in panels.standing(Narrator(scene_of(player)), "p1", 78).plain


def test_two_choices_that_raise_the_same_card_name_the_card_whose_icon_they_use():
    player = tower("door sword upgrade upgrade . ." + HEARTS).do("fight")
    raising = [each.label for each in Decision(scene_of(player)).options() if each.label.startswith("Raise")]
    assert len(raising) == 2 and all("(using upgrade" in label for label in raising)


def test_a_call_that_is_answered_at_once_says_so_and_shows_what_was_lent():
    ann = tower("wolf sword plus1 . . .", "rat . . . . .", mode="coop", passes=TOP_PASS, instant_help=True)
    scene = scene_of(ann.do("fight"))
    assert "five random cards of" in board_of(scene).choice_label(scene.prompt["choices"]["call"])
    assert any(" lends: " in line for line in board_of(scene_of(ann.do("call"))).lines())
