"""Frames that no honest client sends."""

from typing import get_args

import msgpack
from hypothesis import strategies as st

from fusefuda_protocol.messages import ClientMessage

TAGS = [kind.__struct_config__.tag for kind in get_args(ClientMessage)]
FIELDS = sorted({field for kind in get_args(ClientMessage) for field in kind.__struct_fields__})

_scalars = (
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(max_size=8)
    | st.binary(max_size=4) | st.sampled_from(["player", "p1", "team", "win", msgpack.ExtType(1, b"x")])
)  # fmt: skip
_values = st.recursive(
    _scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
)
messages = st.builds(
    lambda tag, fields: {"t": tag, **fields},
    st.sampled_from(TAGS),
    st.dictionaries(st.sampled_from(FIELDS), _values, max_size=4),
)

_ODD = [
    None, True, -1, 0, 1, 2**53, 2**64 - 1, 1.5, float("nan"), "", "p1", "x" * 600, "\x1b[2J", b"\xff",
    [], [[]], {}, {"kind": "slide", "cup": True}, {"kind": ["lift"]}, {"kind": {}}, {"players": 10**9},
    {"__proto__": 1}, msgpack.ExtType(5, b"x"), msgpack.Timestamp(0),
]  # fmt: skip


def hostile_frame(random):
    """A cheap stream of the same, for floods: noise, text, deep or huge claims, and bent messages."""
    kind = random.randrange(10)
    if kind == 0:
        return random.randbytes(random.randrange(40))
    if kind == 1:
        return "a text frame"
    if kind == 2:
        return random.choice(
            [
                b"\x91" * 2000,
                b"\xdd\xff\xff\xff\xff",
                b"\xdb\xff\xff\xff\xff",
            ]
        )
    fields = {random.choice(FIELDS): random.choice(_ODD) for _ in range(random.randrange(5))}
    if kind == 3:
        fields |= {"t": "act", "prompt": random.randrange(4), "action": random.choice(_ODD)}
    frame = bytearray(msgpack.packb({"t": random.choice([tag for tag in TAGS if tag != "leave"]), **fields}))
    if kind == 4:
        frame[random.randrange(len(frame))] = random.randrange(256)
    return bytes(frame)
