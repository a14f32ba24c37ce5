"""All that can be done in a room besides answering: the app's menu, and the line mode's /commands."""

import json
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from fusefuda_cli import files
from fusefuda_cli.boards import board_of
from fusefuda_cli.dialog import Dialog, agrees, pick
from fusefuda_cli.room import deadlines, hosting, lesson, people, roster, waits
from fusefuda_cli.room.live_room import LiveRoom
from fusefuda_cli.room.terms import goal_lines, term_lines
from fusefuda_cli.scene import Line, Scene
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
    Retry,
    SaveDraft,
    Takeback,
)
from fusefuda_protocol.plain_text import plain_text

Command = Callable[[LiveRoom, Dialog, str], Awaitable[None]]
"""Gets what was typed after its name, and asks for whatever is missing. May raise Refused."""

_LARGEST_DRAFT = MAX_FRAME_BYTES - 100


def commands_at(live: LiveRoom) -> dict[str, Command]:
    """What makes sense now, by name. Each name has the text `cli.command.<name>`."""
    scene = live.scene
    can, phase, seated = scene.view.get("can", {}), scene.room["phase"], scene.seat is not None
    host = seated and scene.room.get("host") == scene.seat
    resigned = {seat for seat, member in scene.room["members"].items() if member.get("resigned")}
    playing = seated and phase == "playing" and scene.seat not in resigned
    drafting = bool(scene.prompt and scene.prompt.get("about", {}).get("draft"))
    real, taught, done = "practice" not in scene.room, scene.view.get("lesson"), lesson.is_done(scene)
    offers: list[tuple[object, str, Command]] = [
        (lesson.point_in(scene).get("retry"), "retry", _retry),
        (taught and "offer" in taught, "easy", partial(_go_onward, way="easy")),
        (done, "next", partial(_go_onward, way="next")),
        (taught, "stop", partial(_go_onward, way="stop")),
        (
            real and seated and phase == "over" and not {"next", "event"} & scene.room.keys(),
            "rematch",
            _rematch,
        ),
        (
            host and phase == "lobby" and len(scene.room["members"]) < len(scene.room["seats"]),
            "bot",
            hosting.add_bot,
        ),
        (can.get("claim"), "claim", _claim),
        (scene.offers_hint, "hint", _hint),
        (can.get("takeback"), "undo", _undo),
        (drafting, "save", _save_draft),
        (drafting, "load", _load_draft),
        (real and phase == "over", "download", _download),
        (True, "say", partial(_talk, team=False)),
        (can.get("team"), "team", partial(_talk, team=True)),
        (can.get("team"), "ping", _point),
        *((True, name, partial(_page, name=name)) for name in board_of(scene).pages()),
        (True, "rules", _rules),
        (True, "who", _who),
        (real and host and phase != "over", "settings", hosting.change_settings),
        (host and phase == "lobby" and len(scene.room["members"]) > 1, "remove", hosting.remove),
        (seated and not live.private, "carry", _carry),
        (seated and phase == "lobby" and "event" not in scene.room, "leave", _leave),
        (playing and not taught and not scene.view.get("finished"), "resign", _resign),
    ]
    return {name: command for offered, name, command in offers if offered}


def people_commands_at(live: LiveRoom) -> dict[str, Command]:
    """These come last in the line mode's menu, whose other numbers scripts rely on."""
    room, seat = live.scene.room, live.scene.seat
    host, lobby = seat is not None and room.get("host") == seat, room["phase"] == "lobby"
    offers: list[tuple[object, str, Command]] = [
        (seat is None and lobby and len(room["members"]) < len(room["seats"]), "sit", people.sit),
        (host and lobby and waits.absent(room), "free", hosting.free_seat),
        (seat in room.get("rematch", ()) and "next" not in room, "withdraw", people.withdraw),
        (live.may_follow, "follow", people.follow),
        (seat is None or "event" not in room, "name", people.rename),
        (True, "chat", partial(people.read_back, chat=True)),
        (True, "history", partial(people.read_back, chat=False)),
        (people.mutable(live), "mute", people.mute),
        (live.mutes.seats, "unmute", people.unmute),
        (host and live.audience.names, "eject", hosting.remove_spectator),
        ("game" in live.scene.view, "terms", _terms),
        ("event" in room, "standings", partial(_go_onward, way="standings")),
    ]
    return {name: command for offered, name, command in offers if offered}


def command_label(live: LiveRoom, name: str) -> str:
    """What a command would do at this moment."""
    scene, variant = live.scene, None
    if name == "quit" and not live.resumable:
        variant = "for_good"
    elif name == "rematch" and scene.seat in scene.room.get("rematch", ()):
        variant = "change" if _has_sides(scene) else "asked"
    elif name == "rematch" and scene.room.get("rematch"):
        variant = "accept"
    return live.words(f"entry.{name}.{variant}" if variant else f"command.{name}")


async def _talk(live: LiveRoom, dialog: Dialog, typed: str, team: bool) -> None:
    text = plain_text(typed or await dialog.ask(live.words("command.team" if team else "command.say")) or "")
    if len(text) > MAX_CHAT:
        raise live.words.mistake("long_chat", limit=MAX_CHAT)
    if text:
        await live.chat(text, team)


async def _point(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if at := folded(typed or await dialog.ask(live.words("ask.place")) or ""):
        await live.send(Point(at))


async def _hint(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    await live.request(AskHint(), Hint)


async def _undo(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if prompt := live.scene.prompt:
        await live.send(Takeback(prompt["id"]))


async def _retry(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    await live.send(Retry())


async def _go_onward(live: LiveRoom, dialog: Dialog, typed: str, way: str) -> None:
    live.onward = way


async def _page(live: LiveRoom, dialog: Dialog, typed: str, name: str) -> None:
    await dialog.show(live.words(f"command.{name}"), board_of(live.scene).pages()[name]())


async def _rules(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    await dialog.show(live.words.say("game.name"), roster.rules(live.words))


async def _terms(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    lines = [*goal_lines(live.scene), *term_lines(live.words)]
    await dialog.show(live.words("command.terms"), lines or [live.words.say("game.blurb")])


async def _who(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    scene, words = live.scene, live.words
    real = "practice" not in scene.room
    lines = [
        *[words("room.link", link=live.link)] * real,
        *roster.member_lines(scene, live.clocks),
        *waits.wait_lines(scene, live.time_to_get_ready),
        *deadlines.deadline_lines(scene),
        *([roster.audience_line(words, live.audience)] if live.audience.count else []),
        *([words("mute.list", names=list(live.mutes.seats))] if live.mutes.seats else []),
        *roster.setting_lines(scene),
        *[words("room.commitment", commitment=scene.room["commitment"])] * real,
    ]
    await dialog.show(words("room.title", code=live.seat.code), lines)


async def _carry(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    live.mark_shared()
    lines = [live.words("carry.warning"), f"{live.link}#seat={live.seat.token}"]
    await dialog.show(live.words("command.carry"), lines)


async def _leave(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    await live.send(Leave())


async def _resign(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    words = live.words
    sure = words("resign.sure", effect=words.say("resign.effect", {"variant": _standing(live.scene)}))
    if await pick(dialog, sure, [(words("resign.no"), False), (words("resign.yes"), True)]):
        await live.send(Resign())


def _standing(scene: Scene) -> str | None:
    """Which variant of the game's text `resign.effect` fits the viewer: see docs/forecasts.md."""
    if len(scene.room["seats"]) == 1:
        return "solo"
    members = scene.room["members"]
    sides = {seat: member.get("side") for seat, member in members.items() if not member.get("resigned")}
    if not (own := sides.pop(scene.seat or "", None)):
        return None
    return "team" if own in sides.values() else "side"


async def _claim(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    words, can = live.words, live.scene.view.get("can", {})
    entries = []
    for seat, ways in can.get("claim", {}).items():
        for how in ways:
            label = words(f"claim.{how}", seat=seat, variant=can.get("claim_effect", {}).get(seat))
            entries.append((label, (label, Claim(seat, how))))
    if chosen := await pick(dialog, words("command.claim"), entries):
        label, claim = chosen
        sure = words(f"claim.sure.{claim.how}", seat=claim.seat)
        if await agrees(dialog, sure, words("confirm.no"), words("confirm.yes", action=label)):
            if live.scene.room["members"][claim.seat]["connected"] and not _claimable(live, claim.seat):
                raise words.mistake("came_back", seat=claim.seat)
            await live.send(claim)


def _claimable(live: LiveRoom, seat: str) -> bool:
    return seat in live.scene.view.get("can", {}).get("claim", ())


def _has_sides(scene: Scene) -> bool:
    return len({member.get("side") for member in scene.room["members"].values()}) > 1


async def _rematch(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    words, room, wish = live.words, live.scene.room, Rematch()
    if _has_sides(live.scene):
        others = {seat: each for seat, each in room.get("rematch", {}).items() if seat != live.scene.seat}
        entries = [
            (words(f"rematch.{own}", effect=_effect_on_sides(live, own, others)), Rematch(swap))
            for own, swap in (("any", None), ("swap", True), ("same", False))
        ]
        if (chosen := await pick(dialog, words("command.rematch"), entries)) is None:
            return
        wish = chosen
    await live.send(wish)


def _effect_on_sides(live: LiveRoom, own: str, others: Mapping[str, str]) -> str:
    """The protocol's promise: sides swap if someone asks for that and nobody asks to keep them."""
    if own != "same" and (keepers := [seat for seat, wish in others.items() if wish == "same"]):
        return live.words("rematch.effect.kept", seats=keepers)
    if own == "same":
        return live.words("rematch.effect.stay")
    swapping = own == "swap" or "swap" in others.values()
    return live.words("rematch.effect.swap" if swapping else "rematch.effect.open")


async def _save_draft(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    name = typed or await dialog.ask(
        live.words("ask.save_as"), f"{live.scene.room['game']}-{live.seat.code}.json"
    )
    if name and (draft := await live.request(SaveDraft(), Draft)):
        _saved(live, name, draft.text.encode())


async def _load_draft(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if name := typed or await dialog.ask(live.words("ask.file")):
        content = files.read_file(name, _LARGEST_DRAFT, live.words)
        try:
            # Decode as json.loads would, but leave the parsing to the game, which owns the format.
            text = content.decode(json.detect_encoding(content))
        except UnicodeError:
            raise live.words.mistake("file_text", file=name) from None
        await live.send(LoadDraft(text))


async def _download(live: LiveRoom, dialog: Dialog, typed: str) -> None:
    if name := typed or await dialog.ask(live.words("ask.save_as"), f"fusefuda-{live.seat.code}.json"):
        _saved(live, name, await live.api.replay(live.seat.code))


def _saved(live: LiveRoom, name: str, content: bytes) -> None:
    path = files.write_new_file(name, content, live.words)
    live.tell(Line(live.words("saved", file=plain_text(str(path))), "notice"))
