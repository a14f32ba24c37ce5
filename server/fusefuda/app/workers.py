"""Several server processes on one listening socket. Each is a node of its own to the store."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Event

from prometheus_client.multiprocess import mark_process_dead

from fusefuda import logs
from fusefuda.app import serving
from fusefuda.library import Library
from fusefuda.store import StoreError, store_at

_RESTART_SECONDS = 1


def run(config: serving.Config, listener: socket.socket, on_ready: Callable[[], None], count: int) -> None:
    """Keep `count` workers running until SIGTERM or SIGINT, and then let each drain."""
    logs.configure()
    # A mistake is reported once, from here, and not by every worker in turn.
    Library.installed(config.packs)
    asyncio.run(_try_store(config.store))
    context = multiprocessing.get_context("spawn")
    stopping = threading.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        signal.signal(each, lambda *_: stopping.set())
    ready = [context.Event() for _ in range(count)]

    def start(slot: int) -> BaseProcess:
        worker = context.Process(target=_work, args=(config, listener, ready[slot]))
        worker.start()
        return worker

    with tempfile.TemporaryDirectory(prefix="fusefuda-metrics-") as shared_metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared_metrics
        workers = [start(slot) for slot in range(count)]
        announced = False
        while not stopping.is_set():
            wait([worker.sentinel for worker in workers], timeout=0.1)
            if not announced and all(each.is_set() for each in ready):
                announced = True
                on_ready()
            for slot, worker in enumerate(workers):
                if not worker.is_alive() and not stopping.is_set():
                    logs.log.warning("worker_died", pid=worker.pid, exit_code=worker.exitcode)
                    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                    time.sleep(_RESTART_SECONDS)
                    workers[slot] = start(slot)
        listener.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


async def _try_store(url: str) -> None:
    store = store_at(url)
    try:
        await store.open()
    finally:
        await store.close()


def _work(config: serving.Config, listener: socket.socket, ready: Event) -> None:
    threading.Thread(target=_follow_parent, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        try:
            serving.run(config, listener, ready.set)
        except StoreError as error:
            logs.log.error("worker_cannot_start", cause=str(error))


def _follow_parent() -> None:
    """End this worker when its parent dies, or it would keep the port from the next server."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
