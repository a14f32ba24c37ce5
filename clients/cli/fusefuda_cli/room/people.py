"""Commands about who is in the room, what they are called, and what they have said."""

from fusefuda_cli.boards import board_of
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.scene import Line
from fusefuda_cli.typed_values import read_name
from fusefuda_cli.words import folded, harmless, isolated, whole_number
from fusefuda_protocol.messages import AskEarlier, Earlier, WithdrawRematch


async def choose_name(live: LiveRoom, dialog: Dialog, typed: str, title: str, names: list[str]) -> str | None:
    """The one of `names` that was typed, or else chosen from a list."""
    if not typed:
        return await pick(dialog, title, [(isolated(name), name) for name in names])
    if fitting := [name for name in names if folded(name) == folded(typed)]:
        return fitting[0]
    raise live.words.mistake("nobody", typed=harmless(typed[:80]), known=names)


def mutable(live: LiveRoom) -> list[str]:
    """Those who have spoken count too: they may have left, or be beyond the spectators who are named."""
    players = (member["name"] for member in live.scene.room["members"].values() if "bot" not in member)
    speakers = (line.speaker[0] for line in live.log if line.speaker and line.speaker[1] is None)
    names = dict.fromkeys([*players, *live.audience.names, *speakers])
    return [name for name in names if name != live.name and name not in live.mutes.seats]


async def mute(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if name := await choose_name(live, dialog, typed, live.words("command.mute"), mutable(live)):
        live.set_muted(name, True)
        live.tell(Line(live.words("mute.on", name=name), "notice"))


async def unmute(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if name := await choose_name(live, dialog, typed, live.words("command.unmute"), list(live.mutes.seats)):
        live.set_muted(name, False)
        live.tell(Line(live.words("mute.off", name=name), "notice"))


async def rename(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if name := typed or await dialog.ask(live.words("profile.name"), live.name):
        await live.rename(read_name(name, live.words))


async def sit(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    await live.sit_down()


async def follow(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    await live.follow_rematch()


async def withdraw(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    await live.send(WithdrawRematch())


async def read_back(live: LiveRoom, dialog: Dialog, typed: str, chat: bool) -> None:
    """Page 1 is the latest."""
    words, name = live.words, "chat" if chat else "history"
    if not (wanted := whole_number(typed or "1")):
        raise words.mistake("page")
    before: int | None = live.heard + 1
    number = 0
    while before is not None and (page := await live.request(AskEarlier(before, chat), Earlier)):
        number, before = number + 1, page.before
        if number < wanted and before is not None:
            continue
        lines = board_of(live.scene).log_lines(harmless(page.events))
        texts = [line.text for line in lines if live.shows(line)] or [words("nothing")]
        edge = words("page.first") if before is None else words("page.more")
        await dialog.show(words(f"page.{name}", number=number), [edge, *texts])
        if before is None or not dialog.interactive:
            return
        if await dialog.choose(edge, [words("page.earlier"), words("page.close")]) != 0:
            return
