"""A quick match or a side that the game cannot serve is not offered."""

import contextlib

import pytest

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.entrance.home import Home
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Refused
from fusefuda_protocol.bodies import QuickRequest
from tests.cli.test_first_menu import Script
from tests.support.game_for_four import server_with_game_for_four


async def test_a_game_for_four_is_left_out_of_quick_match_and_its_queue_says_why(tmp_path):
    with server_with_game_for_four(tmp_path) as server:
        connector = Connector(server.url, "Tess", Words(), Credentials(tmp_path), None)
        async with contextlib.aclosing(connector):
            api = await connector.api()
            games = {game.id: game for game in await api.games()}
            assert [name for name, game in games.items() if game.no_quick_match] == ["four"]
            assert (games["four"].sides, games["dungeon-desu"].sides) == ([], ["master", "heroes"])
            script = Script("Quick", "Maiden", "Casual", "Quit", patient=False)
            await Home(connector, script).visit()
            assert len(script.offers[1]) == len(games) - 1
            with pytest.raises(Refused) as refused:
                await api.quick_match(QuickRequest("four", "t" * 32))
            assert connector.words.refusal(refused.value).startswith("This game has no quick match.")
