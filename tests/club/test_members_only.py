import asyncio
import re
import sys

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.routing import WebSocketRoute
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError

from fusefuda.app.club.key import ClubKey
from fusefuda.app.routes import create_app
from fusefuda.bots import BotPool
from fusefuda.library import Library
from fusefuda.profiles.membership import forget_membership, is_admitted
from fusefuda.rooms.node import Node, Policy
from fusefuda.rooms.rules.room import fingerprint
from fusefuda.rooms.runtime.hub import Hub
from fusefuda.store import store_at
from fusefuda_protocol.api import Api, Refused, server_url
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.client import Client
from fusefuda_protocol.codec import decode_server
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Snapshot
from fusefuda_protocol.session import Session
from tests.club.club import KEY, join_link
from tests.conftest import running_nodes
from tests.support.server import Server


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def clubs(request):
    with running_nodes(request.param, "--club-key", KEY) as running:
        yield running


async def joined(url):
    async with Api(join_link(url)) as api:
        await api.games()
        return api.profile_key


async def is_member(url, key):
    async with Api(url, key) as api:
        try:
            return bool(await api.games())
        except Refused as refusal:
            if refusal.code != "members_only":
                raise
            return False


async def new_room(url):
    async with Api(join_link(url)) as api:
        return await api.create_room(NewRoom("shell-game"))


async def snapshot(client):
    async for message in client:
        if isinstance(message, Snapshot):
            return message
    raise AssertionError("the client ended without a snapshot")


async def test_a_non_member_gets_nothing_from_any_route(club, tmp_path):
    node = Node(store_at(f"sqlite:///{tmp_path}/unused.db"), Library.installed(None), BotPool(1), Policy())
    routes = create_app(Hub(node)).routes
    node.bot_pool.close()
    code, stranger = await new_room(club.url), new_token()
    async with httpx.AsyncClient(base_url=club.url, trust_env=False) as http:
        cookie = (await http.post("/club", json={"key": new_token(), "club_key": KEY})).headers["set-cookie"]
        http.cookies.clear()
        borrowed = re.sub(r"=\w+\.", f"={fingerprint(await joined(club.url))}.", cookie.partition(";")[0])
        pages, answered = set(), set()
        for route in routes:
            path = re.sub(r"{.*?}", code, route.path.replace("/static/{name}", "/static/app.js"))
            for headers in (
                {},
                {"fusefuda-profile": stranger},
                {"cookie": borrowed},
                {"accept": "text/html"},
            ):
                if isinstance(route, WebSocketRoute):
                    url = club.url.replace("http", "ws") + path
                    async with connect(url, additional_headers=headers, proxy=None) as socket:
                        assert decode_server(await socket.recv()).code == "members_only"
                        with pytest.raises(ConnectionClosedError):
                            await socket.recv()
                    continue
                for method in route.methods:
                    answer = await http.request(method, path, json={"key": stranger}, headers=headers)
                    if answer.status_code != 403:
                        answered.add(path)
                    elif "html" in answer.headers["content-type"]:
                        pages.add(re.sub('data-root=".*"', "", answer.text))
                    elif method != "HEAD":
                        assert answer.json()["error"]["code"] == "members_only", path
        assert (await http.get("/added/later")).status_code == 403
    assert len(routes) > 25
    assert answered == {"/healthz", "/readyz"}
    (page,) = pages
    assert "Members only" in page
    assert "メンバー専用" in page
    assert "lantern" not in page


async def test_a_member_of_one_node_plays_on_the_other_and_a_stranger_cannot(clubs):
    first, second = clubs.urls
    code, key = await new_room(first), await joined(first)
    async with Client(second, code, Session("Ann", profile=key)) as ann:
        assert await snapshot(ann)
        async with Client(second, code, Session("Eve", profile=new_token())) as eve:
            with pytest.raises(Refused, match="members of a club"):
                await snapshot(eve)
        async with Client(join_link(second), code, Session("Ben")) as ben:
            assert await snapshot(ben)
    assert await is_member(first, ben.session.profile)


async def test_a_browsers_cookie_works_on_every_node(clubs):
    async with httpx.AsyncClient(trust_env=False) as http:
        await http.post(f"{clubs.urls[0]}/club", json={"key": new_token(), "club_key": KEY})
        assert (await http.get(f"{clubs.urls[1]}/api/games")).status_code == 200


@pytest.mark.parametrize("member_stays", [True, False])
async def test_membership_follows_a_pairing_whichever_profile_stays(clubs, member_stays):
    key, other = sorted([new_token(), new_token()], key=fingerprint, reverse=not member_stays)
    async with (
        Api(join_link(clubs.urls[0]), key) as old,
        Api(clubs.urls[1], other) as new,
        Api(clubs.urls[1]) as third,
    ):
        code = (await old.pair(key)).code
        await new.join_club(code=code)
        with pytest.raises(Refused, match="mistyped, used or expired"):
            await third.join_club(code=code)
        # Until it accepts, the new device is a guest, and can let nobody in.
        with pytest.raises(Refused, match="mistyped, used or expired"):
            await third.join_club(code=(await new.pair(new.profile_key)).code)
        await new.join_profiles(new.profile_key, code=code, confirm=True)
        await new.join_club()
        await old.join_club()


async def test_a_new_profile_key_keeps_the_membership_and_the_old_one_loses_it(clubs):
    key = await joined(clubs.urls[0])
    async with Api(clubs.urls[0], key) as api, Api(clubs.urls[1], key) as lost:
        await api.replace_key(key, new_token())
        assert await is_member(clubs.urls[1], api.profile_key)
        with pytest.raises(Refused, match="was replaced"):
            await lost.join_club(KEY)


async def test_ending_a_membership_closes_the_open_socket(club):
    code, key = await new_room(club.url), await joined(club.url)
    async with Client(club.url, code, Session("Ann", profile=key)) as ann:
        await snapshot(ann)
        store = store_at(club.store)
        await store.open()
        await forget_membership(store, fingerprint(key))
        await store.close()
        with pytest.raises(Refused, match="members of a club"):
            await asyncio.wait_for(snapshot(ann), 60)
    assert not await is_member(club.url, key)
    assert "failed" not in club.log


async def test_a_new_club_key_keeps_the_members_and_guesses_are_limited():
    with Server("--club-key", KEY) as before:
        key = await joined(before.url)
        async with httpx.AsyncClient(trust_env=False) as browser:
            cookies = (await browser.post(f"{before.url}/club", json={"key": key})).cookies
        before.stop()
        with Server("--club-key", "another key", store=before.store, rate_limits=True) as after:
            async with httpx.AsyncClient(cookies=cookies, trust_env=False) as browser:
                assert (await browser.get(f"{after.url}/api/games")).status_code == 200
            codes = []
            async with Api(after.url) as api:
                for offered in [KEY] * 20 + ["another key"]:
                    with pytest.raises(Refused) as refused:
                        await api.join_club(offered)
                    codes.append(refused.value.code)
            assert codes == ["bad_club_key"] * 20 + ["rate_limited"]
            assert await is_member(after.url, key)
            kept = [file.read_bytes() for each in (before, after) for file in each.folder.glob("[lr]*")]
    assert len(kept) >= 3
    assert not [each for each in kept if b"lantern" in each or b"another key" in each]


def test_the_club_key_as_a_bearer_token_opens_only_the_metrics(club):
    def status(path, key):
        headers = {"authorization": f"Bearer {key}".encode()}
        return httpx.get(club.url + path, headers=headers, trust_env=False).status_code

    assert [status("/metrics", KEY), status("/metrics", "wrong"), status("/api/games", KEY)] == [
        200,
        403,
        403,
    ]


def test_a_key_is_read_as_people_paste_it_and_a_blank_one_is_refused():
    assert all(map(ClubKey("50% off").matches, ["50% off", "50%25%20off", "５０％ off\r\n", "50% off)."]))
    assert not any(map(ClubKey("50% off").matches, ["", "50%", "\ud800"]))
    with pytest.raises(ValueError, match="1 to 200"):
        ClubKey(" ")


@given(st.sampled_from(["", "http://", "ftp://"]), st.text("ab/#?@: ", max_size=6))
def test_an_address_that_cannot_be_read_is_quoted_without_its_secrets(scheme, noise):
    try:
        server_url(f"{scheme}ann:x{noise}hunter2@localhost:99999/#club=lantern")
    except Refused as refusal:
        assert not re.search("hunter2|lantern", f"{refusal} {refusal.facts}")


@pytest.mark.parametrize(("order", "code"), [("ban", "banned"), ("forget", "members_only")])
async def test_the_operator_can_end_a_membership(club, order, code):
    key = await joined(club.url)
    command = ["-m", "fusefuda", "admin", order, fingerprint(key), "--store", club.store, "--yes"]
    assert await (await asyncio.create_subprocess_exec(sys.executable, *command)).wait() == 0
    async with Api(club.url, key) as api, asyncio.timeout(30):
        # A node hears of a ban within a second.
        while True:
            with pytest.raises(Refused) as refused:
                await api.join_club()
            if refused.value.code == code:
                break
            await asyncio.sleep(0.1)
    store = store_at(club.store)
    await store.open()
    admitted = await is_admitted(store, fingerprint(key))
    await store.close()
    assert not admitted
