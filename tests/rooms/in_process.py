"""Nodes in the test's own process, on a real SQLite file, with a session in place of each socket."""

import contextlib

from fusefuda.app.guard import as_refusal
from fusefuda.bots import BotPool
from fusefuda.library import Library
from fusefuda.rooms.node import Node, Policy
from fusefuda.rooms.runtime import messages
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.store import store_at
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codec import decode_client, encode
from fusefuda_protocol.messages import Act
from fusefuda_protocol.session import Session


@contextlib.asynccontextmanager
async def running_hub(path, games, policy=None, **surroundings):
    """`path` may also be a store's address."""
    store = store_at(path if "://" in str(path) else f"sqlite:///{path}")
    node = Node(store, Library(games), BotPool(1), policy or Policy(0, max_lag=0), **surroundings)
    await node.store.open()
    hub = Hub(node)
    await hub.start()
    try:
        yield hub
    finally:
        await hub.stop()
        node.bot_pool.close()
        await node.store.close()


class Visitor:
    """`enter` and `say` return the refusal's code, or None."""

    def __init__(self, name="Ann", role="player", **secrets):
        self.session = Session(name, role, **secrets)
        self.messages = []
        self.close_code = self.runner = self.client = None

    @property
    def view(self):
        return self.session.view

    def send(self, frame):
        self.messages.append(self.session.receive(frame).message)

    def close(self, code):
        self.close_code = code

    async def enter(self, hub, code):
        self.close_code = None
        try:
            self.runner = await hub.open(code)
            self.client = await messages.greet(self.runner, self, decode_client(self.session.hello()))
        except Exception as error:
            return as_refusal(error).code

    async def say(self, message):
        try:
            await messages.handle(self.runner, self.client, decode_client(encode(message)))
        except Exception as error:
            return as_refusal(error).code


async def playing(hub, room=None):
    """A shell game that has begun: its code, the hider and the seeker."""
    code = (await hub.create(room or NewRoom("shell-game"))).code
    players = Visitor("Ann"), Visitor("Ben")
    for player in players:
        await player.enter(hub, code)
        await answer(player, kind="ready")
    return code, *players


def answer(player, **action):
    return player.say(Act(player.view["prompt"]["id"], action))
