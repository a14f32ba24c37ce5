"""What only the SQLite store has to get right: its file."""

import asyncio
import json
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from fusefuda.store import StoreError, StoreUnavailable, store_at
from fusefuda.store.sqlite.file import prepare
from tests.store.journals import CODE, DAY, entry, eventually, extend, write

ROOT = Path(__file__).parents[2]

RACER = """
import asyncio, os, sys
from fusefuda.store import Entry, store_at
from fusefuda.store.sqlite import file

file.LOCK_WAIT = 60  # A rival may stall while it holds the lock.

async def race():
    store = store_at(sys.argv[1])
    await store.open()
    await store.create("RACE", Entry(0, b"0", b"", b""), 600)
    for _ in range(60):
        last = (await store.status("RACE")).head
        op = os.urandom(8)
        if await store.append("RACE", last.op, Entry(last.number + 1, op, last.op), 600):
            print(op.hex(), flush=True)
    os.kill(os.getpid(), 9)

asyncio.run(race())
"""


OPENER = """
import asyncio, concurrent.futures.thread, os, sys
from fusefuda.store import StoreError, store_at

if os.geteuid() == 0:  # Root may write anywhere.
    os.seteuid(65534)
try:
    asyncio.run(store_at(sys.argv[1]).open())
except StoreError as error:
    print(error)
"""


def query(tmp_path, statement):
    with closing(apsw.Connection(f"{tmp_path}/rooms.db")) as database:
        database.set_busy_timeout(60_000)
        return database.execute(statement).fetchone()


async def test_racing_processes_that_are_then_killed_leave_exactly_what_they_were_told(sqlite_url, opened):
    racers = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", RACER, sqlite_url, stdout=subprocess.PIPE)
        for _ in range(3)
    ]
    told = [op for racer in racers for op in (await racer.communicate())[0].decode().split()]
    assert [racer.returncode for racer in racers] == [-9] * 3
    journal = await (await opened(sqlite_url)).read_all("RACE")
    assert sorted(told) == sorted(item.op.hex() for item in journal[1:])
    assert [item.record for item in journal[1:]] == [item.op for item in journal[:-1]]


def test_a_full_disk_refuses_the_write_and_loses_nothing(sqlite_url, tmp_path):
    command = [sys.executable, "-m", "tests.store.fill_the_disk", sqlite_url]
    report = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert "disk" in report["refusal"]
    assert report["acknowledged"] == report["readable"] == report["status"] > 5
    assert report["resumed"]
    assert query(tmp_path, "SELECT count(*) FROM records") == (report["acknowledged"] + 2,)
    assert query(tmp_path, "PRAGMA integrity_check") == ("ok",)


async def test_a_stuck_lock_fails_writes_but_neither_reads_nor_the_loop(
    sqlite_url, tmp_path, opened, monkeypatch
):
    monkeypatch.setattr("fusefuda.store.sqlite.file.LOCK_WAIT", 0.3)
    store = await opened(sqlite_url)
    await write(store, 0)
    await store.purge()
    with closing(apsw.Connection(f"{tmp_path}/rooms.db")) as intruder:
        intruder.set_busy_timeout(60_000)
        intruder.execute("BEGIN IMMEDIATE")
        blocked = store.append(CODE, b"a0", entry(1), DAY)
        assert not blocked.done()
        assert await store.load(CODE) == [entry(0)]
        for call in (blocked, store.ping()):
            with pytest.raises(StoreUnavailable, match="locked"):
                await call
    assert await extend(store, 1)


async def test_expired_rooms_and_keys_are_purged_and_their_space_is_used_again(sqlite_url, tmp_path, opened):
    store = await opened(sqlite_url)
    await write(store, 2)

    async def come_and_go(code):
        await write(store, 0, code=code)
        await extend(store, 1, code=code, size=3000, snapshot=True, lifetime=0.001)
        await store.put("s", code, bytes(3000), 0.001)

    async def purged():
        await store.purge()
        counts = [query(tmp_path, f"SELECT count(*) FROM {table}")[0] for table in tables]
        return counts == [1, 3, 1, 0]

    tables, pages = ("rooms", "records", "snapshots", "shelves"), []
    for wave in range(3):
        await asyncio.gather(*(come_and_go(f"W{wave}-{n}") for n in range(70)))
        await eventually(purged)
        pages += query(tmp_path, "PRAGMA page_count")
    assert pages[2] < pages[0] * 1.2
    assert len(await store.read_all(CODE)) == 3


async def test_a_newer_format_is_refused_and_left_alone(sqlite_url, tmp_path, opened):
    await (await opened(sqlite_url)).close()
    query(tmp_path, "PRAGMA user_version = 2")
    with pytest.raises(StoreError, match=r"format 2, newer .* Upgrade"):
        await store_at(sqlite_url).open()
    assert query(tmp_path, "PRAGMA user_version") == (2,)


async def test_another_programs_database_is_refused_and_left_alone(sqlite_url, tmp_path):
    query(tmp_path, "CREATE TABLE recipes (name)")
    before = (tmp_path / "rooms.db").read_bytes()
    with pytest.raises(StoreError, match="another program's database"):
        await store_at(sqlite_url).open()
    assert (tmp_path / "rooms.db").read_bytes() == before


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/rooms.db", "folder"])
async def test_a_path_that_cannot_hold_a_store_is_named(tmp_path, name):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    (tmp_path / "folder").mkdir()
    with pytest.raises(StoreError, match=f"Cannot use .*{name} as the store"):
        await store_at(f"sqlite:///{tmp_path}/{name}").open()


@pytest.mark.parametrize(("name", "reason"), [("rooms.db", "readonly"), ("new.db", "Permission denied")])
def test_a_read_only_file_or_folder_is_refused_at_the_start(name, reason):
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder, "rooms.db"), as_source=False)
        Path(folder, "rooms.db").chmod(0o444)
        Path(folder).chmod(0o555)
        said = subprocess.check_output(
            [sys.executable, "-c", OPENER, f"sqlite:///{folder}/{name}"], text=True
        )
    assert said.startswith(f"Cannot use {folder}/{name} as the store")
    assert reason in said
