"""Reviewing a finished match in the terminal, and playing on from it."""

import asyncio

import pytest

from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing
from tests.support.reviewed import blundered


@pytest.fixture(scope="module")
def match(server):
    return asyncio.run(blundered(server.url))


async def test_the_app_draws_the_graph_and_plays_on_from_a_blunder(server, tmp_path, match):
    code, review = match
    before, last = review["mistakes"]["p1"][0]["step"] - 1, len(review["chances"]["p1"]) - 1
    async with playing(server, tmp_path, invitation=code, watch=True) as hands:
        await hands.choose("Review the match")
        await hands.see(f"Step {last} of {last}: Ann")
        assert "100%|" in screen_text(hands.app) and "Played: ." not in screen_text(hands.app)
        await hands.choose("Play on from here")
        await hands.see("Choose an earlier step")
        await hands.press("left")
        await hands.see(f"Step {last - 1} of")
        await hands.click("#graph", offset=(5, 1))
        await hands.see("Step 0 of")
        await hands.choose(f"After step {before},")
        await hands.see(f"Replay, step {before} of {last}:")
        await hands.press("escape")
        await hands.see(f"Step {before} of")
        await hands.choose("Play on from here")
        await hands.until(lambda: hands.app.live.prompt)
        assert hands.app.live.scene.room["practice"] and hands.app.live.seat.code != code
        await hands.see("Practice in room")


async def test_the_line_mode_tells_the_same_in_japanese(server, tmp_path, match):
    flags = (match[0], "--server", server.url, "--watch", "--stay", "--plain", "--lang", "ja")
    async with Piped(tmp_path, *flags) as tess:
        await tess.expect("/review")
        tess.type("/review")
        await tess.choose("勝率と")
        await tess.expect(r"^0/\d+手目：Ann \d+%")
        await tess.choose(f"{match[1]['mistakes']['p1'][0]['step'] - 1}手目の後")
        await tess.choose(f"{match[1]['mistakes']['p1'][0]['step'] - 1}手目から指し直す")
        await tess.expect("練習します")
        assert await tess.question()
    assert "cli." not in tess.output
