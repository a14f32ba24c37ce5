"""Line breaking for English and Japanese. Rich breaks only at spaces, which Japanese does not have."""

import re
from functools import lru_cache

from rich.cells import cell_len, chop_cells

from fusefuda_cli.words import END_ISOLATE, ISOLATE

_WIDE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uff60"
_OPENING = "（「『［"
_CLOSING = "、。，）」』］！？：・ーっゃゅょッャュョ"
_UNBREAKABLE = re.compile(rf"[{_OPENING}]*(?:[{_WIDE}]|[^{_WIDE} ]+)[{_CLOSING}]* *| +")


@lru_cache(4096)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    width, lines = max(width, 2), [""]
    for piece in _UNBREAKABLE.findall(text):
        for part in chop_cells(piece, width) if cell_len(piece.rstrip(" ")) > width else [piece]:
            if cell_len(lines[-1] + part.rstrip(" ")) > width and part.strip(" "):
                lines.append("")
            lines[-1] += part
    for number, line in enumerate(lines[:-1]):
        # A terminal orders each row by itself, so an isolate that is broken is closed and opened again.
        if line.count(ISOLATE) > line.count(END_ISOLATE):
            lines[number], lines[number + 1] = line.rstrip(" ") + END_ISOLATE, ISOLATE + lines[number + 1]
    return tuple(line.rstrip(" ") for line in lines)
