"""Sizes that both ends know. Lengths of text are in characters."""

from typing import Final

SUBPROTOCOL: Final = "fusefuda.v1"

MAX_FRAME_BYTES: Final = 32 * 1024
MAX_BODY_BYTES: Final = 16 * 1024
MAX_POSTED_PACK_BYTES: Final = 256 * 1024
MAX_NESTING: Final = 16
MAX_NAME: Final = 40
MAX_CHAT: Final = 500
MAX_INTEGER: Final = 2**53 - 1
