"""The server that `fusefuda play` starts for itself.

It is a child that holds the reading end of a pipe from the client. However the client dies, the pipe
closes and the child stops.
"""

import asyncio
import contextlib
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from concurrent.futures import Future
from pathlib import Path
from typing import IO

from fusefuda_protocol.api import Refused

_SERVE = ["serve", "--host", "127.0.0.1", "--port", "0", "--no-rate-limits"]
_START_SECONDS = 120
_STOP_SECONDS = 10


class PrivateServer:
    """Call it for the address; the first call starts it. Use it in `with`."""

    def __init__(self, packs: Path | None = None) -> None:
        self._flags = [f"--packs={packs}"] if packs else []
        self._child: subprocess.Popen[str] | None = None
        self._address: Future[str] = Future()

    def __enter__(self) -> "PrivateServer":
        return self

    def __exit__(self, *_: object) -> None:
        if self._child and self._child.stdin:
            self._child.stdin.close()
            with contextlib.suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                self._child.wait(_STOP_SECONDS + 1)

    async def __call__(self) -> str:
        if self._child is None:
            self._address.set_running_or_notify_cancel()
            self._child = subprocess.Popen(  # noqa: ASYNC220 (it must outlast the event loop)
                # -P keeps the working directory off the import path.
                [sys.executable, "-P", "-m", __name__, *self._flags],
                # That key is meant for `serve`.
                env={name: value for name, value in os.environ.items() if name != "FUSEFUDA_CLUB_KEY"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                start_new_session=True,  # Ctrl-C is for the client, which then closes the pipe.
            )
            threading.Thread(target=self._read_output, args=[self._child.stdout], daemon=True).start()
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._address), _START_SECONDS)
        except TimeoutError:
            raise Refused("no_private_server", f"no answer in {_START_SECONDS} s") from None

    def _read_output(self, output: IO[str]) -> None:
        """Reads to the end, so that the server never blocks on its log."""
        last = deque([""], maxlen=1)
        for line in output:
            last.extend(filter(None, [line.strip()]))
            if not self._address.done() and (found := re.search(r"http://127\.0\.0\.1:\d+", line)):
                self._address.set_result(found[0])
        if not self._address.done():
            self._address.set_exception(Refused("no_private_server", last[0]))


def _stop_with_the_client() -> None:
    while os.read(0, 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_STOP_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    from fusefuda.command import main

    threading.Thread(target=_stop_with_the_client, daemon=True).start()
    sys.argv[1:1] = _SERVE
    main()
