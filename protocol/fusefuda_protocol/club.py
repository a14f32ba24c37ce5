"""A club's join link, and what a client sends to a server that is for members only."""

import re
import unicodedata
from typing import Annotated, Final, NamedTuple

from msgspec import Meta

from fusefuda_protocol.bodies import ProfileRequest

DOOR: Final = "/club"
"""It is at the root, so that the cookie which it sets covers the server's whole sub-path."""
MARK: Final = "#club="
PROFILE_HEADER: Final = "fusefuda-profile"
"""Holds the profile's key, percent-encoded."""
MAX_CLUB_KEY: Final = 200

_MAX_TYPED: Final = 4000


class ClubRequest(ProfileRequest, frozen=True):
    """With neither the club's key nor a member's pairing code, it only asks whether `key` is a member's."""

    club_key: Annotated[str, Meta(max_length=_MAX_TYPED)] | None = None
    code: Annotated[str, Meta(max_length=_MAX_TYPED)] | None = None


class JoinLink(NamedTuple):
    address: str
    club_key: str


def read_join_link(typed: str) -> JoinLink | None:
    """Read a link such as `https://example.org/play/#club=KEY`."""
    head, *tail = re.split(MARK, unicodedata.normalize("NFKC", typed[:_MAX_TYPED]), maxsplit=1, flags=re.I)
    if not tail:
        return None
    return JoinLink(["", *head.split()][-1].lstrip('\ufeff<("'), tail[0].strip())
