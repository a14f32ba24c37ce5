"""The page's languages. They come from the server, so that a new translation needs no new build."""

import html
from functools import cache
from typing import Final

import msgspec

from fusefuda_protocol.languages import Language, in_language
from fusefuda_protocol.texts import common_entries, languages

_UNUSED: Final = ("cli.", "notice.")


def with_languages(page: bytes) -> bytes:
    """The page is told in its own head, which saves it a request before it can choose."""
    names = html.escape(msgspec.json.encode(languages()).decode())
    return page.replace(b'name="languages" content=""', f'name="languages" content="{names}"'.encode())


@cache
def page_texts(language: Language) -> bytes:
    entries = common_entries().items()
    texts = {key: in_language(entry, language) for key, entry in entries if not key.startswith(_UNUSED)}
    return msgspec.json.encode(texts, order="sorted")
