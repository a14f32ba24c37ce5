"""How many bots one worker carries: `python -m loadtest.bench.bots`. The method is in docs/performance.md."""

import asyncio
import random
from contextlib import closing

import psutil

from fusefuda.bots import BotPool, decide
from fusefuda.engine import Action, AnyGame, Dice, Sight
from fusefuda.library import builtin_game, game_type
from fusefuda.rooms.node import Policy
from fusefuda.simulation import play_match
from loadtest.games import GAMES

MATCHES = 10
DECISIONS = 500


def sights_of(game: AnyGame) -> list[Sight]:
    """A sample of what normal bots are asked."""
    sights = []

    def noting(game: AnyGame, sight: Sight, dice: Dice) -> Action:
        sights.append(sight)
        return decide(game, sight, "normal", dice)

    for number in range(MATCHES):
        play_match(game, game.options_type(), {"*": noting}, seed=0, number=number)
    return random.Random(0).sample(sights, min(DECISIONS, len(sights)))


async def seconds_a_decision(game: AnyGame, sights: list[Sight], level: str) -> float:
    with closing(BotPool(1)) as bot_pool:
        await bot_pool.decide(game, sights[0], level, b"")  # This one pays for the worker's start.
        worker = psutil.Process(bot_pool.pids[0])
        before = worker.cpu_times()
        for number, sight in enumerate(sights):
            await bot_pool.decide(game, sight, level, str(number).encode())
        after = worker.cpu_times()
        assert not bot_pool.fallbacks
    return (after.user + after.system - before.user - before.system) / len(sights)


async def main() -> None:
    print("| game | level | ms of CPU a decision | bots a worker |\n|---|---|---|---|")
    for game_id in GAMES:
        game = builtin_game(game_type(game_id))
        sights = sights_of(game)
        for level in ("normal", "hard"):
            seconds = await seconds_a_decision(game, sights, level)
            print(f"| {game_id} | {level} | {seconds * 1000:.1f} | {Policy().bot_pause / seconds:,.0f} |")


if __name__ == "__main__":
    asyncio.run(main())
