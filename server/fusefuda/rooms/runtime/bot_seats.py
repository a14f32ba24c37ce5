"""Bots in a room's seats, and hints."""

import asyncio
import contextlib
import hashlib
from collections.abc import Coroutine
from time import monotonic
from typing import Any, TypeVar

from fusefuda import logs, shares
from fusefuda.bots import Priority, sight_of
from fusefuda.bots.levels import Advice
from fusefuda.engine import Action, Dice, Refusal, Seat, Sight
from fusefuda.rooms.rules import lessons
from fusefuda.rooms.rules.requests import BotMove
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda.store.interface import NewerFormat, StoreDamaged, StoreUnavailable
from fusefuda_protocol.messages import BotLevel

T = TypeVar("T")

_MAX_FAULTS = 20


class BotStuck(Exception):
    """A bot's moves fail one after another, so trying again at once is of no use."""


async def think(runner: RoomRunner, seat: Seat) -> tuple[int, Advice]:
    """A hint: the seat's prompt id, and the normal bot's answer to it with its reason."""
    prompt_id, sight, seed = _question(runner, seat)
    address = _address(shares.current.get())
    return prompt_id, await runner.node.bot_pool.hint(runner.live.game, sight, seed, address=address)


async def play_seat(runner: RoomRunner, seat: Seat) -> None:
    """Answer the seat's prompts for as long as it has any and a bot holds it. Raises BotStuck."""
    pause = runner.node.policy.bot_pause
    faults = 0
    while not runner.closed and _is_asked(runner, seat):
        match, told = runner.live.room.match, runner.journal.history.latest_public
        try:
            if (answer := await _ponder(runner, seat, pause, faults)) is None:
                continue
            await _turn(runner.payer)
            told = runner.journal.history.latest_public
            move = BotMove(seat, *answer)
            await _metered(runner.payer, runner.commit(move))
            faults = 0
        except (StoreUnavailable, StoreDamaged, NewerFormat):
            raise
        except Exception as error:
            # A refusal is no fault if the room moved on. Otherwise the game refuses what it offered.
            if isinstance(error, Refusal) and (runner.closed or runner.live.room.match is not match):
                continue
            faults += 1
            logs.fault("bot_move_failed", error, room=runner.code)
            if faults == _MAX_FAULTS:
                raise BotStuck from error
        # The pause lets people follow what they saw. After a secret action it would only tell of it.
        pause = 0 if runner.journal.history.latest_public is told else runner.node.policy.bot_pause


async def _ponder(runner: RoomRunner, seat: Seat, pause: float, faults: int) -> tuple[int, Action] | None:
    """The prompt id and the answer, once the pause is over. None if the bot is no longer asked."""
    payer, deserted = runner.payer, runner.deserted
    # Rooms that nobody is in need no pause. An address's go one at a time, to spare the backlog.
    async with runner.node.unwatched_turn(_address(payer)) if deserted else contextlib.nullcontext():
        await _turn(payer)
        level = runner.live.room.members[seat].bot
        if level is None or not _is_asked(runner, seat):
            return None
        if faults:
            prompt_id = runner.live.room.asks[seat].id
            return prompt_id, runner.live.prompts[seat].random_action(Dice.seeded(f"{prompt_id} {faults}"))
        priority = (
            Priority.SEATED
            if runner.presence.present
            else Priority.UNWATCHED
            if runner.deserted
            else Priority.WATCHED
        )
        show_at = monotonic() + (0 if priority is Priority.UNWATCHED else pause)
        answer = await _metered(payer, _decide(runner, seat, level, priority, payer))
    await asyncio.sleep(max(0, show_at - monotonic()))
    return answer


async def _decide(
    runner: RoomRunner, seat: Seat, level: BotLevel, priority: Priority, share: shares.Share | None
) -> tuple[int, Action]:
    if scripted := lessons.scripted_action(runner.live, seat):
        return runner.live.room.asks[seat].id, scripted
    prompt_id, sight, seed = _question(runner, seat)
    return prompt_id, await runner.node.bot_pool.decide(
        runner.live.game, sight, level, seed, priority=priority, address=_address(share)
    )


def _question(runner: RoomRunner, seat: Seat) -> tuple[int, Sight, bytes]:
    """The prompt id, sight and seed, from which every node comes to the same answer.

    They hold nothing of the room: a bot's wait can be long, and would keep all its outdated views alive.
    """
    live = runner.live
    prompt_id = live.room.asks[seat].id
    heard = runner.journal.history.events()
    sight = sight_of(live.game, live.match.state, seat, live.prompts[seat], heard)
    # One-way from the seed, and apart from the match's dice, so it gives a bot no look at them.
    seed = hashlib.sha256(f"bot {seat} {prompt_id} {live.room.seed}".encode()).digest()
    return prompt_id, sight, seed


def _is_asked(runner: RoomRunner, seat: Seat) -> bool:
    live = runner.live
    return (
        live.room.members[seat].bot is not None
        and seat in live.prompts
        and not lessons.holds_back(live, seat)
    )


def _address(share: shares.Share | None) -> str:
    return share.address if share else ""


async def _turn(share: shares.Share | None) -> None:
    if share:
        await share.turn()


async def _metered(share: shares.Share | None, work: Coroutine[Any, Any, T]) -> T:
    return await (share.metered(work) if share else work)
