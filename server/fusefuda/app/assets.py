"""Files that change only with a release: compressed once, and revalidated by their hash."""

import gzip
import hashlib
import mimetypes
from io import BytesIO
from pathlib import Path
from typing import Final

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from fusefuda.app.downloads import Download
from fusefuda.app.languages import page_texts, with_languages
from fusefuda.engine import Refusal
from fusefuda_protocol.texts import languages

STATIC: Final = Path(__file__).parent / "static"

SAFE_HEADERS: Final = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'self'; form-action 'self'; "
        "frame-ancestors 'none'; object-src 'none'"
    ),
    "x-content-type-options": "nosniff",
    # An invitation link in a Referer would let another site into the room.
    "referrer-policy": "same-origin",
}


class Asset:
    def __init__(self, body: bytes, media_type: str) -> None:
        self._keep(gzip.compress(body, compresslevel=6, mtime=0), media_type)

    @classmethod
    def from_gzip(cls, zipped: bytes, media_type: str) -> "Asset":
        """`zipped` comes from `gzip.compress`. Use `mtime=0`, so that all nodes give the same ETag."""
        asset = cls.__new__(cls)
        asset._keep(zipped, media_type)
        return asset

    def _keep(self, zipped: bytes, media_type: str) -> None:
        self._zipped = zipped
        self._media_type = media_type
        self._tag = f'W/"{hashlib.sha256(zipped).hexdigest()[:32]}"'

    def response(self, request: Request, **more: str) -> Response:
        headers = {**SAFE_HEADERS, "etag": self._tag, "cache-control": "no-cache", "vary": "accept-encoding"}
        headers |= {name.replace("_", "-"): value for name, value in more.items()}
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        zipped = BytesIO(self._zipped)
        if "gzip" in request.headers.get("accept-encoding", ""):
            headers["content-encoding"] = "gzip"
            return Download(zipped, len(self._zipped), headers, self._media_type)
        # A gzip member ends with the size of what it holds (RFC 1952).
        size = int.from_bytes(self._zipped[-4:], "little")
        return Download(gzip.GzipFile(fileobj=zipped), size, headers, self._media_type)


class WebClient:
    def __init__(self, folder: Path = STATIC) -> None:
        self._folder = folder
        self._cached: dict[tuple[str, bytes], tuple[int, Asset]] = {}
        self._texts = {f"texts-{tag}.json": Asset(page_texts(tag), "application/json") for tag in languages()}

    async def page(self, request: Request) -> Response:
        # A relative base lets the page work under any sub-path, without the server knowing which.
        depth = 1 + request.url.path.endswith("/") if "code" in request.path_params else 0
        asset = self._asset("index.html", b"../" * depth or b"./")
        if asset is None:
            return PlainTextResponse(
                "This server was built without its web client. Use `fusefuda play`.", 503
            )
        return asset.response(request)

    async def file(self, request: Request) -> Response:
        name = request.path_params["name"]
        return self._texts[name].response(request) if name in self._texts else self._file(name, request)

    async def service_worker(self, request: Request) -> Response:
        """It is served beside the page, since a worker's scope is its own folder."""
        return self._file("service-worker.js", request)

    def _file(self, name: str, request: Request) -> Response:
        asset = self._asset(name, b"./")
        if asset is None:
            raise Refusal("not_found", "There is no such file.")
        return asset.response(request)

    def _asset(self, name: str, base: bytes) -> Asset | None:
        # Only a listed name is ever opened, whatever a request calls it.
        path = next((each for each in self._folder.glob("*.*") if each.name == name), None)
        if path is None:
            return None
        changed_at = path.stat().st_mtime_ns
        cached = self._cached.get((name, base))
        if cached is None or cached[0] != changed_at:
            body = path.read_bytes().replace(b'<base href="./"', b'<base href="%s"' % base)
            body = with_languages(body) if name == "index.html" else body
            media_type = "text/javascript" if path.suffix == ".js" else mimetypes.guess_type(name)[0]
            cached = self._cached[name, base] = (
                changed_at,
                Asset(body, media_type or "application/octet-stream"),
            )
        return cached[1]
