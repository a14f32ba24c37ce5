import asyncio
import re

import pytest

from tests.cli.piped import Piped
from tests.support.player import Player, new_room

SHORT_DUNGEON = {"sheets": 4, "turn_limit": 2}


def plain(config, server, *arguments, name="Tess"):
    return Piped(config, *arguments, "--server", server.url, "--name", name, "--plain")


async def test_two_terminals_on_one_computer_finish_a_dungeon_match_by_its_code(server, tmp_path):
    code = new_room(server.url, "dungeon-desu", SHORT_DUNGEON)
    async with (
        plain(tmp_path, server, code, name="Ann") as ann,
        plain(tmp_path, server, code.lower()) as tess,
    ):
        assert await asyncio.gather(ann.play(seed=1), tess.play()) == [0, 0]
    assert (ann.output + tess.output).count("Match over: you win!") == 1
    for client in (ann, tess):
        assert client.lines[-1] == "Dice checked: the seed is the promised one, and your entropy is in it."
        assert "Hero at " in client.output
        assert not re.search(r"\x1b|cli\.", client.output + client.errors)


@pytest.mark.parametrize("mode", ["race", "coop"])
async def test_a_shared_mode_of_maidens_quest_is_played_to_its_end(server, tmp_path, mode):
    code = new_room(server.url, "maidens-quest", {"mode": mode, "difficulty": "extreme"})
    other = await Player("Ben").join(server.url, code)
    async with plain(tmp_path, server, code) as tess:
        assert (await asyncio.gather(tess.play(seed=2), other.play()))[0] == 0
    assert tess.lines[-2].startswith("Match over")
    assert re.search("^Ben as ", tess.output, re.M)
    await other.leave()
