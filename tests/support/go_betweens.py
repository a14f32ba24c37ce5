"""What may stand between a client and a server. Each listens on loopback, and leads to one given port."""

import asyncio
import contextlib
import re


@contextlib.asynccontextmanager
async def listening(serve, tls=None):
    """Gives the port."""
    visits = set()

    async def visit(reader, writer):
        visits.add(asyncio.current_task())
        with contextlib.suppress(OSError, EOFError, asyncio.CancelledError), contextlib.closing(writer):
            await serve(reader, writer)

    listener = await asyncio.start_server(visit, "127.0.0.1", 0, ssl=tls)
    try:
        yield listener.sockets[0].getsockname()[1]
    finally:
        listener.close()
        for each in visits:
            each.cancel()
        await asyncio.gather(*visits)


async def _splice(reader, writer, port, first=b""):
    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)

    async def pour(source, sink):
        with contextlib.closing(sink):
            while data := await source.read(65536):
                sink.write(data)

    far_writer.write(first)
    await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer), return_exceptions=True)


def relay(port):
    return lambda reader, writer: _splice(reader, writer, port)


def http_proxy(port, asked):
    """Notes each connection's first line in `asked`."""

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        asked.append(head.split(b"\r\n")[0].decode())
        if head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            head = b""
        await _splice(reader, writer, port, head)

    return serve


def socks_proxy(port, asked):
    """SOCKS 5 without a password. Notes each host's name in `asked`."""

    async def serve(reader, writer):
        _, methods = await reader.readexactly(2)
        await reader.readexactly(methods)
        writer.write(b"\x05\x00")
        *_, length = await reader.readexactly(5)
        asked.append((await reader.readexactly(length + 2))[:-2].decode())
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        await _splice(reader, writer, port)

    return serve


def redirect(location, status=301):
    """`location` is given the path that was asked for."""

    async def serve(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if length := re.search(r"content-length: (\d+)", head, re.I):
            await reader.readexactly(int(length[1]))
        lines = [f"HTTP/1.1 {status} Moved", f"Location: {location(head.split()[1])}"]
        writer.write("\r\n".join([*lines, "Content-Length: 0", "Connection: close", "", ""]).encode())

    return serve
