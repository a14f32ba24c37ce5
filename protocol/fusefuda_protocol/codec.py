"""Messages to frames and back."""

from typing import Any, Literal, cast, get_args

import msgpack
import msgspec

from fusefuda_protocol.limits import MAX_FRAME_BYTES, MAX_NESTING
from fusefuda_protocol.messages import Act, ClientMessage, Integer, Message, ServerMessage

_encode = msgspec.msgpack.Encoder().encode
_CLIENT_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(ClientMessage)}
_SERVER_TYPES = {kind.__struct_config__.tag: kind for kind in get_args(ServerMessage)}
_MAX_ITEMS = 256


class _PlainAct(msgspec.Struct, forbid_unknown_fields=True):
    """Nearly every frame is this. A short one is within every limit by its shape alone."""

    t: Literal["act"]
    prompt: Integer
    action: dict[str, str | int | bool]


_decode_plain_act = msgspec.msgpack.Decoder(_PlainAct).decode


class BadFrame(ValueError):
    """A frame that is no message. `prompt` is set if it was recognisably an act on that prompt."""

    def __init__(self, cause: str, prompt: int | None = None) -> None:
        super().__init__(cause)
        self.prompt = prompt


def encode(message: Message) -> bytes:
    return _encode(message)


def decode_client(frame: bytes) -> ClientMessage:
    """Read a frame from an untrusted peer. Raises BadFrame, and nothing else."""
    if len(frame) <= _MAX_ITEMS:
        try:
            act = _decode_plain_act(frame)
            return Act(act.prompt, act.action)
        except (msgspec.DecodeError, ValueError):
            pass
    if len(frame) > MAX_FRAME_BYTES:
        raise BadFrame(f"A frame may hold at most {MAX_FRAME_BYTES} bytes.")
    try:
        plain = msgpack.unpackb(frame, max_array_len=_MAX_ITEMS, max_map_len=_MAX_ITEMS)
    except msgpack.StackError:
        raise BadFrame(_TOO_DEEP) from None
    except (ValueError, OverflowError, msgpack.UnpackException):
        raise BadFrame(
            f"The frame is not one msgpack map with string keys and at most {_MAX_ITEMS} items a level."
        ) from None
    if type(plain) is not dict or type(tag := plain.get("t")) is not str:
        raise BadFrame("A frame must be a map whose `t` names the message.")
    if tag not in _CLIENT_TYPES:
        raise BadFrame(f"There is no message {tag[:32]!r}.")
    if _deeper_than(plain, MAX_NESTING):
        raise BadFrame(_TOO_DEEP)
    try:
        return cast(ClientMessage, msgspec.convert(plain, _CLIENT_TYPES[tag]))
    except msgspec.ValidationError as error:
        prompt = plain.get("prompt")
        named = prompt if type(prompt) is int and prompt.bit_length() <= 53 else None
        raise BadFrame(f"Bad `{tag}`: {str(error)[:200]}", named) from None


def decode_server(frame: bytes) -> ServerMessage | None:
    """Read a frame from the server. None for a message that this version does not know."""
    try:
        plain = msgspec.msgpack.decode(frame)
        kind = _SERVER_TYPES.get(plain["t"])
        return None if kind is None else cast(ServerMessage, msgspec.convert(plain, kind))
    except (msgspec.MsgspecError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise BadFrame(f"The server sent a frame that is no message: {error}") from None


_TOO_DEEP = f"A frame may nest at most {MAX_NESTING} levels deep."


def _deeper_than(container: dict[Any, Any] | list[Any], levels: int) -> bool:
    for item in container.values() if isinstance(container, dict) else container:
        if type(item) in (dict, list) and (levels == 1 or _deeper_than(item, levels - 1)):
            return True
    return False
