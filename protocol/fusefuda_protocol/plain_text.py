"""Players' text, made safe to show on one line."""

import re

# C0 and C1 controls, which drive terminals, and the marks that reverse the text after them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")


def plain_text(text: str) -> str:
    """Line breaks and tabs become spaces, other control characters go, and the ends are trimmed."""
    return _CONTROLS.sub("", re.sub("[\t\r\n\u2028\u2029]+", " ", text)).strip()
