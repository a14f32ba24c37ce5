"""HTTP written by hand, for what a well-behaved library would not send."""

import socket
from http.client import parse_headers

from tests.support.player import PATIENCE


def call(server, source="127.0.0.1"):
    """Every address in 127/8 is this machine's, so each can stand for another visitor."""
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE, (source, 0))


def request(path, *headers, method="GET", body=b""):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: here", *headers, "", ""]).encode() + body


def read_answer(stream):
    """The status, the headers and the body, from a socket's `makefile("rb")`."""
    status = int(stream.readline().split()[1])
    headers = parse_headers(stream)
    return status, headers, stream.read(int(headers.get("content-length", 0)))


def ask(connection, sent):
    connection.sendall(sent)
    with connection.makefile("rb") as stream:
        return read_answer(stream)


def is_closed(connection):
    connection.setblocking(False)
    try:
        return connection.recv(1, socket.MSG_PEEK) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True
    finally:
        connection.settimeout(PATIENCE)
