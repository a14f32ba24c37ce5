"""What a notice says, as a chat's JSON and as the content of a push."""

import re
from typing import Final

import msgspec
from msgspec import Struct

from fusefuda.notices.settings import NoticeSettings
from fusefuda_protocol.languages import in_language
from fusefuda_protocol.texts import Language, Texts

_HOUR_MS: Final = 3_600_000
_SUPPRESS_EMBEDS: Final = 4
_TO_FULL_WIDTH: Final = ord("＠") - ord("@")
# Every ASCII sign but those which mean nothing to a chat in the middle of a line: ! ' ( ) , - ? and a
# full stop that ends a word.
_MARKUP: Final = re.compile(r"""["#$%&*+/:;<=>@\[\\\]^_`{|}~]|\.(?! |$)""")


class Message(Struct, frozen=True):
    """Public facts only. It waits in the store, so add fields with defaults.

    `title` is the game's name in each language. `code` is None where it would let a stranger take a seat.
    """

    kind: str
    game: str
    title: dict[str, str]
    seat: str
    name: str
    others: tuple[str, ...] = ()
    code: str | None = None
    deadline: int | None = None


def inert(name: str) -> str:
    """The name with the signs that mention, link or format turned into their full-width forms.

    Each chat has its own way of escaping, and shows the others' as clutter. These forms are text in all.
    """
    return _MARKUP.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), name)


def chat_json(message: Message, settings: NoticeSettings, now: int) -> bytes:
    """Discord reads `content`, and Slack and Mattermost read `text`. The other facts are for programs."""
    texts = Texts(settings.language)
    name = inert(message.name)
    # The line starts with the game and not with a name, which could otherwise begin a list.
    facts = {"game": inert(in_language(message.title, settings.language)), "name": name}
    lines = [texts.say(f"notice.chat.{message.kind}", facts | _time_left(message.deadline, now))]
    link = settings.public_root and settings.public_root + _path(message)
    if link:
        lines.append(link)
    elif message.code:
        lines.append(texts.say("notice.chat.room", {"code": message.code}))
    text = " ".join(lines)
    known = {"code": message.code, "deadline": message.deadline, "url": link}
    return msgspec.json.encode(
        {
            "content": text,
            "text": text,
            "allowed_mentions": {"parse": []},
            "flags": _SUPPRESS_EMBEDS,
            "kind": message.kind,
            "game": message.game,
            "seat": message.seat,
            "name": name,
            **{key: value for key, value in known.items() if value},
        }
    )


def push_json(message: Message, language: Language) -> bytes:
    """For the service worker, which puts the deadline into `due` in the device's own time zone."""
    texts = Texts(language)
    facts = {"game": in_language(message.title, language), "others": message.others}
    return msgspec.json.encode(
        {
            "title": texts.say(f"notice.push.{message.kind}"),
            "body": texts.say("notice.push.with" if message.others else "notice.push.alone", facts),
            "due": texts.say("notice.push.due", {"when": "{when}"}),
            "deadline": message.deadline,
            "language": language,
            "path": _path(message),
        }
    )


def _path(message: Message) -> str:
    """Without a code, the home page lists the player's games."""
    return f"r/{message.code}" if message.code else ""


def _time_left(deadline: int | None, now: int) -> dict[str, str | int]:
    """A chat's readers share no time zone, so it is told how long is left."""
    if deadline is None:
        return {}
    hours = round((deadline - now) / _HOUR_MS)
    if hours >= 48:
        # Rounded down, so that nobody is promised a day that she does not have.
        return {"variant": "days", "days": hours // 24}
    return {"variant": "hours", "hours": hours} if hours >= 2 else {"variant": "soon"}
