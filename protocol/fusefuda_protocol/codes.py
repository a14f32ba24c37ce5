"""Room codes, pairing codes, and the links that carry them."""

import re
import secrets
import unicodedata
from typing import Final, NamedTuple
from urllib.parse import parse_qs, unquote

ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH: Final = 6
PAIRING_CODE_LENGTH: Final = 10

_LOOK_ALIKES = str.maketrans("OIL", "011")
# Dashes and blanks that Unicode files elsewhere: minus signs, the long-vowel mark that a Japanese
# keyboard gives for "-", box lines, and Hangul and Braille fillers.
_ALSO_DROPPED = frozenset("\u2212\u2043\u02d7\u2796\u30fc\u2500\u2501\u115f\u1160\u2800")
_DROPPED_CATEGORIES = frozenset({"Zs", "Zl", "Zp", "Pd", "Cc", "Cf", "Mn"})
_LINK = re.compile(
    r"(?P<server>(?:https?://)?[^\s<>\"]+)/r/(?P<code>[^/?#\s<>\"]+)[^#\s]*(?:#(?P<tail>\S*))?", re.I
)
_EVENT_PAGE = re.compile(r"/e/(?=[^/]+/?$)", re.I)
_MAX_TYPED = 2000


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_token() -> str:
    """A secret fit for a seat's token, a profile's key or a seat's entropy."""
    return secrets.token_urlsafe(24)


def normalise_code(typed: str, length: int = CODE_LENGTH) -> str | None:
    """The code that a person meant, or None if it cannot be one."""
    if len(typed) > _MAX_TYPED:
        return None
    kept = (
        character
        for character in unicodedata.normalize("NFKC", typed)
        if character not in _ALSO_DROPPED and unicodedata.category(character) not in _DROPPED_CATEGORIES
    )
    code = "".join(kept).upper().translate(_LOOK_ALIKES)
    return code if len(code) == length and all(each in ALPHABET for each in code) else None


def read_pairing_code(typed: str) -> str | None:
    """Read a bare pairing code or a whole link such as `https://example.org/play/#pair=7K3M9Q2XAB`."""
    tail = unicodedata.normalize("NFKC", typed[:_MAX_TYPED]).rpartition("#pair=")[2]
    return normalise_code(unquote(tail).strip().rstrip(".,)。、"), PAIRING_CODE_LENGTH)


def read_pairing_server(typed: str) -> str | None:
    """The server that a pairing link names. None for a bare code."""
    head = unicodedata.normalize("NFKC", typed[:_MAX_TYPED]).rpartition("#pair=")[0]
    if not (words := head.split()):
        return None
    server = words[-1].lstrip('<("').partition("?")[0]
    return server if "://" in server else f"http://{server}"


class Invitation(NamedTuple):
    """`server` is known only from a link, and `token` only from a link that carries a seat."""

    code: str
    server: str | None = None
    token: str | None = None


def read_invitation(typed: str) -> Invitation | None:
    """Read a bare code or a whole link such as `https://example.org/play/r/7K3M9Q#seat=TOKEN`."""
    if code := normalise_code(typed):
        return Invitation(code)
    link = _LINK.search(unicodedata.normalize("NFKC", typed[:_MAX_TYPED]))
    if link is None or (code := normalise_code(unquote(link["code"]).rstrip(".,)。、"))) is None:
        return None
    server = link["server"] if "://" in link["server"] else f"http://{link['server']}"
    return Invitation(code, server, parse_qs(link["tail"] or "").get("seat", [None])[0])


def read_event_link(typed: str) -> Invitation | None:
    """Read an event's link, such as `https://example.org/play/e/7K3M9Q`."""
    link, found = _EVENT_PAGE.subn("/r/", unicodedata.normalize("NFKC", typed[:_MAX_TYPED]))
    return read_invitation(link) if found else None
