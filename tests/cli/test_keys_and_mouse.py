"""What each key and click sends, on stored views."""

from fusefuda_cli.app.dialogs import Page
from fusefuda_cli.boards import board_of
from fusefuda_cli.games.dungeon_desu.floor import point_of
from fusefuda_protocol.messages import Hint, Point, Takeback
from tests.cli.still import DUNGEON, MAIDEN, screen_text, showing, strips


async def click_square(pilot, screen, square):
    await pilot.click(screen.stage.map, offset=screen.stage.map.offset_of(point_of(square)))


async def click_text(pilot, text):
    row, line = next((row, strip.text) for row, strip in enumerate(strips(pilot.app)) if text in strip.text)
    await pilot.click(offset=(line.index(text), row))


def offered(screen):
    """What was sent, after checking that the prompt offers each of the actions."""
    assert all(board_of(screen.live.scene).action_label(each) for each in screen.live.sent)
    return screen.live.sent


async def test_enter_on_a_lit_square_moves_and_on_a_lit_enemy_attacks():
    async with showing(DUNGEON, "heroes") as (pilot, screen):
        await pilot.press("down", "enter", "up", "up", "right", "enter")
        move, attack = offered(screen)
        assert move == {"kind": "move", "unit": "hero", "to": "j10"}
        assert (attack["kind"], screen.live.scene.game["units"][attack["target"]]["at"]) == ("attack", "k8")


async def test_a_click_selects_a_unit_and_another_moves_it():
    async with showing(DUNGEON, "heroes") as (pilot, screen):
        await click_square(pilot, screen, "r16")
        assert screen.live.sent == []
        await click_square(pilot, screen, "m13")
        await click_square(pilot, screen, "n13")
        assert offered(screen) == [{"kind": "move", "unit": "mage", "to": "n13"}]


async def test_tab_goes_round_the_units_and_escape_backs_out_of_a_purchase():
    async with showing(DUNGEON, "heroes") as (pilot, screen):
        await pilot.press("tab")
        assert "Warrior: move" in screen_text(pilot.app)
        assert "Hero: move" not in screen_text(pilot.app)
        await pilot.press("b")
        assert "Which card?" in screen_text(pilot.app)
        await pilot.press("escape", "Ｅ")
        assert offered(screen) == [{"kind": "end_turn"}]


async def test_the_scroll_keys_do_nothing_on_a_short_page_and_move_a_long_one():
    async with showing(DUNGEON, "heroes") as (pilot, _):
        await pilot.press("i")
        bag = screen_text(pilot.app)
        assert "Bag and hand" in bag
        await pilot.press("down", "up", "pagedown", "space", "pageup", "end", "home")
        assert screen_text(pilot.app) == bag
        await pilot.app.push_screen(Page("", pilot.app.screen.words, [f"line {n}." for n in range(99)]))
        await pilot.press("end")
        await pilot.wait_for_scheduled_animations()
        assert "line 98." in screen_text(pilot.app)


async def test_the_editor_offers_what_can_be_done_at_a_square():
    async with showing(DUNGEON, "editor") as (pilot, screen):
        await click_square(pilot, screen, "j8")
        await click_text(pilot, "Swap two chips")
        await click_square(pilot, screen, "g11")
        await pilot.press("x")
        await click_square(pilot, screen, "h11")
        await click_text(pilot, "Place: block")
        await click_text(pilot, "r ready")
        assert offered(screen) == [
            {"kind": "swap_chips", "first": "j8", "second": "g11"},
            {"kind": "remove", "at": "g11"},
            {"kind": "place", "piece": "block", "at": "h11"},
            {"kind": "ready"},
        ]


async def test_the_list_follows_the_selected_card_of_the_fan():
    async with showing(MAIDEN, "fan") as (pilot, screen):
        await pilot.press("left", "enter")
        await click_text(pilot, "Key Carved")
        await pilot.press("enter")
        assert [(each["kind"], each["card"]) for each in offered(screen)] == [
            ("upgrade", shown["card"])
            for shown in screen.live.scene.game["quests"]["p1"]["encounter"]["fan"][1::3]
        ]


async def test_foresight_keeps_with_enter_and_buries_with_b():
    async with showing(MAIDEN, "foresight") as (pilot, screen):
        await pilot.press("left", "enter", "left", "b")
        foreseen = screen.live.scene.game["quests"]["p1"]["foreseen"]
        assert offered(screen) == [
            {"kind": "keep", "card": foreseen[4]},
            {"kind": "bury", "card": foreseen[3]},
        ]


async def test_team_chat_in_japanese_a_ping_a_takeback_and_playing_the_hint():
    def in_a_team(shot):
        shot["view"]["can"] = {"team": True, "takeback": True}

    async with showing(DUNGEON, "heroes", change=in_a_team) as (pilot, screen):
        prompt = screen.live.scene.prompt["id"]
        await pilot.press("t", *"eq 右へ", "tab", "enter", "p", "u")
        screen.live.hint = Hint(prompt, {"kind": "end_turn"})
        await pilot.press("h")
        assert screen.live.sent == [("eq 右へ", "team"), Point("j9"), Takeback(prompt), {"kind": "end_turn"}]


async def test_escape_sequences_and_markup_in_names_and_chat_stay_text():
    def hostile(shot):
        name = "[b]\x1b[2J{x}[/]"
        shot["view"]["room"]["members"]["p2"]["name"] = name
        shot["events"] = [{"kind": "chat", "name": name, "text": "[@click=app.quit]\x1b]0;x\x07\nhi"}]

    async with showing(DUNGEON, "lobby", change=hostile) as (pilot, _):
        assert "p2  [b][2J{x}[/]" in screen_text(pilot.app)
        await pilot.press("l")
        assert "[b][2J{x}[/]: [@click=app.quit]]0;x hi" in screen_text(pilot.app)
        assert "\x1b" not in screen_text(pilot.app)
