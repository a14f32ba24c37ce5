"""A club's server with several processes on one port."""

import httpx

from fusefuda_protocol.codes import new_token
from tests.club.club import KEY
from tests.support.redis_server import RedisServer
from tests.support.server import Server

TRIES = 20
"""Each on a new connection, which goes to whichever worker takes it first."""


def test_the_workers_refuse_a_stranger_and_know_a_member_by_her_cookie():
    with RedisServer() as redis, Server("--workers", 2, "--club-key", KEY, store=redis.url) as server:
        settings = {"trust_env": False, "verify": False, "timeout": 60, "headers": {"Connection": "close"}}
        with httpx.Client(base_url=server.url, **settings) as http:
            assert {http.get("/api/rooms").status_code for _ in range(TRIES)} == {403}
            assert http.post("/club", json={"key": new_token(), "club_key": KEY}).json() == {"club": True}
            assert {http.get("/api/rooms").status_code for _ in range(TRIES)} == {200}
            assert http.get("/metrics").status_code == 200
        assert "lantern" not in server.log
