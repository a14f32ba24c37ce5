import asyncio
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fusefuda.command.store import app
from fusefuda.store import StoreError
from fusefuda.store.copying import copy_between
from tests.store.journals import CODE, DAY, entry, extend, lifetimes, room_entry, write, write_room


async def test_everything_survives_a_trip_through_redis_and_back(sqlite_url, redis_url, tmp_path, opened):
    source = await opened(sqlite_url)
    await write(source, 5, snapshots={2, 4}, lifetime=5000)
    await asyncio.gather(*(write(source, 0, code=f"R{n}") for n in range(150)))
    await asyncio.gather(*(source.put(f"shelf{n % 2}", str(n), b"%d" % n, 9000) for n in range(150)))
    back = f"sqlite:///{tmp_path}/back.db"
    assert await copy_between(sqlite_url, redis_url) == await copy_between(redis_url, back) == (151, 150)
    for copy in (await opened(redis_url), await opened(back)):
        assert await copy.read_all(CODE) == await source.read_all(CODE)
        assert await copy.load(CODE) == [entry(4, snapshot=True), entry(5)]
        assert await copy.load("R149") == [entry(0)]
        assert await copy.items("shelf1", 100) == await source.items("shelf1", 100)
        assert 4700 < (await lifetimes(copy))[CODE] < 5400
        assert all([8700 < item.lifetime < 9300 async for item in copy.stored_keys()])
        assert await extend(copy, 6)


async def test_a_backup_of_a_store_in_use_holds_whole_journals(url, store, tmp_path, opened):
    await write(store, 3)

    async def keep_playing():
        for number in count(4):
            await extend(store, number, snapshot=number % 2 == 0)

    playing = asyncio.create_task(keep_playing())
    await copy_between(url, f"sqlite:///{tmp_path}/backup.db")
    playing.cancel()
    backup = await opened(f"sqlite:///{tmp_path}/backup.db")
    records = [item.record for item in await backup.read_all(CODE)]
    assert records == [entry(n).record for n in range(max(4, len(records)))]
    assert (await backup.load(CODE))[0] == entry((len(records) - 1) // 2 * 2, snapshot=True)


async def test_a_target_that_holds_anything_is_left_alone(url, store, tmp_path, opened):
    await write(await opened(f"sqlite:///{tmp_path}/source.db"), 1)
    await store.put("profiles", "precious", b"1", DAY)
    with pytest.raises(StoreError, match="not empty"):
        await copy_between(f"sqlite:///{tmp_path}/source.db", url)
    assert await store.load(CODE) == []


def test_a_mistyped_source_is_not_taken_for_an_empty_store(url, tmp_path):
    result = CliRunner().invoke(app, ["copy", url, f"sqlite:///{tmp_path}/backup.db"])
    assert result.exit_code == 1
    assert result.output.startswith("There is no store")
    assert list(tmp_path.iterdir()) == []


async def test_the_command_says_what_it_copied(sqlite_url, tmp_path, opened):
    await write_room(await opened(sqlite_url), CODE, 1)
    result = await asyncio.to_thread(
        CliRunner().invoke, app, ["copy", sqlite_url, f"sqlite:///{tmp_path}/backup.db"]
    )
    assert (result.exit_code, result.output) == (0, "Copied 1 room and 0 keys.\n")


async def test_the_source_file_is_left_exactly_as_it_was(sqlite_url, tmp_path, opened):
    source = await opened(sqlite_url)
    await write(source, 1)
    await write(source, 0, code="EXPIRED", lifetime=0.001)
    await source.close()
    before = (tmp_path / "rooms.db").read_bytes()
    await copy_between(sqlite_url, f"sqlite:///{tmp_path}/copy.db")
    assert (tmp_path / "rooms.db").read_bytes() == before


RESTORER = """
import concurrent.futures.thread, os, sys
import fusefuda.rooms.storage.soundness, fusefuda.store.copying
from fusefuda.command.store import app

if os.geteuid() == 0:  # Root may write anywhere.
    os.setuid(65534)
assert not os.access(sys.argv[1], os.W_OK)
app(["copy", f"sqlite:///{sys.argv[1]}/rooms.db", f"sqlite:///{sys.argv[2]}/rooms.db"])
"""


def restore_read_only(files, backup, target):
    for file in files:
        Path(shutil.copy(file, backup)).chmod(0o444)
    Path(backup).chmod(0o555)
    Path(target).chmod(0o777)
    return subprocess.check_output([sys.executable, "-c", RESTORER, backup, target], text=True)


@pytest.mark.parametrize("endings", [[""], ["", "-wal"], ["", "-wal", "-shm"]])
async def test_a_backup_restores_from_a_read_only_folder(endings, sqlite_url, tmp_path, opened, monkeypatch):
    monkeypatch.setattr("fusefuda.store.sqlite.store.CHECKPOINT_INTERVAL", 600)
    live = await opened(sqlite_url)
    await write_room(live, CODE, 3)
    if "-wal" not in endings:
        await live.close()
    with tempfile.TemporaryDirectory() as backup, tempfile.TemporaryDirectory() as target:
        said = restore_read_only([tmp_path / f"rooms.db{ending}" for ending in endings], backup, target)
        assert said == "Copied 1 room and 0 keys.\n"
        restored = await opened(f"sqlite:///{target}/rooms.db")
        assert await restored.read_all(CODE) == [room_entry(CODE, n) for n in range(4)]
        await restored.close()
