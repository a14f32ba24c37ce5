"""The goal, the terms and a hint's reason in the terminal."""

import pytest

from fusefuda_protocol.messages import Hint
from tests.cli.still import DUNGEON, MAIDEN, screen_text, showing

TABLES = {
    "dungeon": (DUNGEON, "heroes", {"kind": "heroes", "cores": 3, "limit": 9}, "piece.core"),
    "maiden": (MAIDEN, "obstacle", {"kind": "climb", "rests": 3}, "term.level"),
}


@pytest.mark.parametrize(("table", "language", "rows"), [("dungeon", "en", 24), ("maiden", "ja", 30)])
async def test_g_shows_the_goal_and_the_terms_and_a_taller_screen_always_has_the_goal(table, language, rows):
    game, moment, goal, term = TABLES[table]

    def with_goal(shot):
        shot["view"]["goal"] = goal

    async with showing(game, moment, language, (80, rows), change=with_goal) as (pilot, screen):
        words = screen.live.words
        line = words.say(f"goal.{goal['kind']}", goal)
        assert (line in screen_text(pilot.app)) == (rows > 24)
        await pilot.press("g")
        assert line in screen_text(pilot.app)
        assert words.say(term.replace(".", "_help."))[:8] in screen_text(pilot.app)


async def test_a_hint_is_followed_by_its_reason():
    async with showing(DUNGEON, "heroes") as (pilot, screen):
        await screen.live._handle(Hint(screen.live.prompt["id"], {"kind": "end_turn"}, {"kind": "done"}))
        await pilot.pause()
        assert "Nothing else is worth doing" in screen_text(pilot.app)
