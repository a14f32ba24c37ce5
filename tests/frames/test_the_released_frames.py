"""Each file holds seeded matches as the first release played them: every message, and the frames it caused.

With the same pack, seed and messages, a later version must show the same. It may only add fields and
declared kinds of event, and correct the facts that `<game>.corrected.toml` lists.
Never record the files again.
"""

import lzma
import tomllib
from pathlib import Path

import msgpack
import msgspec
import pytest

from fusefuda.library import game_type
from fusefuda_protocol import merge_patch
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codec import decode_client
from tests.rooms.in_process import Visitor, running_hub

RECORDINGS = sorted(Path(__file__).parent.glob("*.msgpack.xz"))


class Recorder(Visitor):
    def __init__(self, who):
        secrets = {"role": who} if who == "spectator" else {"token": who * 11, "entropy": who}
        super().__init__(who, **secrets)
        self.frames = []
        self.view_then, self.view_now = {}, {}

    def send(self, frame):
        self.frames.append(msgpack.unpackb(frame))


def without_additions(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], value) for key, value in then.items() if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def after(view, frames):
    for frame in frames:
        view = frame["view"] if frame["t"] == "snapshot" else merge_patch.apply(view, frame.get("patch", {}))
    return view


def heard(frames, added=()):
    events = [event for frame in frames for event in frame.get("events", ())]
    return [event for event in events if f"event.{event['kind']}" not in added]


def answers(frames):
    """The frames, but for the patches that acknowledge nothing, and without views and events."""
    kept = (frame for frame in frames if frame["t"] != "patch" or "ack" in frame)
    return [{key: frame[key] for key in frame.keys() - {"view", "patch", "events"}} for frame in kept]


def without_wrong_facts(view, corrected):
    choices = {
        name: choice
        | {
            "about": {
                fact: value
                for fact, value in choice.get("about", {}).items()
                if f"{choice['do']['kind']}.{fact}" not in corrected
            }
        }
        for name, choice in view.get("prompt", {}).get("choices", {}).items()
    }
    return view | {"prompt": view.get("prompt", {}) | {"choices": choices}}


def check_step(viewer, frames_then, added, corrected):
    frames_now, viewer.frames = viewer.frames, []
    viewer.view_then = after(viewer.view_then, frames_then)
    viewer.view_now = after(viewer.view_now, frames_now)
    now = [answers(frames_now), heard(frames_now, added), without_wrong_facts(viewer.view_now, corrected)]
    then = [answers(frames_then), heard(frames_then), without_wrong_facts(viewer.view_then, corrected)]
    assert without_additions(now, then) == then
    assert list(now[2]["prompt"]["choices"]) == list(then[2]["prompt"]["choices"])


@pytest.mark.parametrize("file", RECORDINGS, ids=lambda file: file.name.partition(".")[0])
async def test_the_same_messages_give_the_frames_of_the_release(file, tmp_path):
    recording = msgpack.unpackb(lzma.decompress(file.read_bytes()))
    rules = game_type(recording["pack"]["game"])
    game = rules(msgspec.convert(recording["pack"], rules.pack_type))
    added = {path for paths in rules.wire_additions.values() for path in paths}
    corrected = tomllib.loads(file.with_name(f"{game.id}.corrected.toml").read_text("utf-8"))
    for number, match in enumerate(recording["matches"]):
        fixed = {"new_code": lambda: "FRAMES", "new_seed": lambda match=match: match["seed"]}
        async with running_hub(tmp_path / f"{number}.db", [game], **fixed) as hub:
            await hub.create(NewRoom(game.id, match["options"]))
            viewers = {}
            for who, message, frames in match["steps"]:
                if message["t"] == "hello":
                    viewers[who] = Recorder(who)
                    assert await viewers[who].enter(hub, "FRAMES") is None
                else:
                    assert await viewers[who].say(decode_client(msgpack.packb(message))) is None
                for name, viewer in viewers.items():
                    check_step(viewer, frames.get(name, []), added, corrected)
            assert "outcome" in viewers["spectator"].view_now
