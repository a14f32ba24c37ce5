"""What each message from a guest asks of the room."""

import contextlib

from msgspec.structs import replace

from fusefuda.engine import SPECTATOR, Refusal
from fusefuda.rooms import bot_seats, ledger, lobby, play, profiles, rematch, talk, views
from fusefuda.rooms.gallery import Guest, Outlet, frame_of
from fusefuda.rooms.host import Decide, Host
from fusefuda.rooms.live import Change, LiveRoom
from fusefuda.rooms.room import Member, fingerprint
from fusefuda.store.interface import StoreUnavailable
from fusefuda_protocol import messages as m
from fusefuda_protocol.plain_text import plain_text

MIN_TOKEN = 22
_NEVER_REFUSED = (m.Act, m.Resign, m.Claim, m.Remove, m.Leave)
"""What a room needs in order to go on. None can be repeated without something else that is paid for."""


async def greet(host: Host, outlet: Outlet, hello: m.Hello) -> Guest:
    name = plain_text(hello.name)
    if hello.role == "spectator":
        return await host.admit(outlet, Member(name or "Guest"))
    if hello.token is None or len(hello.token) < MIN_TOKEN:
        raise Refusal("bad_message", f"A player's `token` must have {MIN_TOKEN} to 64 characters.")
    profile = fingerprint(hello.profile) if hello.profile else None
    unlocks: list[str] = []
    if profile and host.live.room.match is None:
        unlocks = (await profiles.unlocks_of(host.node.store, profile)).get(host.live.room.game, [])
    person = Member(
        name, fingerprint(hello.token), entropy=hello.entropy, profile=profile, unlocks=tuple(unlocks)
    )
    return await host.admit(outlet, person)


async def handle(host: Host, guest: Guest, message: m.ClientMessage) -> None:
    """Raises Refusal if the answer is no."""
    seat = guest.viewer
    if isinstance(message, m.Act) and seat != SPECTATOR:
        await _commit(host, guest, message, lambda live: _act(host, live, seat, message))
    elif isinstance(message, m.Ping):
        # A pong says that the socket is alive, which it is while the store is away too.
        with contextlib.suppress(StoreUnavailable):
            await host.refresh()
        guest.outlet.send(frame_of(m.Pong(message.id)))
    elif isinstance(message, m.Hello):
        raise Refusal("bad_message", "This socket has said hello already.")
    elif isinstance(message, m.Chat):
        await _commit(host, guest, message, lambda live: talk.chat(live, seat, guest.name, message))
    elif seat == SPECTATOR:
        raise Refusal("not_a_player", "Spectators can only watch and chat.")
    elif isinstance(message, m.AskHint):
        await _hint(host, guest)
    elif isinstance(message, m.SaveDraft):
        await host.refresh()
        guest.outlet.send(frame_of(m.Draft(host.live.game.save_draft(host.live.match.state, seat))))
    else:
        if isinstance(message, m.Claim):
            await host.refresh()
        await _commit(host, guest, message, lambda live: _decide(host, live, seat, message))


def _act(host: Host, live: LiveRoom, seat: str, message: m.Act) -> Change | None:
    change = play.act(live, seat, message.prompt, message.action)
    return change if ledger.may_act(host.journal.ledger, seat) else play.forfeit_instead(live, change)


def _decide(host: Host, live: LiveRoom, seat: str, message: m.ClientMessage) -> Change | None:
    match message:
        case m.Resign():
            return play.resign(live, seat)
        case m.Takeback(prompt_id):
            return play.take_back(live, seat, prompt_id)
        case m.LoadDraft(text):
            return play.load_draft(live, seat, text)
        case m.Claim(other, how):
            return play.claim(live, seat, other, how, host.gone)
        case m.Point(at):
            return talk.point(live, seat, at)
        case m.Rematch(swap):
            return rematch.ask(live, seat, swap)
        case m.Configure():
            return lobby.configure(live, seat, message, host.node.library)
        case m.AddBot(level):
            return lobby.add_bot(live, seat, level)
        case m.Remove(other):
            return lobby.remove(live, seat, other)
        case m.Leave():
            return lobby.leave(live, seat)
    raise AssertionError(f"{type(message).__name__} has no handler")


async def _commit(host: Host, guest: Guest, message: m.ClientMessage, decide: Decide) -> None:
    def checked(live: LiveRoom) -> Change | None:
        # A request may have waited while its sender lost the seat, and must not act for the next owner.
        member = live.room.members.get(guest.viewer)
        if (member and member.token) != guest.token:
            raise Refusal("removed", "You no longer have a seat in this room.")
        change = decide(live)
        if change is None or isinstance(message, _NEVER_REFUSED):
            return change
        return replace(change, account=ledger.extras_account(live.room, guest.viewer))

    async with host.turn_of(guest.viewer):
        if isinstance(message, m.Act):
            await host.commit(checked, guest, message.prompt)
        else:
            await host.commit(checked)


async def _hint(host: Host, guest: Guest) -> None:
    await host.refresh()
    room = host.live.room
    if not views.may_have_hints(room, guest.viewer):
        raise Refusal("not_allowed", "Hints are for solo games and games against bots.")
    if room.match is None or guest.viewer not in host.live.prompts:
        raise Refusal("not_allowed", "Nothing is asked of you now.")
    guest.outlet.send(frame_of(m.Hint(*await bot_seats.think(host, guest.viewer, "normal"))))
