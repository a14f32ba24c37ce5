import asyncio
import socket
from contextlib import ExitStack, closing

import uvloop

from fusefuda.app.network.accepting import BATCH, accept_in_batches


async def turns_to_greet(crowd):
    """How many turns of the loop pass before a crowd that is already waiting has been taken in."""
    taken = []

    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            taken.append(transport)
            transport.write(b"hello")
            transport.close()

    listener = socket.create_server(("127.0.0.1", 0), backlog=crowd)
    with ExitStack() as stack:
        callers = [
            stack.enter_context(socket.create_connection(listener.getsockname(), 10)) for _ in range(crowd)
        ]
        with closing(await accept_in_batches(listener, Greeter, crowd)):
            turns = 0
            while len(taken) < crowd and turns < 1000:
                await asyncio.sleep(0)
                turns += 1
        assert [caller.recv(5) for caller in callers] == [b"hello"] * crowd
    return turns


def test_a_crowd_is_taken_in_within_a_few_turns_of_the_loop_and_not_one_by_one():
    assert uvloop.run(turns_to_greet(BATCH + 36)) < 10


def test_the_loop_of_the_standard_library_loses_no_caller_either():
    assert asyncio.run(turns_to_greet(BATCH + 36)) < 10
