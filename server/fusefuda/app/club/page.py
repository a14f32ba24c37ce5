"""The page that a non-member gets. It is whole in itself, since every other file is closed to her."""

import base64
import hashlib
import html
import re
from functools import cache
from pathlib import Path

from starlette.responses import HTMLResponse, Response

from fusefuda.app.assets import SAFE_HEADERS
from fusefuda_protocol.texts import Texts, languages


def door_page(depth: int) -> Response:
    """`depth` is how many folders below the server's root the address is."""
    page, policy = _built()
    headers = {**SAFE_HEADERS, "content-security-policy": policy, "cache-control": "no-store"}
    return HTMLResponse(page.replace("{root}", "../" * depth or "./"), 403, headers)


@cache
def _built() -> tuple[str, str]:
    page, style, script = (
        Path(__file__).with_name(f"door.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    buttons = "".join(
        f'<button type="button" lang="{tag}">{html.escape(name)}</button>'
        for tag, name in languages().items()
    )
    page = re.sub(r"\{((?:club|error)\.[\w.]+)\}", lambda found: _in_every_language(found[1]), page)
    page = page.replace("{languages}", buttons)
    page = page.replace("<style></style>", f"<style>{style}</style>")
    page = page.replace("</script>", f"{script}</script>")
    policy = (
        f"default-src 'none'; style-src {_hashed(style)}; script-src {_hashed(script)}; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return page, policy


def _in_every_language(key: str) -> str:
    return "".join(f'<span lang="{tag}">{html.escape(Texts(tag).say(key))}</span>' for tag in languages())


def _hashed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
