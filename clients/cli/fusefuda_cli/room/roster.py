"""The room's people and settings, in words."""

from collections.abc import Mapping
from typing import Any

from fusefuda_cli.room.clocks import Clocks
from fusefuda_cli.room.deadlines import misses, pace_value
from fusefuda_cli.room.rated import is_rated
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words
from fusefuda_protocol.messages import Audience


def member_line(scene: Scene, seat: str, clocks: Clocks) -> str:
    words, room = scene.words, scene.room
    if (member := room["members"].get(seat)) is None:
        return words("member.free")
    notes = [
        seat == scene.seat and words("member.you"),
        seat == room.get("host") and words("member.host"),
        "bot" in member and words("member.bot", level="random" if scene.random_bots else member.get("bot")),
        "side" in member and words.name("side", member.get("side")),
        room["phase"] == "lobby" and member.get("ready") and words("member.ready"),
        member.get("resigned") and words("member.resigned"),
        not member["connected"] and "bot" not in member and words("member.away"),
        clocks.reading(seat),
        misses(words, room, seat),
    ]
    said = words.listing(note for note in notes if isinstance(note, str) and note)
    return scene.player(seat) + (f" ({said})" if said else "")


def member_lines(scene: Scene, clocks: Clocks) -> list[str]:
    return [f"{seat}  {member_line(scene, seat, clocks)}" for seat in scene.room["seats"]]


def audience_line(words: Words, audience: Audience) -> str:
    names = [*audience.names, *["..."] * (audience.count > len(audience.names))]
    return words("audience.list", count=audience.count, names=names or words("nothing"))


def option_value(words: Words, field: str, value: Any) -> str:
    if isinstance(value, bool):
        return words("yes" if value else "no")
    if value is None:
        return words("default")
    return words.say(f"option.{field}.{value}", None, words.name("card", value))


def option_line(words: Words, field: str, value: Any) -> str:
    return words(
        "setting.option",
        name=words.say(f"option.{field}", None, field),
        value=option_value(words, field, value),
    )


def clock_value(words: Words, clock: Mapping[str, Any] | None) -> str:
    if clock is None:
        return words("clock.none")
    return words("clock.set", minutes=f"{clock['bank'] / 60:.4g}", increment=clock.get("increment", 0))


def setting_lines(scene: Scene) -> list[str]:
    words, room = scene.words, scene.room
    return [
        *(option_line(words, field, value) for field, value in room["options"].items()),
        words("setting.pace", value=pace_value(words, room["pace"]))
        if "pace" in room
        else words("setting.clock", value=clock_value(words, room.get("clock"))),
        *([words.say("rated.setting", {"value": words("yes")})] if is_rated(room) else []),
        words("setting.listed", value=option_value(words, "", room["listed"])),
        words("setting.spectators", value=option_value(words, "", room["spectators"])),
    ]


def rules(words: Words) -> list[str]:
    titles = [key for key in words.keys("rules.") if key.endswith(".title")]
    sections = [(words.say(key), words.say(key.removesuffix("title") + "body", None, "")) for key in titles]
    lines = [
        line for title, body in sections for line in (title, *(f"  {part}" for part in body.split("\n")))
    ]
    return lines or [words.say("game.blurb")]
