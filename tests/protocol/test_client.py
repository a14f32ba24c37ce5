"""The async client, against the real server."""

import asyncio
from random import Random

import pytest

from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.choices import random_action
from fusefuda_protocol.client import Client, Reconnecting
from fusefuda_protocol.messages import Snapshot
from fusefuda_protocol.session import Session
from tests.support.player import Player, new_room, seat_all
from tests.support.server import Server


async def test_the_client_plays_on_through_a_restart_with_an_action_in_flight():
    with Server() as server:
        async with Api(server.url) as api:
            code = await api.create_room(NewRoom("shell-game", {"rounds": 9}, bots=1))
        session, random, breaks = Session("Ann"), Random(1), 0
        async with Client(server.url, code, session) as client:
            async for message in client:
                breaks += isinstance(message, Reconnecting)
                if session.view and "outcome" in session.view:
                    break
                if session.prompt:
                    if session.prompt["id"] == 4:
                        await asyncio.to_thread(server.restart)
                    await client.act(random_action(session.prompt, random))
        assert breaks >= 1
        assert session.view["game"]["played"] == 9


async def refusal_of(url, code):
    with pytest.raises(Refused) as refusal:
        async with Client(url, code, Session("Cho")) as client:
            await anext(aiter(client))
    return refusal.value.code


async def test_a_first_join_that_cannot_work_raises_with_its_code(server):
    code = new_room(server.url)
    await seat_all(server.url, code)
    assert await refusal_of(server.url, code) == "room_full"
    assert await refusal_of(server.url, "ZZZZZZ") == "no_such_room"
    with Server() as stopped:
        pass
    assert await refusal_of(stopped.url, code) == "unreachable"


async def test_a_reconnect_does_not_undo_a_name_given_on_another_device(server):
    code, session = new_room(server.url), Session("Ann")
    async with Client(server.url, code, session) as client:
        await anext(message async for message in client if session.view)
    phone = await Player("", token=session.token).join(server.url, code)
    await phone.ask(t="rename", name="Anna")
    async with Client(server.url, code, session) as client:
        snapshot = await anext(message async for message in client if isinstance(message, Snapshot))
    assert snapshot.view["room"]["members"]["p1"]["name"] == session.name == "Anna"
