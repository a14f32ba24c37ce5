"""Takes the picture files that a pack names into the pack, so that they go wherever it goes."""

import base64
import io
import warnings
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Final

from fusefuda.engine.packs import Mistake, Pack
from fusefuda.packs.diagnosis import joined, nearest
from fusefuda.packs.reader import PackError

MAX_PICTURES: Final = 256
MAX_PICTURE_BYTES: Final = 256 * 1024
MAX_PICTURE_SIDE: Final = 1024

_FORMATS: Final = ("PNG", "JPEG", "WEBP")
_TOO_MANY_PIXELS: Final = f"is wider or higher than {MAX_PICTURE_SIDE} pixels, the limit for a picture"


class _Unusable(Exception):
    """The message goes after the file's name."""


def read_pictures(files: Any, folder: Path) -> dict[str, str]:
    """The table `pictures`, with a `data:` URL in place of each file's name. Raises PackError."""
    if not isinstance(files, dict):
        raise PackError([Mistake("pictures", 'it must be a table, such as { ghost = "ghost.png" }')])
    if len(files) > MAX_PICTURES:
        raise PackError([Mistake("pictures", f"a file may name at most {MAX_PICTURES} pictures")])
    urls, mistakes = {}, []
    for name, file in files.items():
        try:
            urls[name] = _data_url(_bytes_in(folder, file))
        except _Unusable as error:
            mistakes.append(Mistake(joined("pictures", name), f"{file!r:.80} {error}"))
    if mistakes:
        raise PackError(mistakes)
    return urls


def pictures_of_nothing(pack: Pack, names: Collection[str]) -> Iterator[Mistake]:
    """A misspelt name would otherwise leave the board's own art in place, with no word why."""
    known = pack.pictured_ids()
    for name in names:
        if known is not None and name not in known:
            close = nearest(name, list(known))
            advice = f"; did you mean {close!r}?" if close else ""
            yield Mistake(joined("pictures", name), f"nothing that takes a picture has this id{advice}")


def _bytes_in(folder: Path, name: Any) -> bytes:
    if not isinstance(name, str):
        raise _Unusable("is not a file's name in quotes")
    try:
        # A pack written on Windows must open everywhere.
        file = (folder / name.replace("\\", "/")).resolve()
        if not file.is_relative_to(folder.resolve()):
            raise _Unusable("is outside the pack's folder")
        if not file.is_file():
            raise _Unusable("is not a file in the pack's folder")
        with file.open("rb") as opened:
            data = opened.read(MAX_PICTURE_BYTES + 1)
    except OSError as error:
        raise _Unusable(f"cannot be read: {error.strerror}") from None
    except (ValueError, RuntimeError):
        raise _Unusable("is not a file in the pack's folder") from None
    if len(data) > MAX_PICTURE_BYTES:
        raise _Unusable(f"is larger than {MAX_PICTURE_BYTES // 1024} KiB, the limit for a picture")
    return data


def _data_url(data: bytes) -> str:
    """The bytes are kept as they are, so that a pack's hash does not depend on a version of Pillow."""
    # Few packs have pictures, so the others do not wait for this import.
    from PIL import Image, UnidentifiedImageError

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if max(image.size) > MAX_PICTURE_SIDE:
                raise _Unusable(_TOO_MANY_PIXELS)
            # A camera's JPEG may hold further frames, which browsers ignore.
            kind = "jpeg" if image.format == "MPO" else str(image.format).lower()
            if kind != "jpeg" and getattr(image, "is_animated", False):
                raise _Unusable("is animated; use a still picture")
            image.load()
    except Image.DecompressionBombError:
        raise _Unusable(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise _Unusable("does not hold a PNG, JPEG or WebP picture") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise _Unusable("is damaged or cut short") from None
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
