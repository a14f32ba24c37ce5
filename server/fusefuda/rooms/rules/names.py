"""Names at a table can be seen, and can be told apart."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from fusefuda.engine import Refusal
from fusefuda_protocol.limits import MAX_NAME
from fusefuda_protocol.plain_text import plain_text

# Unicode calls these letters, marks or symbols, yet they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Names with the same key look alike: they differ only in case, width, spaces or invisible marks."""
    folded = _BLANKS.sub("", unicodedata.normalize("NFKC", name).casefold())
    return "".join(letter for letter in folded if unicodedata.category(letter) not in ("Cf", "Zs"))


def visible_name(typed: str) -> str:
    """The name, or "" if nothing of it would be seen."""
    name = plain_text(typed)
    return name if any(unicodedata.category(letter)[0] != "M" for letter in name_key(name)) else ""


def required_name(typed: str) -> str:
    if name := visible_name(typed):
        return name
    raise Refusal(
        "bad_message", "A name must have something in it that can be seen.", {"variant": "blank_name"}
    )


def distinct_name(wish: str, others: Iterable[str]) -> str:
    """`wish`, with a number after it if it looks like one of the `others`."""
    taken = set(map(name_key, others))
    if name_key(wish) not in taken:
        return wish
    numbered = (wish[: MAX_NAME - len(suffix)] + suffix for suffix in (f" {number}" for number in count(2)))
    return next(name for name in numbered if name_key(name) not in taken)
