"""The club key. Only its digest is kept, so no report of a fault can show it."""

import hashlib
import hmac
import unicodedata
from typing import Final
from urllib.parse import unquote

from fusefuda_protocol.club import MARK, MAX_CLUB_KEY

_SAFE_LENGTH: Final = 12


class ClubKey:
    def __init__(self, typed: str) -> None:
        """Raises ValueError, which does not quote the key."""
        key = _evened(typed)
        if not 0 < len(key) <= MAX_CLUB_KEY or not key.isprintable():
            raise ValueError(f"A club key is 1 to {MAX_CLUB_KEY} printable characters.")
        self._digest = _digest(key)
        self._short = len(key) < _SAFE_LENGTH

    def matches(self, offered: str) -> bool:
        """A link may have been percent-encoded on its way, or copied with the end of its sentence."""
        forms = [_evened(offered), _evened(unquote(offered))]
        forms += [form.rstrip('.,)>"。、」') for form in forms]
        return any(hmac.compare_digest(_digest(form), self._digest) for form in forms)

    def advice(self, root: str | None) -> str:
        """For the operator, at the start. What a server prints ends up in logs, so it leaves the key out."""
        address = root.rstrip("/") if root else "<this server's address>"
        lines = [f"Members only. The join link is {address}/{MARK}<your club key>; see docs/club.md."]
        if self._short:
            lines.append(f"The club key could be guessed. Use {_SAFE_LENGTH} random characters or more.")
        return "\n".join(lines)


def _evened(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).replace("\ufeff", "").strip()


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()
