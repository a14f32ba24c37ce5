"""All that can be done at a table besides answering: the app's menu, and the line mode's /commands."""

from collections.abc import Awaitable, Callable
from functools import partial

from fusefuda_cli import files
from fusefuda_cli.boards import board_of
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.room import hosting, roster
from fusefuda_cli.room.table import Table
from fusefuda_cli.scene import Line
from fusefuda_cli.words import folded
from fusefuda_protocol.limits import MAX_CHAT, MAX_FRAME_BYTES
from fusefuda_protocol.messages import (
    AskHint,
    Claim,
    Draft,
    Hint,
    Leave,
    LoadDraft,
    Point,
    Rematch,
    Resign,
    SaveDraft,
    Takeback,
)
from fusefuda_protocol.plain_text import plain_text

Command = Callable[[Table, Dialog, str], Awaitable[None]]
"""Gets what was typed after its name, and asks for whatever is missing. May raise Refused."""

_LARGEST_DRAFT = MAX_FRAME_BYTES - 100


def commands_at(table: Table) -> dict[str, Command]:
    """What makes sense now, by name. Each name has the text `cli.command.<name>`."""
    scene = table.scene
    can, phase, seated = scene.view.get("can", {}), scene.room["phase"], scene.seat is not None
    host = seated and scene.room.get("host") == scene.seat
    drafting = bool(scene.prompt and scene.prompt.get("about", {}).get("draft"))
    offers: list[tuple[object, str, Command]] = [
        (seated and phase == "over", "rematch", _rematch),
        (
            host and phase == "lobby" and len(scene.room["members"]) < len(scene.room["seats"]),
            "bot",
            hosting.add_bot,
        ),
        (can.get("claim"), "claim", _claim),
        (can.get("hint"), "hint", _hint),
        (can.get("takeback"), "undo", _undo),
        (drafting, "save", _save_draft),
        (drafting, "load", _load_draft),
        (phase == "over", "download", _download),
        (True, "say", partial(_talk, team=False)),
        (can.get("team"), "team", partial(_talk, team=True)),
        (can.get("team"), "ping", _point),
        *((True, name, partial(_page, name=name)) for name in board_of(scene).pages()),
        (True, "rules", _rules),
        (True, "who", _who),
        (host and phase != "over", "settings", hosting.change_settings),
        (host and phase == "lobby" and len(scene.room["members"]) > 1, "remove", hosting.remove),
        (seated and not table.private, "carry", _carry),
        (seated and phase == "lobby", "leave", _leave),
        (seated and phase == "playing", "resign", _resign),
    ]
    return {name: command for offered, name, command in offers if offered}


async def _talk(table: Table, dialog: Dialog, typed: str, team: bool) -> None:
    text = plain_text(typed or await dialog.ask(table.words("command.team" if team else "command.say")) or "")
    if len(text) > MAX_CHAT:
        raise table.words.mistake("long_chat", limit=MAX_CHAT)
    if text:
        await table.chat(text, team)


async def _point(table: Table, dialog: Dialog, typed: str) -> None:
    if at := folded(typed or await dialog.ask(table.words("ask.place")) or ""):
        await table.send(Point(at))


async def _hint(table: Table, dialog: Dialog, typed: str) -> None:
    await table.request(AskHint(), Hint)


async def _undo(table: Table, dialog: Dialog, typed: str) -> None:
    if prompt := table.scene.prompt:
        await table.send(Takeback(prompt["id"]))


async def _page(table: Table, dialog: Dialog, typed: str, name: str) -> None:
    await dialog.show(table.words(f"command.{name}"), board_of(table.scene).pages()[name]())


async def _rules(table: Table, dialog: Dialog, typed: str) -> None:
    await dialog.show(table.words.say("game.name"), roster.rules(table.words))


async def _who(table: Table, dialog: Dialog, typed: str) -> None:
    scene, words = table.scene, table.words
    lines = [
        words("room.link", link=table.link),
        *roster.member_lines(scene, table.clocks),
        *roster.setting_lines(scene),
        words("room.commitment", commitment=scene.room["commitment"]),
    ]
    await dialog.show(words("room.title", code=table.seat.code), lines)


async def _carry(table: Table, dialog: Dialog, typed: str) -> None:
    lines = [table.words("carry.warning"), f"{table.link}#seat={table.seat.token}"]
    await dialog.show(table.words("command.carry"), lines)


async def _leave(table: Table, dialog: Dialog, typed: str) -> None:
    await table.send(Leave())


async def _resign(table: Table, dialog: Dialog, typed: str) -> None:
    words = table.words
    if await pick(dialog, words("resign.sure"), [(words("resign.no"), False), (words("resign.yes"), True)]):
        await table.send(Resign())


async def _claim(table: Table, dialog: Dialog, typed: str) -> None:
    claims = table.scene.view.get("can", {}).get("claim", {})
    entries = [
        (table.words(f"claim.{how}", seat=seat), Claim(seat, how)) for seat in claims for how in claims[seat]
    ]
    if claim := await pick(dialog, table.words("command.claim"), entries):
        await table.send(claim)


async def _rematch(table: Table, dialog: Dialog, typed: str) -> None:
    words, wish = table.words, Rematch()
    if len({member.get("side") for member in table.scene.room["members"].values()}) > 1:
        wishes = [("rematch.any", None), ("rematch.swap", True), ("rematch.same", False)]
        entries = [(words(key), Rematch(swap)) for key, swap in wishes]
        if (chosen := await pick(dialog, words("command.rematch"), entries)) is None:
            return
        wish = chosen
    await table.send(wish)


async def _save_draft(table: Table, dialog: Dialog, typed: str) -> None:
    name = typed or await dialog.ask(table.words("ask.save_as"), f"dungeon-{table.seat.code}.json")
    if name and (draft := await table.request(SaveDraft(), Draft)):
        _saved(table, name, draft.text.encode())


async def _load_draft(table: Table, dialog: Dialog, typed: str) -> None:
    if name := typed or await dialog.ask(table.words("ask.file")):
        text = files.as_text(files.read_file(name, _LARGEST_DRAFT, table.words), name, table.words)
        await table.send(LoadDraft(text))


async def _download(table: Table, dialog: Dialog, typed: str) -> None:
    if name := typed or await dialog.ask(table.words("ask.save_as"), f"fusefuda-{table.seat.code}.json"):
        _saved(table, name, await table.api.replay(table.seat.code))


def _saved(table: Table, name: str, content: bytes) -> None:
    path = files.write_new_file(name, content, table.words)
    table.tell(Line(table.words("saved", file=plain_text(str(path))), "notice"))
