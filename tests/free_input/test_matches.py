"""Free input through a real server, its journal, and the terminal."""

import asyncio
import os
import sys
from contextlib import closing

import httpx
import msgpack
import pytest
from textual import events
from textual.widgets import Input

from fusefuda.bots import BotPool
from fusefuda.library import builtin_game
from fusefuda_protocol.messages import Hint
from tests.cli.piped import Piped
from tests.cli.test_app_matches import playing
from tests.free_input.sealed import Sealed
from tests.secrecy.twins import Twins
from tests.support.player import PATIENCE, Player, http, new_room, seat_all

SENT = {"kind": "seal", "bid": 31_337, "cards": [9, 2], "route": ["lake", "hill", "town"], "word": " [b]猫 "}
READ = {"bid": 31_337, "cards": [2, 9], "route": ["lake", "hill", "town"], "word": "[b]猫"}


async def test_unlisted_values_are_stored_repeated_verified_and_reviewed(site, tmp_path):
    code = new_room(site.url, "sealed")
    ann, ben = await seat_all(site.url, code)
    asked = await ann.until(lambda: ann.prompt)
    assert len(msgpack.packb(asked)) < 500
    assert await ann.act(**SENT | {"bid": 100_001}) == "illegal_action"
    assert ann.errors[-1].facts == {"variant": "number", "field": "bid", "min": 0, "max": 100_000, "step": 1}
    assert await ann.act(**SENT) is None
    site.restart()
    for player in (ann, ben):
        await player.join(site.url, code)
    assert ann.view["game"]["sealed"] == {"p1": READ}
    assert await ann.ask(t="act", prompt=asked["id"], action=SENT) is None
    assert await ann.ask(t="act", prompt=asked["id"], action=SENT | {"bid": 1}) == "stale_prompt"

    # These two know only `pick`, as a client of the first release does.
    await asyncio.gather(ann.play(), ben.play())
    assert len(ann.errors) == 2
    assert not ben.errors
    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as client:
        (tmp_path / "replay").write_bytes((await client.get(f"{site.url}/api/rooms/{code}/replay")).content)
    verify = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "fusefuda",
        "verify",
        tmp_path / "replay",
        env=os.environ | {"PYTHONPATH": site.paths},
    )
    assert await verify.wait() == 0
    async with asyncio.timeout(PATIENCE):
        while True:
            _, answer = http(f"{site.url}/api/rooms/{code}/review", {})
            if answer.get("state") not in ("waiting", "working"):
                break
            await asyncio.sleep(0.1)
    assert answer.get("state") == "done", answer
    await asyncio.gather(ann.leave(), ben.leave())


@pytest.mark.parametrize("level", ["easy", "hard"])
async def test_bots_and_hints_give_legal_values(site, level):
    ann = await Player().join(site.url, new_room(site.url, "sealed", bots=1, bot_level=level))
    if ann.room["phase"] == "lobby":
        await ann.act(kind="ready")
    await ann.until(lambda: ann.prompt and ann.prompt["key"] == "seal")
    await ann.ask(t="hint")
    hint = await ann.until(lambda: next((each for each in ann.messages if isinstance(each, Hint)), None))
    assert hint.action["bid"] == 99_999
    assert await ann.act(**hint.action) is None
    assert await ann.play()
    assert "bot_f" not in site.log
    await ann.leave()


def test_a_clock_that_runs_out_plays_the_least_that_is_legal():
    game = builtin_game(Sealed)
    prompt = game.prompts(state := game.state_type(1, {}))["p1"]
    passed = prompt.offered(game.passing_action(state, "p1", prompt))
    assert (passed["bid"], passed["cards"], passed["word"]) == (0, [], "?")


@pytest.mark.parametrize("viewer", ["p1", "spectator"])
async def test_what_is_sealed_does_not_change_a_byte_for_others(tmp_path, viewer):
    game = builtin_game(Sealed)
    with closing(BotPool(1, timeout=120)) as pool:
        async with Twins(tmp_path, game, game, viewer, pool) as twins:
            await twins.sit_down(options={"rounds": 12})
            await twins.play(20)
    assert twins.seen["other choices"]
    assert twins.seen["moves apart"]


async def test_the_line_mode_takes_full_width_digits_and_names_a_limit(site, tmp_path):
    async with Piped(
        tmp_path, "--game", "sealed", "--bots", 1, "-o", "rounds=1", "--server", site.url
    ) as client:
        await client.expect("Type the number")
        client.type("100001")
        await client.expect("does not fit")
        await client.expect("from 0 to 100000")
        client.type("5", "", "３１３３７", "９ １-２", "2 1 3", "//[b]猫\x1b")
        await client.expect(r"You seal 31337; 1, 2, 9; lake, hill, town; /\[b\]猫$")
        await client.expect("Match over")


async def test_the_app_has_a_control_for_each_kind(site, tmp_path):
    async with playing(site, tmp_path, game="sealed", bots=1) as hands:
        await hands.see("Your bid")
        await hands.press("3")
        await hands.until(lambda: isinstance(hands.app.focused, Input))
        await hands.press(*"１３３７0", "enter")
        await hands.see("does not fit")
        await hands.press("backspace", "enter")
        await hands.see("[ ] Card 1")
        await hands.press("9", "2", "4", "enter")
        await hands.see("[x] Card 2")
        await hands.choose("Done (2 chosen)")
        await hands.press("2", "1")
        await hands.see("[2] hill")
        await hands.press("4", "3", "4", "enter")
        await hands.until(lambda: isinstance(hands.app.focused, Input))
        await hands.press(*"[b]q猫", "enter")
        sealed = "You seal 31337; 2, 9; lake, hill, town; [b]q猫"
        await hands.until(lambda: sealed in [line.text for line in hands.app.live.log])
        await hands.see("[b]q猫")


async def test_keys_that_come_in_a_burst_take_effect_in_their_order(site, tmp_path):
    def burst(typed):
        """As a terminal hands them over. The pilot would wait after each."""
        names = {"<": ("backspace", "\x7f"), "^": ("left", None), "\r": ("enter", "\r")}
        for letter in typed:
            hands.app.post_message(events.Key(*names.get(letter, (letter, letter))))

    async with playing(site, tmp_path, game="sealed", bots=1) as hands:
        await hands.see("Your bid")
        burst("1299<<4^3")
        await hands.see("1234")
        burst("567<<<<95<\r")
        await hands.see("> 1294 >")
        burst("tabx<c\r")
        await hands.see("Tess: abc")


async def test_a_piped_line_with_a_doubled_slash_waits_for_a_question_as_any_answer_does(site, tmp_path):
    code, ann = new_room(site.url, "sealed", options={"rounds": 1}), Player("Ann")
    async with Piped(tmp_path, code, "--server", site.url) as client:
        await client.choose("Ready")
        client.type("//early")
        await client.expect("Waiting")
        await ann.join(site.url, code)
        await ann.act(kind="ready")
        await client.expect("Type the number")
        assert "no such command" not in client.output
        await client.expect("no such command")
