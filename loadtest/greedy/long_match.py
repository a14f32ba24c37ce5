"""Plays a match of many cheap moves, for the sake of its replay."""

from fusefuda_protocol.messages import Resign
from fusefuda_protocol.session import Session
from loadtest.greedy.caller import Caller
from loadtest.greedy.rooms import EDITOR, cheap_action


async def play_long_match(caller: Caller, moves: int) -> str:
    """The code of a room whose match is over, after `moves` moves or at the limit on its length."""
    code = await caller.create_room(EDITOR)
    async with caller.enter(code, Session("Greedy")) as ws:
        await ws.get_ready()
        for number in range(moves):
            await ws.wait_for_turn()
            await ws.act(cheap_action(await ws.prompt(), number))
            if ws.is_over:
                return code
        await ws.say(Resign())
        await ws.until(lambda: ws.is_over)
    return code
