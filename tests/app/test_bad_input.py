"""Each bad input gets its coded error or close, changes nothing and disturbs nobody."""

import asyncio
import contextlib

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.player import Player, http, new_room, open_socket, seat_all

HELLO = {"t": "hello", "name": "Ann", "role": "player", "token": "t" * 22}


def act(action, prompt=2):
    return msgpack.packb({"t": "act", "prompt": prompt, "action": action})


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("a text frame", "bad_message"),
        (b"\xc1\xc1", "bad_message"),
        (b"\x91" * 20_000, "bad_message"),
        (msgpack.packb({"t": "dance"}), "bad_message"),
        (msgpack.packb(HELLO), "bad_message"),
        (msgpack.packb({"t": "chat", "text": " \x00 "}), "bad_message"),
        (act("ready"), "bad_message"),
        (act({"kind": "lift", "cup": 1}), "illegal_action"),
        (act({"kind": "slide", "cup": 99}), "illegal_action"),
        (act({"kind": "slide", "cup": True}), "illegal_action"),
        (act({"kind": "slide", "cup": [1]}), "illegal_action"),
        (act({"kind": "ready", "also": 1}), "illegal_action"),
        (act({}), "illegal_action"),
        (act({"kind": "ready"}, 7), "stale_prompt"),
        (msgpack.packb({"t": "load_draft", "text": "{}"}), "not_allowed"),
    ],
    ids=lambda value: repr(value)[:40],
)
async def test_a_bad_frame_after_the_welcome_gets_an_error_and_the_socket_plays_on(server, frame, code):
    hider, seeker = await seat_all(server.url, new_room(server.url))
    view, frames = hider.view, len(seeker.frames)
    assert await hider.ask(frame) == code
    await seeker.sync()
    assert (hider.view, len(seeker.frames)) == (view, frames + 1)
    assert await hider.act(kind="ready") is None


async def test_acting_out_of_turn_or_as_a_spectator_is_refused(server):
    code = new_room(server.url)
    _, seeker = await seat_all(server.url, code)
    watcher = await Player("Wes", "spectator").join(server.url, code)
    assert await seeker.ask(act({"kind": "lift", "cup": 1})) == "stale_prompt"
    assert await watcher.ask(act({"kind": "ready"})) == "not_a_player"
    assert await watcher.ask(t="resign") == "not_a_player"


async def test_an_oversized_frame_closes_that_socket_alone(server):
    hider, seeker = await seat_all(server.url, new_room(server.url))
    await seeker.socket.send(bytes(40_000))
    await seeker.until(lambda: seeker.closed)
    assert seeker.socket.close_code == 1009
    assert await hider.act(kind="ready") is None


async def refusal_at_the_door(url, code, first, **more):
    async with open_socket(url, code, **more) as socket:
        if first is not None:
            await socket.send(first)
        error = msgpack.unpackb(await socket.recv())
        with pytest.raises(ConnectionClosed):
            await socket.recv()
    assert socket.close_code == 1008
    return error["code"]


@pytest.mark.parametrize(
    "first",
    [
        "hello",
        act({"kind": "ready"}),
        *(
            msgpack.packb(HELLO | bad)
            for bad in ({"token": "short"}, {"token": None}, {"name": "n" * 41}, {"role": "god"})
        ),
    ],
)
async def test_a_bad_first_frame_gets_an_error_and_a_close_and_takes_no_seat(server, first):
    code = new_room(server.url)
    assert await refusal_at_the_door(server.url, code, first) == "bad_message"
    assert http(f"{server.url}/api/rooms/{code}")[1]["free"] == 2


async def test_a_wrong_code_another_protocol_another_site_and_silence_are_each_turned_away(server):
    code, hello = new_room(server.url), msgpack.packb(HELLO)
    refusals = await asyncio.gather(
        refusal_at_the_door(server.url, "ZZZZZZ", hello),
        refusal_at_the_door(server.url, "no", hello),
        refusal_at_the_door(server.url, code, None, subprotocols=["fusefuda.v2"]),
        refusal_at_the_door(server.url, code, None, origin="https://elsewhere.example"),
        refusal_at_the_door(server.url, code, None),
    )
    assert refusals == ["no_such_room", "no_such_room", "bad_protocol", "bad_origin", "bad_message"]


async def test_a_request_head_that_never_comes_or_never_ends_is_cut_off(server):
    async def answer_to(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(sent)
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            return await asyncio.wait_for(reader.read(), 60)
        return b""

    head = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
    endless = head + b"X-Padding: " + b"a" * 2_000_000 + b"\r\n\r\n"
    *cut_off, second_is_slow = await asyncio.gather(
        *map(answer_to, (b"", head, endless, head + b"\r\n" + head))
    )
    assert cut_off == [b"", b"", b""]
    assert second_is_slow.count(b"200 OK") == 1


async def test_a_code_works_as_people_type_it(server):
    code = new_room(server.url)
    typed = "".join(chr(ord(each) + 0xFEE0) for each in code.lower())
    quoted = "".join(f"%{byte:02X}" for byte in f"{typed[:3]}ー{typed[3:]}".encode())
    assert http(f"{server.url}/api/rooms/{quoted}")[1]["code"] == code
    assert (await Player().join(server.url, quoted, origin=server.url)).room["code"] == code


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b"{", 400, "bad_request", "line 1 column 2"),
        (b"\xff\xfe", 400, "bad_request", "JSON"),
        (b'{"game": "shell-game", "x": ' + b"[" * 8000, 400, "bad_request", ""),
        (b" " * 20_000, 413, "too_large", "16384 bytes"),
        ({}, 400, "bad_request", "`game`"),
        ({"game": "chess"}, 400, "no_such_game", "dungeon-desu"),
        ({"game": "shell-game", "options": {"round": 3}}, 400, "bad_options", "Did you mean 'rounds'"),
        ({"game": "shell-game", "options": {"rounds": "3"}}, 400, "bad_options", "rounds must be a whole"),
        ({"game": "shell-game", "options": {"pack": "lost"}}, 400, "bad_options", "pack must be one of"),
        ({"game": "dungeon-desu", "options": {"players": 6}}, 400, "bad_options", "players"),
        ({"game": "shell-game", "bots": 3}, 400, "bad_options", "3 bots"),
        ({"game": "shell-game", "side": "north"}, 400, "bad_options", "no side"),
        ({"game": "shell-game", "clock": {"bank": 0}}, 400, "bad_request", "$.clock.bank"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_request_for_a_room_is_refused_with_its_cause(server, body, status, code, cause):
    got, answer = http(f"{server.url}/api/rooms", body)
    assert (got, answer["error"]["code"]) == (status, code)
    assert cause in answer["error"]["message"]


def test_a_body_with_a_bom_is_read(server):
    assert http(f"{server.url}/api/rooms", b'\xef\xbb\xbf{"game": "shell-game"}\r\n')[0] == 201


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/rooms/ZZZZZZ", 404),
        ("/api/packs/00", 404),
        ("/static/..%2Froutes.py", 404),
        ("/api/quick", 405),
    ],
)
def test_what_is_not_there_is_a_coded_refusal(server, path, status):
    got, answer = http(server.url + path)
    assert (got, set(answer["error"])) == (status, {"code", "message"})


def test_another_site_cannot_make_rooms_through_its_visitors(server):
    status, answer = http(
        f"{server.url}/api/rooms", {"game": "shell-game"}, {"Origin": "https://elsewhere.example"}
    )
    assert (status, answer["error"]["code"]) == (403, "bad_origin")
