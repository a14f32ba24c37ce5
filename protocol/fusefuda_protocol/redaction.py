"""Addresses as they may be shown: without `user:password@`, and without a club's key."""

import re
from typing import Final

_USER: Final = re.compile(r"(?<=://)[^/]*@")
_CLUB_KEY: Final = re.compile(r"[#＃][cｃ][lｌ][uｕ][bｂ][=＝].*", re.I | re.S)


def without_credentials(text: str) -> str:
    """For a sound address, or a sentence that holds one."""
    return _USER.sub("", text)


def typed_without_credentials(typed: str) -> str:
    """For what could not be read, where a password may hold any character and the scheme may be missing."""
    return re.sub(r"^(\s*\w+://)?.*[@＠]", r"\1", _CLUB_KEY.sub("", typed), flags=re.S)
