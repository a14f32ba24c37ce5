"""Takes each message from a client to its room."""

import contextlib

from fusefuda.engine import SPECTATOR, Action, Prompt, Refusal
from fusefuda.rooms.rules import views
from fusefuda.rooms.rules.names import required_name
from fusefuda.rooms.rules.requests import Message
from fusefuda.rooms.runtime import arrivals, bot_seats, indexing, recap, scrollback
from fusefuda.rooms.runtime.broadcaster import Client, Outlet, frame_of
from fusefuda.rooms.runtime.runner import RoomRunner
from fusefuda.store.interface import StoreUnavailable
from fusefuda_protocol import messages as m


async def greet(runner: RoomRunner, outlet: Outlet, hello: m.Hello) -> Client:
    await runner.refresh()
    arrival = await arrivals.arrival_of(runner.node.store, runner.live.room, hello)
    await indexing.note_arrival(runner.node, runner.live.room, arrival)
    client = await runner.admit(outlet, arrival)
    client.follows_audience = hello.audience
    if hello.audience:
        runner.broadcaster.send_audience([client])
    return client


async def handle(runner: RoomRunner, client: Client, message: m.ClientMessage) -> None:
    """Raises Refusal if the answer is no."""
    seat = client.viewer
    request = Message(seat, client.name, client.given_name, client.token, message, client.identity)
    if isinstance(message, m.Act) and seat != SPECTATOR:
        await runner.commit(request, client, message.prompt, seat)
    elif isinstance(message, m.Ping):
        # A pong says that the socket is alive, which it is while the store is away too.
        with contextlib.suppress(StoreUnavailable):
            await runner.refresh()
        client.outlet.send(frame_of(m.Pong(message.id)))
    elif isinstance(message, m.Hello):
        raise Refusal("bad_message", "This socket has said hello already.")
    elif isinstance(message, m.AskEarlier):
        client.outlet.send(frame_of(await scrollback.earlier_events(runner, client, message)))
    elif isinstance(message, m.Rename) and seat == SPECTATOR:
        await runner.refresh()
        runner.rename_spectator(client, required_name(message.name))
    elif seat == SPECTATOR and not isinstance(message, m.Chat):
        raise Refusal("not_a_player", "Spectators can only watch and chat.")
    elif isinstance(message, m.AskHint):
        await _hint(runner, client)
    elif isinstance(message, m.AskRecap):
        client.outlet.send(frame_of(await recap.recap_for(runner, client)))
    elif isinstance(message, m.SaveDraft):
        await runner.refresh()
        client.outlet.send(frame_of(m.Draft(runner.live.game.save_draft(runner.live.match.state, seat))))
    else:
        if isinstance(message, m.Claim | m.FreeSeat | m.RemoveSpectator | m.Rematch):
            # These go by who is present, which may have just changed on another node.
            await runner.refresh()
        await runner.commit(request, queue=seat)


async def _hint(runner: RoomRunner, client: Client) -> None:
    await runner.refresh()
    room = runner.live.room
    if not views.may_have_hints(room, client.viewer):
        raise Refusal(
            "not_allowed", "Hints are for solo games and games against bots.", {"variant": "no_hints"}
        )
    if room.match is None or client.viewer not in runner.live.prompts:
        raise Refusal("not_allowed", "Nothing is asked of you now.", {"variant": "not_asked"})
    prompt = runner.live.prompt_for(client.viewer)
    assert prompt is not None
    prompt_id, (wish, reason) = await bot_seats.think(runner, client.viewer)
    if (action := _unless_fatal(wish, prompt)) != wish:
        reason = {"kind": "avoids_loss"}
    client.outlet.send(frame_of(m.Hint(prompt_id, action, reason)))


def _unless_fatal(action: Action, prompt: Prompt) -> Action:
    """A hint never leads to a sure loss while there is another choice."""
    choice = prompt.choice_of(action)
    if choice is None or choice.ends != "loss":
        return action
    return next((next(other.actions()) for other in prompt.choices.values() if other.ends != "loss"), action)
