import contextlib

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fusefuda_protocol.codec import BadFrame, decode_client, decode_server, encode
from fusefuda_protocol.codes import ALPHABET, new_code, normalise_code, read_invitation
from fusefuda_protocol.limits import MAX_FRAME_BYTES, MAX_NESTING
from fusefuda_protocol.messages import Act, Chat, Configure, Ping
from fusefuda_protocol.plain_text import plain_text
from fusefuda_protocol.schema import schema
from fusefuda_protocol.texts import common_entries
from tests.support.hostile import messages


def nested(levels):
    return [nested(levels - 1)] if levels else 0


@pytest.mark.parametrize(
    "message", [Act(3, {"kind": "go"}), Chat("伏せ札", 7), Ping("x"), Configure(clock=None)]
)
def test_a_message_survives_the_wire(message):
    assert decode_client(encode(message)) == message


def test_fields_that_are_not_known_are_ignored():
    assert decode_client(msgpack.packb({"t": "ping", "id": 1, "later": {"x": [1]}})) == Ping(1)


def test_nesting_is_allowed_up_to_the_limit_and_no_further():
    assert decode_client(msgpack.packb({"t": "ping", "id": 1, "x": nested(MAX_NESTING - 1)})) == Ping(1)
    with pytest.raises(BadFrame, match="nest"):
        decode_client(msgpack.packb({"t": "ping", "id": 1, "x": nested(MAX_NESTING)}))


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (b"", "not one msgpack map"),
        (b"\xdd\xff\xff\xff\xff", "not one msgpack map"),
        (b"\x81\xa1t\xa2\xff\xfe", "not one msgpack map"),
        (b"\x91" * 5000 + b"\x00", "nest"),
        (msgpack.packb({"t": "resign"}) + b"\x00", "not one msgpack map"),
        (msgpack.packb([1]), "whose `t`"),
        (msgpack.packb({"t": "dance"}), "no message 'dance'"),
        (msgpack.packb({"t": "act", "prompt": 2**53, "action": {}}), r"\$.prompt"),
        (msgpack.packb({"t": "chat", "text": "x" * 501}), "length <= 500"),
        (b"\x00" * (MAX_FRAME_BYTES + 1), "at most 32768 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_frame_is_refused_with_its_cause(frame, cause):
    with pytest.raises(BadFrame, match=cause):
        decode_client(frame)


@pytest.mark.fuzz
@given(st.binary(max_size=60) | messages.map(msgpack.packb))
def test_any_bytes_give_a_message_that_survives_the_wire_or_a_bad_frame(frame):
    with contextlib.suppress(BadFrame):
        decode_server(frame)
    try:
        message = decode_client(frame)
    except BadFrame:
        return
    assert type(decode_client(encode(message))) is type(message)


@pytest.mark.fuzz
@given(st.text() | st.text(ALPHABET + "oil -ー/r#:%", max_size=30))
def test_any_text_gives_a_proper_code_or_none(typed):
    invitation = read_invitation(typed)
    assert invitation is None or normalise_code(invitation.code) == invitation.code


def test_a_new_code_is_already_normal():
    assert all(normalise_code(code := new_code()) == code for _ in range(200))


def test_control_characters_are_taken_out_of_players_text():
    assert plain_text(" a\x1b[2J\r\nb\u202e\x9b 👩‍👩‍👧 ") == "a[2J b 👩‍👩‍👧"


def test_the_schema_covers_messages_bodies_and_the_view():
    assert {"Hello", "Patch", "NewRoom", "View", "ClientMessage"} <= set(schema()["$defs"])


def test_every_common_text_is_in_both_languages():
    assert [key for key, entry in common_entries().items() if set(entry) != {"en", "ja"}] == []
