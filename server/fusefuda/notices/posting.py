"""One POST to a receiver that may be slow, gone or hostile. It loads httpx, so it is imported late."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Final, Literal, NamedTuple

import httpx

from fusefuda_protocol.proxies import proxy_for
from fusefuda_protocol.refused import Refused

ANSWER_SECONDS: Final = 10
_LONGEST_RETRY_AFTER: Final = 3600

_TLS: Final = httpx.create_ssl_context()


class Answer(NamedTuple):
    """`cause` is a status or the name of an error: never the address, nor anything that the receiver wrote.

    Only `later` is tried again. A receiver that got the request and gave no answer may have passed it on,
    and a second try would then tell the player twice.
    """

    result: Literal["sent", "later", "gone", "refused", "unanswered"]
    cause: str
    retry_after: int = 0


BeforeBody = Callable[[], Awaitable[None]]
"""Awaited once the receiver is reached. If it raises, the receiver gets no body."""


async def post(url: str, body: bytes, headers: dict[str, str], before_body: BeforeBody) -> Answer:
    """Follows no redirect, keeps no cookie, and reads nothing of the answer but its head."""
    handed_over = False

    async def content() -> AsyncIterator[bytes]:
        nonlocal handed_over
        await before_body()
        handed_over = True
        yield body

    headers = {**headers, "content-length": str(len(body))}
    try:
        async with (
            asyncio.timeout(ANSWER_SECONDS),
            httpx.AsyncClient(verify=_TLS, proxy=proxy_for(url), trust_env=False, timeout=None) as client,
            client.stream("POST", url, content=content(), headers=headers) as response,
        ):
            return _answer(response.status_code, response.headers.get("retry-after", ""))
    except (TimeoutError, httpx.HTTPError) as error:
        return Answer("unanswered" if handed_over else "later", type(error).__name__)
    except httpx.InvalidURL:
        return Answer("refused", "InvalidURL")
    except Refused:
        return Answer("refused", "UnusableProxy")


def _answer(status: int, retry_after: str) -> Answer:
    if status in (408, 429) or status >= 500:
        seconds = int(retry_after[:9]) if retry_after.isdecimal() else 0
        return Answer("later", str(status), min(seconds, _LONGEST_RETRY_AFTER))
    result: Literal["sent", "gone", "refused"]
    result = "sent" if 200 <= status < 300 else "gone" if status in (404, 410) else "refused"
    return Answer(result, str(status))
