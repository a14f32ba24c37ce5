"""Bots in a room's seats, and hints."""

import asyncio
import contextlib
import hashlib
from functools import partial
from time import monotonic

from fusefuda import logs
from fusefuda.bots import sight_of
from fusefuda.engine import Action, Dice, Refusal, Seat
from fusefuda.rooms import play
from fusefuda.rooms.host import Host
from fusefuda.rooms.records import NewerFormat
from fusefuda.store.interface import StoreUnavailable
from fusefuda_protocol.messages import BotLevel

_MAX_FAULTS = 20


async def think(host: Host, seat: Seat, level: BotLevel) -> tuple[int, Action]:
    """The seat's prompt id and a bot's answer to it. Every node comes to the same answer."""
    live = host.live
    prompt_id = live.room.asks[seat].id
    heard = host.journal.history.events()
    sight = sight_of(live.game, live.match.state, seat, live.prompts[seat], heard)
    # One-way from the seed, and apart from the match's dice, so it gives a bot no look at them.
    seed = hashlib.sha256(f"bot {seat} {prompt_id} {live.room.seed}".encode()).digest()
    return prompt_id, await host.node.thinkers.decide(live.game, sight, level, seed)


async def play_seat(host: Host, seat: Seat) -> None:
    """Answer the seat's prompts for as long as it has any and a bot holds it."""
    pause = host.node.policy.bot_pause
    faults = 0
    while (level := host.live.room.members[seat].bot) and (prompt := host.live.prompts.get(seat)):
        # Rooms that nobody is in need no pause, and take turns so that they crowd out no player's bot.
        deserted = host.deserted
        async with host.node.unwatched_turn if deserted else contextlib.nullcontext():
            if host.live.prompts.get(seat) is not prompt:
                continue
            show_at = monotonic() + (0 if deserted else pause)
            prompt_id, action = await think(host, seat, level)
        await asyncio.sleep(max(0, show_at - monotonic()))
        if faults:
            action = prompt.random_action(Dice.seeded(f"{prompt_id} {faults}"))
        told = host.journal.history.latest_public
        try:
            await host.commit(partial(play.act_as_bot, seat=seat, prompt_id=prompt_id, action=action))
            faults = 0
        except Refusal:
            if host.closed:
                return
        except (StoreUnavailable, NewerFormat):
            raise
        except Exception as error:
            faults += 1
            if faults == _MAX_FAULTS:
                raise
            logs.fault("bot_move_failed", error, room=host.code)
        # The pause lets people follow what they saw. After a secret action it would only tell of it.
        pause = 0 if host.journal.history.latest_public is told else host.node.policy.bot_pause
