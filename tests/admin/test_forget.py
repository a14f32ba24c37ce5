"""Forgetting a person takes her out of the stored bytes, and takes nothing from anyone else."""

import asyncio
import json
from pathlib import Path

import msgspec

from fusefuda.admin.redacting import Redaction
from fusefuda.notices import records as notices
from fusefuda.notices.message import Message
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.storage import records
from fusefuda.store import store_at
from fusefuda_protocol.codes import new_token
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.player import Player, http, new_room
from tests.support.waiting import eventually


async def stored(url):
    """The journals by code, and every stored byte: for SQLite, those of its files too."""
    store = store_at(url, as_source=True)
    await store.open()
    journals = {each.code: each.entries async for each in store.journals()}
    parts = [each.record + (each.snapshot or b"") for entries in journals.values() for each in entries]
    parts += [each.key.encode() + each.value async for each in store.stored_keys()]
    await store.close()
    if url.startswith("sqlite"):
        parts += [Path(url.removeprefix("sqlite:///") + end).read_bytes() for end in ("", "-wal")]  # noqa: ASYNC240
    return journals, b"".join(parts)


async def start(urls, key):
    code = new_room(urls[0])
    ben = await Player("Ben", profile=new_token()).join(urls[1], code)
    her = await Player("Zelda", profile=key).join(urls[0], code)
    assert await her.ask(t="rename", name="Zenobia") is None
    for player in (ben, her):
        assert await player.ask(t="chat", text=f"{player.session.name} says hello") is None
        assert await player.act(kind="ready") is None
    return code, her, ben


async def test_she_is_gone_from_every_stored_byte_while_matches_go_on(nodes, admin, fusefuda, tmp_path):  # noqa: F811
    (one, two), url = nodes.urls, nodes.servers[0].store
    key, second, bens = new_token(), new_token(), b"Ben says hello"
    over, her, ben = await start(nodes.urls, key)
    await asyncio.gather(her.play(), ben.play())
    assert "Zenobia" in json.dumps(http(f"{two}/api/rooms/{over}/replay")[1])

    running, her, ben = await start(nodes.urls, key)
    # Enough for a second snapshot.
    for line in range(200):
        await her.socket.send(msgspec.msgpack.encode({"t": "chat", "text": f"private matter {line}"}))
    await her.sync()

    # On a second device she watches, sits in a slow public lobby, and is thrown out of another.
    assert http(f"{one}/api/profile/join", {"key": second, "other": key, "confirm": True})[0] == 200
    watching = await Player("Zuleika", "spectator", profile=second).join(two, over)
    assert await watching.ask(t="chat", text="private aside") is None
    await watching.leave()
    slow = new_room(one, listed=True, pace=3)
    await (await Player("Zelda", profile=second).join(one, slow)).leave()
    hosted = new_room(one)
    host = await Player("Ann").join(one, hosted)
    await Player("Zora", profile=second).join(two, hosted)
    await host.until(lambda: "p2" in host.room["members"])
    assert await host.ask(t="remove", seat="p2") is None
    await eventually(lambda: "Zelda" in json.dumps(http(f"{one}/api/rooms")[1]))

    marks = [b"Zelda", b"Zenobia", b"Zuleika", b"Zora", b"private matter", b"private aside"]
    marks += [fingerprint(each)[:16].encode() for each in (key, second)]
    before, held = await stored(url)
    assert all(mark in held for mark in marks)
    await admin("forget", fingerprint(second)[:16], status=1)
    result = await admin("forget", fingerprint(second)[:16], "--yes")
    assert result["rooms"] == sorted([over, running, slow, hosted])

    await ben.until(lambda: ben.room["members"]["p2"]["name"] == "P2")
    await asyncio.gather(her.play(), ben.play())
    after, held = await stored(url)
    assert [held[max(at - 80, 0) : at + 80] for mark in marks if (at := held.find(mark)) >= 0] == []
    assert bens in held
    for old, new in zip(*(map(records.read_record, each[over]) for each in (before, after)), strict=True):
        assert (old.move, old.game_events, len(old.events)) == (new.move, new.game_events, len(new.events))
    for code in (over, running):
        replay = http(f"{two}/api/rooms/{code}/replay")[1]
        assert replay["names"] == {"p1": "Ben", "p2": "P2"}
        (tmp_path / "replay.json").write_text(json.dumps(replay))
        assert fusefuda("verify", tmp_path / "replay.json").exit_code == 0
    assert (await asyncio.to_thread(fusefuda, "store", "check", url)).exit_code == 0

    # For a stranger, rewriting changes no room and no snapshot's events.
    entries = before[running]
    again = Redaction({"f" * 64}, ()).rewritten(entries)
    assert [room for _, room in records.walk(again)] == [room for _, room in records.walk(entries)]
    assert records.read_checkpoint(again[200]) == records.read_checkpoint(entries[200])


def test_a_waiting_notice_to_her_is_dropped_and_one_to_another_loses_her_name():
    def waiting(name, profile, *others):
        return msgspec.msgpack.encode(
            notices.Record(Message("turn", "g", {}, "p1", name, others), profile, 1)
        )

    def cleaned(notice):
        return notices.without_person(notice, {"hers"}, {"Zelda"})

    assert cleaned(waiting("Zelda", "hers", "Ben")) == b"-"
    assert cleaned(waiting("Ben", "his", "Zelda", "Cho")) == waiting("Ben", "his", "Cho")
