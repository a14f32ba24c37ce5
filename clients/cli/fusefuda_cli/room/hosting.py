"""The host's controls."""

import msgspec

from fusefuda_cli.dialog import Dialog, agrees, pick
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.room.people import choose_name
from fusefuda_cli.room.room_form import RoomForm, choose_level
from fusefuda_cli.room.waits import absent
from fusefuda_cli.typed_values import read_level
from fusefuda_cli.words import folded
from fusefuda_protocol.messages import AddBot, ClockSetting, Configure, FreeSeat, Remove, RemoveSpectator


async def add_bot(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if live.scene.random_bots and not typed:
        await live.send(AddBot())
    elif level := read_level(typed, live.words) if typed else await choose_level(dialog, live.words):
        await live.send(AddBot(level))


async def remove(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    scene = live.scene
    others = [(member["name"], seat) for seat, member in scene.room["members"].items() if seat != scene.seat]
    named = [seat for name, seat in others if folded(typed) in (seat, folded(name))]
    if seat := named[0] if len(named) == 1 else await pick(dialog, live.words("command.remove"), others):
        member = scene.room["members"][seat]
        if "bot" in member or await _sure_to_remove(live, dialog, member["name"]):
            await live.send(Remove(_seat_of(live, member["name"])))


async def free_seat(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    room = live.scene.room
    names = [room["members"][seat]["name"] for seat in absent(room)]
    if name := await choose_name(live, dialog, typed, live.words("free.which"), names):
        await live.send(FreeSeat(_seat_of(live, name)))


async def remove_spectator(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    name = await choose_name(live, dialog, typed, live.words("command.eject"), live.audience.names)
    if name and await _sure_to_remove(live, dialog, name):
        await live.send(RemoveSpectator(name))


async def _sure_to_remove(live: LiveRoom, dialog: Dialog, name: str) -> bool:
    words = live.words
    return await agrees(
        dialog, words("remove.sure", name=name), words("confirm.no"), words("remove.yes", name=name)
    )


def _seat_of(live: LiveRoom, name: str) -> str:
    """Looked up after the question, since the seat may have changed hands while it stood."""
    for seat, member in live.scene.room["members"].items():
        if member["name"] == name:
            return seat
    raise live.words.mistake("left", name=name)


async def change_settings(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    room = live.scene.room
    game = next(each for each in await live.api.games() if each.id == room["game"])
    clock = msgspec.convert(room.get("clock"), ClockSetting | None)
    form = RoomForm(game, live.words, dict(room["options"]), clock, room["listed"], room["spectators"])
    form.pace = pace = room.get("pace")
    form.rated = rated = room.get("rated", False)
    rows = [*form.option_rows(), "pace", "clock", "rated"] if room["phase"] == "lobby" else []
    if await form.fill(dialog, live.words("form.apply"), [*rows, "listed", "spectators"]):
        await live.send(
            Configure(
                options=form.changed_options(room["options"], pace) or None,
                clock=msgspec.UNSET if form.clock == clock else form.clock,
                pace=msgspec.UNSET if form.pace == pace else form.pace,
                rated=None if form.rated == rated else form.rated,
                listed=form.listed,
                spectators=form.spectators,
            )
        )
