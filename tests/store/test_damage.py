"""Damage costs at most the rooms that it lies in, and they are named."""

import asyncio
import re
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import apsw
import pytest
from structlog.testing import capture_logs
from typer.testing import CliRunner

from fusefuda.command.store import app
from fusefuda.store import StoreDamaged, store_at
from fusefuda.store.redis import layout
from tests.store.journals import DAY, client_of, entry, extend, lifetimes, room_entry, write, write_room
from tests.support.player import Player, new_room
from tests.support.server import Server

PAGE = 2048
BEFORE, HURT, AFTER = CODES = ("BEFORE", "HARM22", "AFTER2")
LAST = 40


async def command(*words):
    result = await asyncio.to_thread(CliRunner().invoke, app, words, catch_exceptions=False)
    return result.exit_code, result.output


def rooms_named(output):
    return set(re.findall(r"^Room (\w+)", output, re.MULTILINE))


def file_of(url):
    return Path(url.removeprefix("sqlite:///"))


def sql(url, statement, *values):
    with closing(apsw.Connection(str(file_of(url)))) as database:
        database.set_busy_timeout(60_000)
        return database.execute(statement, values).get


def zero(url, start, length=PAGE):
    with file_of(url).open("r+b") as file:
        file.seek(start)
        file.write(bytes(length))


def zero_inside(url, code, *, aligned=True):
    middle = file_of(url).read_bytes().rindex(f"{code}:{LAST // 2} ".encode())
    zero(url, middle - middle % PAGE if aligned else middle)


async def fill(url, codes=CODES, last=LAST):
    store = store_at(url)
    await store.open()
    for code in codes:
        await write_room(store, code, last)
    await store.put("profiles", "ann", b"{}", DAY)
    await store.close()


def on_redis(*words):
    def harm(url):
        with client_of(url) as client:
            client.execute_command(*words)

    return harm


JOURNAL, SNAPSHOTS = layout.journal_key(HURT), layout.snapshots_key(HURT)
RECORD = "id = (2 << 32) + 20"
HARMS = {
    "sqlite: a page zeroed": lambda url: zero_inside(url, HURT),
    "sqlite: 2 KiB zeroed across pages": lambda url: zero_inside(url, HURT, aligned=False),
    "sqlite: a record of garbage": lambda url: sql(url, f"UPDATE records SET record = x'c1' WHERE {RECORD}"),
    "sqlite: a record missing": lambda url: sql(url, f"DELETE FROM records WHERE {RECORD}"),
    "redis: a record zeroed": on_redis("LSET", JOURNAL, 20, bytes(PAGE)),
    "redis: a record cut short": on_redis("LSET", JOURNAL, 20, b"x"),
    "redis: a record of garbage": on_redis("LSET", JOURNAL, 20, layout.pack_head(20, b"a20") + b"\xc1"),
    "redis: a journal of another type": on_redis("SET", JOURNAL, "text"),
    "redis: snapshots missing": on_redis("DEL", SNAPSHOTS),
}


async def test_a_sound_store_passes_its_check(url):
    await fill(url)
    assert await command("check", url) == (0, "The store is sound: 3 rooms and 1 key.\n")


@pytest.mark.parametrize("harm", HARMS)
async def test_check_and_copy_name_the_damaged_room_and_the_others_go_on(
    harm, sqlite_url, redis_url, tmp_path, opened
):
    url, backup = sqlite_url if harm.startswith("sqlite") else redis_url, f"sqlite:///{tmp_path}/backup.db"
    await fill(url)
    HARMS[harm](url)
    status, output = await command("check", url)
    assert (status, rooms_named(output)) == (1, {HURT})
    status, output = await command("copy", url, backup)
    assert (status, rooms_named(output)) == (3, {HURT})
    assert await command("check", backup) == (0, "The store is sound: 2 rooms and 1 key.\n")
    for store in (await opened(url), await opened(backup)):
        statuses = await store.statuses(CODES)
        for code in (BEFORE, AFTER):
            assert statuses[code].head.number == LAST
            assert await store.append(code, room_entry(code, LAST).op, room_entry(code, LAST + 1), DAY)
            assert await store.read_all(code) == [room_entry(code, n) for n in range(LAST + 2)]


async def test_a_room_that_still_plays_is_named_and_yet_copied(sqlite_url, tmp_path, opened):
    await fill(sqlite_url)
    sql(sqlite_url, "UPDATE records SET record = zeroblob(9) WHERE id = 2 << 32")
    backup = f"sqlite:///{tmp_path}/backup.db"
    status, output = await command("copy", sqlite_url, backup)
    assert (status, rooms_named(output)) == (3, {HURT})
    assert "Its match goes on" in output
    assert (await (await opened(backup)).load(HURT))[-1] == room_entry(HURT, LAST)


async def test_a_room_goes_on_when_its_neighbours_rows_on_the_same_page_are_zeroed(sqlite_url, opened):
    store = await opened(sqlite_url)
    await write(store, 0, code=BEFORE)
    for number, size in enumerate([600, 100, 1], 1):  # The first record ends the first page.
        await extend(store, number, code=BEFORE, size=size)
    await write(store, 20, code=HURT)
    await store.close()
    # Rows fill a page from its end, so these are the second room's, all but its first.
    content = file_of(sqlite_url).read_bytes()
    start = content.index(entry(20).op + entry(20).record)
    zero(sqlite_url, start, content.index(entry(1).op + entry(1).record, start) - start)
    store = await opened(sqlite_url)
    assert await extend(store, 4, code=BEFORE)
    assert (await store.load(BEFORE))[3:] == [entry(3), entry(4)]
    with pytest.raises(StoreDamaged):
        await store.load(HURT)


async def test_a_damaged_profile_is_named_and_left_out_of_a_copy(url, store, tmp_path):
    await store.put("profiles", "ann", b"{}", DAY)
    await store.put("profiles", "bea", bytes(9), DAY)
    status, output = await command("copy", url, f"sqlite:///{tmp_path}/backup.db")
    assert status == 3
    assert "'bea' of 'profiles' is damaged" in output
    assert "Copied 0 rooms and 1 key" in output


async def test_the_sweep_goes_on_past_a_damaged_room_and_names_it(sqlite_url, opened):
    await fill(sqlite_url, ["EARLY2", *CODES, "LIVE22"])
    sql(sqlite_url, "UPDATE rooms SET expires = 1 WHERE code != 'LIVE22'")
    zero_inside(sqlite_url, HURT)
    with capture_logs() as log:
        store = await opened(sqlite_url)
        await store.purge()
    skipped = {line["room"] for line in log if line["event"] == "sweep_skipped"}
    assert skipped == {HURT} == {sql(sqlite_url, "SELECT code FROM rooms WHERE expires = 1")}
    assert set(await lifetimes(store)) == {"LIVE22"}
    status, output = await command("check", sqlite_url)
    assert (status, rooms_named(output)) == (1, {HURT})


async def test_the_sweep_does_not_delete_among_zeroed_rows(sqlite_url, opened):
    await fill(sqlite_url, CODES, 0)
    snapshot = room_entry(HURT, 0).snapshot
    # With the row's header, which holds its id.
    zero(sqlite_url, file_of(sqlite_url).read_bytes().index(snapshot) - 10, len(snapshot) + 10)
    sql(sqlite_url, "UPDATE rooms SET expires = 1 WHERE code = ?", HURT)
    with capture_logs() as log:
        await (await opened(sqlite_url)).purge()
    assert [line["room"] for line in log if line["event"] == "sweep_skipped"] == [HURT]


async def test_whichever_page_is_zeroed_only_the_rooms_on_it_are_lost(tmp_path, opened):
    codes, last = [f"ROOM{n:02}" for n in range(6)], 11
    await fill(f"sqlite:///{tmp_path}/whole.db", codes, last)
    whole = (tmp_path / "whole.db").read_bytes()
    # The first page describes the file, and every room is reached through the roots of these two trees.
    query = "SELECT rootpage - 1 FROM sqlite_master WHERE name = '{}'"
    roots = {sql(f"sqlite:///{tmp_path}/whole.db", query.format(name)) for name in ("records", "snapshots")}
    for page in set(range(1, len(whole) // PAGE)) - roots:
        url = f"sqlite:///{tmp_path}/{page}.db"
        file_of(url).write_bytes(whole)
        zero(url, page * PAGE)
        content = whole[page * PAGE :][:PAGE]
        at_risk = {code for code in codes if re.search(f"{code}(:|.*seed)".encode(), content, re.DOTALL)}
        # A room that ends just before the page is lost too: its next record or snapshot would lie there.
        begun = {code for code in codes if re.search(f"{code}(:0 |.*seed)".encode(), content, re.DOTALL)}
        at_risk |= {code for code, later in pairwise(codes) if later in begun}
        assert (await command("check", url))[0] == 1, page
        store = await opened(url)
        await store.purge()
        await store.heartbeat()
        await write_room(store, "NEW222", last)
        for code in {*codes, "NEW222"} - at_risk:
            assert await store.append(code, room_entry(code, last).op, room_entry(code, last + 1), DAY), page
            assert await store.load(code) == [room_entry(code, n) for n in range(last + 2)], page
        await store.close()


async def test_a_server_starts_on_a_damaged_store_and_tells_the_rooms_players_for_good(url):
    await fill(url)
    HARMS["sqlite: a page zeroed" if url.startswith("sqlite") else "redis: a record zeroed"](url)
    with Server(store=url) as server:
        assert await Player().knock(server.url, HURT) == "damaged"
        player = await Player().join(server.url, new_room(server.url))
        await player.leave()
        assert re.search(f'"room": "{HURT}".*"room_damaged"', server.log)
