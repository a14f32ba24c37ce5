"""Two servers whose stored matches differ only in what one viewer may not know, played in step.

The second world holds a scramble of the first, and gets secret actions and team talk of its own. An honest
copy of the rules says when a move would reveal the difference; for that move the worlds are made alike.
"""

import hashlib
from collections import Counter
from contextlib import AsyncExitStack
from itertools import cycle, zip_longest

from msgspec.structs import replace

from fusefuda.conformance.trial import Coverage, Trial
from fusefuda.engine import SPECTATOR, Dice
from fusefuda.engine.dice import match_key
from fusefuda.engine.referee import ActMove, TakebackMove
from tests.secrecy.world import CODE, World

MOVES_BETWEEN_DISTURBANCES = 3


class Leak(AssertionError):
    def __init__(self, channel, one, other):
        super().__init__(f"{channel} differs:\n{one!r:.2000}\n{other!r:.2000}")
        self.channel = channel


class Twins(AsyncExitStack):
    """The servers run `served`, which may have a planted leak. `honest` is the judge's copy of the game."""

    def __init__(self, folder, honest, served, viewer, bot_pool, seed=0, compress=False):
        super().__init__()
        self.honest, self.viewer = honest, viewer
        self.dice = Dice.seeded(seed)
        self.seen = Counter()
        self._now = 1_000_000
        room_seed = hashlib.sha256(f"room {seed}".encode()).digest()
        self.worlds = self.first, self.second = [
            World(folder / f"{name}.db", served, viewer, bot_pool, lambda: self._now, room_seed, compress)
            for name in "ab"
        ]

    async def sit_down(self, **room):
        """Open the room in both worlds, and play its lobby."""
        for world in self.worlds:
            await self.enter_async_context(world)
            clock = {"bank": 3600, "increment": 5}
            await world.create_room({"game": self.honest.id, "listed": True, "clock": clock, **room})
            for who in [*world.live.room.free_seats, *[SPECTATOR] * (self.viewer == SPECTATOR)]:
                await world.join(who)
            while world.live.room.match is None:
                await world.play(ActMove(next(iter(world.live.prompts)), {"kind": "ready"}))
        live = self.first.live
        key = match_key(bytes.fromhex(live.room.seed), live.room.entropy)
        self.judge = Trial(self.honest, live.table, key, self.dice, Coverage())

    async def play(self, moves):
        """Raises Leak. Stops early if the match would end, since its replay then reveals everything."""
        disturbances = cycle(
            (self._blunder, self._ask_over_http, self._pass_by, self._reconnect, self._whisper, self._reload)
        )
        await self._scramble()
        for number in range(moves):
            self._now += 200
            for world in self.worlds:
                await world.charge_clocks()
            if number % MOVES_BETWEEN_DISTURBANCES == 0:
                await next(disturbances)()
                await self._compare()
            await self._act_in_secret()
            if not await self._move():
                break
            await self._compare()

    def _position(self, world):
        return self.judge.referee.position(world.live.match)

    def _alike(self, one, other):
        return all(
            self.judge.shown(one, who) == self.judge.shown(other, who)
            and self.judge.heard(one, who) == self.judge.heard(other, who)
            and (one.match.undo_seat == who) == (other.match.undo_seat == who)
            for who in (self.viewer, SPECTATOR)
        )

    async def _scramble(self):
        one = self._position(self.first)
        await self.second.store_match(replace(one.match, state=self.judge.scrambled(one, self.viewer)))

    async def _move(self):
        one, other = map(self._position, self.worlds)
        move = self.judge.random_move(one)
        if one.match.undo_seat and self.dice.below(8) == 0:
            move = TakebackMove(one.match.undo_seat)
        after = self.judge.referee.play(one, move)
        if after.outcome:
            return False
        twin_move = self._hidden_twin(other, move, after)
        if twin_move is None:
            await self.second.store_match(one.match)
        await self.first.play(move)
        await self.second.play(twin_move or move)
        self.seen.update(event.data["kind"] for event in after.events)
        differ = self.first.live.match.state != self.second.live.match.state
        self.seen["moves apart" if differ else "moves alike"] += 1
        if not differ:
            await self._scramble()
        return True

    def _hidden_twin(self, other, move, after):
        """A move for the second world, another one if possible, that the viewer cannot tell from `move`."""
        if isinstance(move, ActMove):
            others = self.judge.some_actions(other.prompts[move.seat], 2) if move.seat != self.viewer else []
            for action in (*others, move.action):
                result = self.judge.try_move(other, ActMove(move.seat, action))
                if result and self._alike(after, result):
                    self.seen["other choices"] += action != move.action
                    return ActMove(move.seat, action)
        return None

    async def _act_in_secret(self):
        """In the second world alone, another seat does what the viewer cannot see, and may undo it."""
        position = self._position(self.second)
        for seat in sorted(position.prompts.keys() - {self.viewer}):
            for action in self.judge.some_actions(position.prompts[seat], 3):
                after = self.judge.referee.play(position, ActMove(seat, action))
                if all(self.judge.unnoticed(position, after, who) for who in (self.viewer, SPECTATOR)):
                    await self.second.play(ActMove(seat, action))
                    self.seen.update(["secret actions", f"secret {action['kind']}"])
                    if self.second.live.match.undo_seat == seat and self.dice.below(2):
                        await self.second.play(TakebackMove(seat))
                        self.seen["secret takebacks"] += 1
                    return

    async def _blunder(self):
        """The viewer tries every message that should be refused, or answered without a change."""
        live = self.first.live
        ask = live.room.asks.get(self.viewer)
        held = ask.id if ask else 1
        others = [
            prompt.random_action(self.dice) for seat, prompt in live.prompts.items() if seat != self.viewer
        ]
        mine = live.prompts.get(self.viewer)
        messages = [
            {"t": "act", "prompt": held, "action": {"kind": "peek"}},
            *(
                {"t": "act", "prompt": held, "action": each}
                for each in others
                if not (mine and mine.offered(each))
            ),
            *({"t": "act", "prompt": guess, "action": {"kind": "peek"}} for guess in (held - 1, held + 1)),
            *([{"t": "act", "prompt": ask.answered, "action": ask.answer}] if ask and ask.answer else []),
            {"t": "takeback", "prompt": held + 1},
            {"t": "hint"},
            {"t": "save_draft"},
            {"t": "recap"},
            {"t": "load_draft", "text": "?"},
            {"t": "claim", "seat": "p2", "how": "win"},
            {"t": "rematch"},
            {"t": "chat", "text": "Where is it?"},
            {"t": "peek"},
        ]
        for world in self.worlds:
            for message in messages:
                await world.send(self.viewer, **message)

    async def _ask_over_http(self):
        for world in self.worlds:
            await world.wait_until_listed()
            for path in (f"/api/rooms/{CODE}", "/api/rooms", f"/r/{CODE}", "/api/games", "/readyz"):
                await world.get(path)
            assert await world.list_games() == (self.viewer != SPECTATOR)
            self.seen[f"replay {await world.get(f'/api/rooms/{CODE}/replay')}"] += 1
            for route in ("review", "practice"):
                assert await world.post(f"/api/rooms/{CODE}/{route}", step=0, seat="p1") == 409

    async def _pass_by(self):
        for world in self.worlds:
            await world.join("late")
            await world.leave("late")

    async def _reconnect(self):
        for world in self.worlds:
            await world.leave(self.viewer)
            await world.join(self.viewer, device=self._now)

    async def _reload(self):
        for world in self.worlds:
            await world.reload()

    async def _whisper(self):
        live = self.second.live
        for seat in live.room.people:
            if self.viewer not in live.team(seat):
                await self.second.send(seat, t="chat", to="team", text="It is under the third.")
                await self.second.send(seat, t="point", at="c3")
                self.seen["whispers"] += 1

    async def _compare(self):
        for world in self.worlds:
            for who in world.sockets:
                await world.send(who)
        for one, other in zip_longest(self.first.received, self.second.received):
            if one != other:
                # A patch that one world alone gets pushes that world's other frames along.
                channels = [each[0] for each in (one, other) if each and each[0] != "pong"]
                raise Leak("patch" if "patch" in channels else channels[0], one, other)
            self.seen[one[0]] += 1
        for world in self.worlds:
            world.received.clear()
