"""Two servers that differ in secrets, and in secret actions, tell a chat the same bytes."""

from contextlib import closing

import pytest

from fusefuda.bots import BotPool
from fusefuda.library import builtin_game, game_type
from fusefuda.notices.message import chat_json, push_json
from fusefuda.notices.settings import NoticeSettings
from fusefuda.rooms.rules.notices import due_notices
from fusefuda.rooms.runtime.notifying import message_for
from tests.secrecy.twins import Twins


def notices_of(world):
    """With its id, which decides whether a notice goes out."""
    live, now = world.live, world.runner.now()
    messages = {each.id: message_for(live, each) for each in due_notices(live, world.runner.presence, now)}
    return [
        (id, chat_json(each, NoticeSettings(), now), push_json(each, "en")) for id, each in messages.items()
    ]


@pytest.mark.parametrize(
    ("game", "options"), [("dungeon-desu", {}), ("maidens-quest", {"mode": "coop", "players": 2})]
)
async def test_notices_do_not_depend_on_secrets(tmp_path, game, options):
    rules, compared = builtin_game(game_type(game)), set()
    with closing(BotPool(1)) as bot_pool:
        async with Twins(tmp_path, rules, rules, "spectator", bot_pool) as twins:
            await twins.sit_down(pace=1, clock=None, options=options)
            for _ in range(5):
                await twins.play(3)
                assert notices_of(twins.first) == notices_of(twins.second)
                compared.update(notices_of(twins.first))
    assert len(compared) > 1 and twins.seen["moves apart"]
