"""The dungeon's board at 80x24, on views that the rules have just made."""

import contextlib

import msgspec
import pytest

from fusefuda.library import pack_file, texts_of
from fusefuda_cli.app.application import StyledApp
from fusefuda_cli.app.dialogs import Dialogs
from fusefuda_cli.app.room_screen import RoomScreen
from fusefuda_cli.boards import board_of
from fusefuda_cli.games.dungeon_desu.floor import point_of
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words
from fusefuda_protocol import merge_patch
from tests.cli.still import DUNGEON, SteadyPilot, StillRoom, screen_text, stored
from tests.games.dungeon_desu.table import GAME, dungeon

SERVED = pack_file(GAME)
ROOM = stored(DUNGEON)["moments"]["heroes"]["view"]["room"]
in_both_languages = pytest.mark.parametrize("language", ["en", "ja"])


def plain(data):
    return msgspec.json.decode(msgspec.json.encode(data))


def scene_of(table, words, before=None, prompt_id=1):
    """With `before`, the view is reached by a patch, as a client gets it."""
    (seat,) = table.prompts
    view = {"room": ROOM, "game": table.view(seat), "prompt": plain(table.told()) | {"id": prompt_id}}
    if before:
        view = merge_patch.apply(before.view, merge_patch.diff(before.view, view))
    return Scene(view, seat, stored(DUNGEON)["pack"], words, SERVED.cards, SERVED.own_log_events)


@contextlib.asynccontextmanager
async def seated(table, language="en"):
    live, app = StillRoom(scene_of(table, Words(language, plain(texts_of(GAME)))), []), StyledApp(False)
    async with app.run_test(size=(80, 24)):
        pilot, screen = SteadyPilot(app), RoomScreen(live, Dialogs(app, live.words))
        await app.push_screen(screen)
        while screen.stage is None:
            await pilot.pause()
        await pilot.pause()
        yield pilot, screen


def map_of(screen):
    return screen.stage.map.region, screen.stage.map.render().plain


def line_with(pilot, text):
    return next(line for line in screen_text(pilot.app).splitlines() if text in line)


async def test_a_takeback_brings_back_the_hero_and_her_list_with_the_same_numbers():
    table = dungeon("H s")
    table.give(gold=9)
    start = table.state
    async with seated(table) as (_, screen):
        stage = screen.stage
        listed = [entry.label for entry in stage.menu.entries]
        table.skill("hero", "brave_slash", target="slime#1")
        table.state = msgspec.structs.replace(table.state, pending=())
        stage.show(scene_of(table, stage.scene.words, stage.scene), [])
        assert stage.aim.unit == "warrior"
        table.state = start
        stage.show(scene_of(table, stage.scene.words, stage.scene), [])
        assert [entry.label for entry in stage.menu.entries] == listed


@in_both_languages
async def test_the_shop_moves_no_map_and_enter_on_the_selected_hero_stays_on_it(language):
    table = dungeon("H")
    table.give(gold=9)
    async with seated(table, language) as (pilot, screen):
        before = map_of(screen)
        await pilot.press("b")
        assert screen.stage.decision.field == "card"
        assert map_of(screen) == before
        await pilot.press("escape", "enter", "right", "enter")
        assert screen.live.sent == [{"kind": "move", "unit": "hero", "to": "b1"}]


@pytest.mark.parametrize(("language", "row"), [("en", "PsnGrd 200 steps: 3"), ("ja", "毒守   200 残り3歩")])
async def test_a_status_never_cuts_off_the_steps(language, row):
    table = dungeon("H")
    table.afflict("hero", "poisoned")
    table.afflict("hero", "guarded")
    async with seated(table, language) as (pilot, _):
        assert row in screen_text(pilot.app)


async def test_a_move_shows_its_path_and_who_could_hit_the_square_by_cursor_and_by_mouse():
    table = dungeon("W # . . . . . . . s", ". . . .")
    table.set("warrior", steps=5)
    table.kill("hero")
    async with seated(table) as (pilot, screen):
        await pilot.press("right", "right", "right")
        shown = screen_text(pilot.app)
        assert "To d1, steps: 5" in shown and "Foes (x) that can hit here: 2" in shown and "+1 gold" in shown
        lit = screen.stage.aim.lights("d1")
        table.move("warrior", "d1")
        assert {at for at in lit if lit[at] == "path"} == set(table.heard()[0]["path"][1:])
        assert (lit["j1"], lit["a5"]) == ("threat", "reach")
        await pilot.hover(screen.stage.map, offset=screen.stage.map.offset_of(point_of("a2")))
        await pilot.pause()
        assert "To a2, steps: 1" in screen_text(pilot.app) and "Out of every foe's" in screen_text(pilot.app)
        assert screen.live.sent == []


async def test_a_fatal_target_is_marked_is_not_the_default_and_is_asked_about():
    table = dungeon("x H . .", ". . s", x="skeleton_knight")
    table.kill("warrior", "mage", "priest")
    table.set("hero", hp=5)
    async with seated(table) as (pilot, screen):
        await pilot.press("a")
        assert screen.stage.aim.square == "c2" and "Slime 1 falls" in screen_text(pilot.app)
        assert screen.stage.menu.current.label.startswith("Slime 1")
        await pilot.press("up", "left", "left")
        assert "This loses the game" in line_with(pilot, "loses")
        await pilot.press("enter")
        assert screen.live.sent == []
        await pilot.press("2")
        assert screen.live.sent == [{"kind": "attack", "unit": "hero", "target": "skeleton_knight#1"}]


async def test_a_trap_lists_what_each_card_does_and_a_futile_one_last():
    table = dungeon("H ^", hand=["bear_trap", "pitfall"])
    table.wear("hero", "fur_armour")
    table.move("hero", "b1")
    async with seated(table) as (_, screen):
        pitfall, decline, bear_trap = (entry.label for entry in screen.stage.menu.entries)
        assert pitfall.endswith("[Hero -50 HP, breaks Fur Armour]") and bear_trap.endswith("[no effect]")
        assert decline == "Play no card"


@in_both_languages
async def test_a_key_that_is_off_says_why(language):
    async with seated(dungeon("H", turn="master"), language) as (pilot, screen):
        say = screen.live.words.say
        await pilot.press("b")
        assert say("off.no_mana") in screen_text(pilot.app)
        await pilot.press("w")
        assert say("off.no_blocks") in line_with(pilot, say("choice.place_block"))


@pytest.mark.parametrize(("language", "fell"), [("en", "Hero fell"), ("ja", "勇者が倒れた")])
async def test_what_the_other_side_did_stays_on_screen_until_the_player_acts(language, fell):
    table = dungeon("H s", "W s")
    table.set("hero", hp=1)
    async with seated(table, language) as (pilot, screen):
        stage, words, before = screen.stage, screen.live.words, screen.stage.map.region
        table.end_turn()
        table.do("pray")
        table.attack("slime#1", "hero")
        table.attack("slime#2", "warrior")
        (hit,) = table.heard(kind="damaged")
        table.end_turn()
        screen.live.scene = scene_of(table, words, prompt_id=2)
        stage.show(screen.live.scene, [])
        await pilot.pause()
        shown = screen_text(pilot.app)
        assert fell in shown and f"-{hit['amount']}" in shown and words("dungeon.down") in shown
        assert stage.map.region == before
        await pilot.press("down", "enter")
        assert screen.live.sent and fell not in screen_text(pilot.app)


async def test_an_enter_that_does_nothing_says_why():
    async with seated(dungeon("H #")) as (pilot, screen):
        await pilot.press("enter")
        assert "Take the cursor to a marked" in screen_text(pilot.app)
        await pilot.press("right", "enter")
        assert "Nothing can be done at b1" in screen_text(pilot.app)
        await pilot.press("1", "up", "up", "left", "enter")
        assert "This square cannot be picked" in screen_text(pilot.app)
        assert screen.live.sent == []


async def test_a_card_from_a_chest_is_listed_as_free_and_is_free():
    table = dungeon("H $")
    table.move("hero", "b1", dice=[5])
    async with seated(table) as (pilot, screen):
        await pilot.press("1")
        assert all(
            "(free)" in each.label and " gold)" not in each.label for each in screen.stage.menu.entries
        )
        await pilot.press("1")
        gold = table.state.party.gold
        table.do(**screen.live.sent[0])
        assert table.state.party.gold == gold


async def test_a_resting_skill_says_when_it_is_ready():
    table = dungeon("H x", x="black_dragon")
    table.skill("hero", "brave_slash", target="black_dragon#1")
    table.next_turn()
    async with seated(table) as (pilot, _):
        assert f"Brave Slash in turn {table['hero'].resting['brave_slash']}" in screen_text(pilot.app)


async def pick(pilot, screen, words):
    """Go down the list to the entry that holds these words, and take it."""
    for _ in screen.stage.menu.entries:
        if words in str(screen.stage.menu.current.label):
            return await pilot.press("enter")
        await pilot.press("down")
    raise AssertionError(f"No entry says {words}")


@pytest.mark.parametrize(
    ("language", "steps", "plan"),
    [
        (
            "en",
            ["put a card at the top", "Mage (Default). Next trap: Pitfall", "Poison Arrow"],
            "Mage (Your list)",
        ),
        ("ja", ["最優先", "魔法使い（おまかせ）次の罠：落とし穴", "毒矢"], "魔法使い（指定の順番）"),
    ],
)
async def test_the_master_changes_her_standing_orders_from_the_list_and_reads_them(language, steps, plan):
    table = dungeon(turn="master", hand=["poison_arrow", "pitfall"], orders={})
    async with seated(table, language) as (pilot, screen):
        await pilot.press("space")
        for words in steps:
            await pick(pilot, screen, words)
        assert screen.live.sent == [{"kind": "list_trap", "hero": "mage", "card": "poison_arrow"}]
    table.do(**screen.live.sent[0])
    async with seated(table, language) as (pilot, _):
        await pilot.press("o")
        lines = screen_text(pilot.app).splitlines()
        at = lines.index(line_with(pilot, plan))
        assert steps[-1] in lines[at] and f"1. {steps[-1]}" in lines[at + 1]


def test_the_page_of_orders_marks_wasted_and_missing_cards_and_is_the_masters_alone():
    words, lists = Words("en", plain(texts_of(GAME))), {"hero": ("bomb", "bear_trap")}
    master, heroes = (
        board_of(scene_of(dungeon(turn=turn, hand=["bear_trap", "pitfall"], orders=lists), words)).pages()
        for turn in ("master", "heroes")
    )
    assert master["orders"]()[:4] == [
        "Hero (Your list). Next trap: Bear Trap",
        "  1. Bomb (not in hand)",
        "  2. Bear Trap (wasted)",
        "  Left out: Pitfall",
    ]
    assert "orders" not in heroes
