"""SQLite's WAL-reset bug: a commit starts the log over just as a checkpoint begins, and moves are lost."""

import asyncio
import ctypes
import threading
from contextlib import closing, contextmanager

import apsw
import pytest

from fusefuda.store import StoreError, store_at
from fusefuda.store.sqlite import store as sqlite_store
from tests.store.journals import CODE, entry, extend, write

Munmap = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)


@contextmanager
def checkpointer_held():
    """Right after it has read the log's header, a checkpoint unmaps the file. It is held in that call."""
    held, released = threading.Event(), threading.Event()
    system = apsw.VFS("held", "unix")
    munmap = system.xGetSystemCall("munmap")

    @Munmap
    def hold(address, length):
        if threading.current_thread().name.startswith("store-checkpointer"):
            held.set()
            released.wait(30)
        return Munmap(munmap)(address, length)

    system.xSetSystemCall("munmap", ctypes.cast(hold, ctypes.c_void_p).value)
    try:
        yield held
    finally:
        system.xSetSystemCall("munmap", munmap)
        system.unregister()
        released.set()


async def test_a_move_stored_as_a_checkpoint_begins_leaves_a_sound_file(
    sqlite_url, tmp_path, opened, monkeypatch
):
    monkeypatch.setattr(sqlite_store, "CHECKPOINT_INTERVAL", 600)
    store = await opened(sqlite_url)
    checkpointer = store._checkpointer
    await write(store, 0)
    for number in range(1, 20):
        assert await extend(store, number, size=500)
    await checkpointer.run(sqlite_store._checkpoint)
    await checkpointer.run(lambda it: it.execute("PRAGMA mmap_size = 9999999; SELECT * FROM records").get)
    for number in range(20, 40):
        assert await extend(store, number, size=500)
    with closing(apsw.Connection(f"{tmp_path}/rooms.db")) as database:
        # Once all of the log is in the file, the next commit starts the log over.
        _, frames, copied = database.execute("PRAGMA wal_checkpoint").get
        assert frames == copied > 0

    with checkpointer_held() as held:
        checkpoint = asyncio.create_task(checkpointer.run(sqlite_store._checkpoint))
        assert await asyncio.to_thread(held.wait, 30)
        assert await extend(store, 40, size=500)
    await checkpoint

    for number in range(41, 100):
        assert await extend(store, number, size=500)
    await store.close()
    with closing(apsw.Connection(f"{tmp_path}/rooms.db")) as database:
        assert database.execute("PRAGMA integrity_check").get == "ok"
    journal = await (await opened(sqlite_url)).read_all(CODE)
    assert journal[1:] == [entry(n, size=500) for n in range(1, 100)]


@pytest.mark.parametrize("version", ["3.40.1", "3.44.5", "3.45.0", "3.50.6", "3.51.0", "3.51.2"])
async def test_a_sqlite_with_the_bug_is_refused_before_a_file_is_made(
    version, sqlite_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(apsw, "sqlite_lib_version", lambda: version)
    with pytest.raises(StoreError, match=f"^SQLite {version} has the WAL-reset bug.* 3.51.3 or later"):
        await store_at(sqlite_url).open()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("version", ["3.44.6", "3.50.7", "3.51.3", "3.100.0"])
async def test_a_mended_sqlite_is_accepted(version, sqlite_url, opened, monkeypatch):
    monkeypatch.setattr(apsw, "sqlite_lib_version", lambda: version)
    await write(await opened(sqlite_url), 1)
