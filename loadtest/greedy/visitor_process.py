"""A greedy visitor in a process of its own, so that its work is not timed as the server's.

It reads room codes, one to a line: the first sets it going, and the end of its input stops it. It writes a
line when it is ready, one when it has first got something done, and its tally when it stops.
"""

import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import msgspec

from loadtest.greedy.visitors import VISITORS, Tally

SOURCE = "127.0.0.2"


class VisitorProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout

    def aim_at(self, code: str) -> None:
        self._input.write(f"{code}\n".encode())

    async def next_line(self) -> None:
        if not await self._output.readline():
            raise RuntimeError("The greedy visitor's process failed.")

    async def finish(self) -> Tally:
        self._input.close()
        last = (await self._output.read()).rstrip().rpartition(b"\n")[2]
        if not last.startswith(b"{"):
            raise RuntimeError("The greedy visitor's process failed.")
        return _tally(last)


@asynccontextmanager
async def visitor_process(name: str, server: str) -> AsyncIterator[VisitorProcess]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, name, server),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=Path(__file__).parents[2],
    )
    try:
        visitor = VisitorProcess(process)
        await visitor.next_line()
        yield visitor
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def _tally(line: bytes) -> Tally:
    done, refused = msgspec.json.decode(line).values()
    return Tally(done, Counter(refused))


async def _visit(name: str, server: str) -> None:
    async def report_first_success() -> None:
        while not tally.done:  # noqa: ASYNC110 (a tally is a plain count, with nothing to wait on)
            await asyncio.sleep(0.1)
        print("going", flush=True)

    tally, codes = Tally(), asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(codes), sys.stdin)
    print("ready", flush=True)
    rooms = [(await codes.readline()).decode().strip()]
    async with asyncio.TaskGroup() as group:
        visit = VISITORS[name](server, SOURCE, tally, rooms)
        tasks = [group.create_task(visit), group.create_task(report_first_success())]
        async for line in codes:
            rooms.append(line.decode().strip())
        for task in tasks:
            task.cancel()
    print(msgspec.json.encode(tally).decode(), flush=True)


if __name__ == "__main__":
    asyncio.run(_visit(*sys.argv[1:]))
