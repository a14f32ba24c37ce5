"""The cases in protocol/vectors.json, which the web client passes too."""

import json
from pathlib import Path

import msgpack
import pytest

from fusefuda_protocol import merge_patch
from fusefuda_protocol.codes import Invitation, normalise_code, read_invitation
from fusefuda_protocol.session import Session
from fusefuda_protocol.texts import Texts

VECTORS = json.loads((Path(__file__).parents[2] / "protocol" / "vectors.json").read_text("utf-8"))


@pytest.mark.parametrize("case", VECTORS["codes"])
def test_a_code_is_read_as_people_type_it(case):
    assert normalise_code(case["typed"]) == case["code"]


@pytest.mark.parametrize("case", VECTORS["invitations"])
def test_a_whole_link_serves_as_a_code(case):
    expected = case["code"] and Invitation(case["code"], case.get("server"), case.get("token"))
    assert read_invitation(case["typed"]) == expected


@pytest.mark.parametrize("case", VECTORS["patches"])
def test_a_merge_patch_applies(case):
    assert merge_patch.apply(case["target"], case["patch"]) == case["result"]


@pytest.mark.parametrize("case", VECTORS["texts"]["cases"])
def test_a_text_is_filled_in(case):
    texts = Texts(case["language"], VECTORS["texts"]["entries"])
    texts.names = VECTORS["texts"]["names"]
    assert texts.say(case["key"], case["facts"]) == case["text"]


@pytest.mark.parametrize("case", VECTORS["sessions"], ids=lambda case: case["name"])
def test_the_session(case):
    session = Session("Ann", token="t" * 22, entropy="e")
    for step in case["steps"]:
        if "connect" in step:
            sent = [session.hello()]
        elif "receive" in step:
            sent = session.receive(msgpack.packb(step["receive"])).send
        elif "act" in step:
            sent = [session.act(step["act"])]
        elif "chat" in step:
            sent = [session.chat(**step["chat"])]
        else:
            sent = session.unconfirmed()
        assert [msgpack.unpackb(frame) for frame in sent] == step.get("sent", [])
        state = {"view": session.view, "seat": session.seat, "pending": session.pending is not None}
        assert state == {name: step.get(name, value) for name, value in state.items()}
