"""Proxies and redirects. The host `game.test` is never looked up: only the tests' own proxy hears of it."""

import os
import socket
import ssl

import pytest
import trustme

from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.client import Client
from fusefuda_protocol.messages import Welcome
from fusefuda_protocol.proxies import proxy_for
from fusefuda_protocol.session import Session
from tests.cli.piped import Piped
from tests.support.go_betweens import http_proxy, listening, redirect, relay, socks_proxy
from tests.support.player import new_room

REMOTE = "http://game.test"


@pytest.fixture(autouse=True)
def settings(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda **values: [monkeypatch.setenv(name, value) for name, value in values.items()]


@pytest.fixture
def deaf():
    """An address of ours at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def tls(tmp_path, settings):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").configure_cert(context)
    settings(SSL_CERT_FILE=str(tmp_path / "ca.pem"))
    return context


async def make_room(url):
    async with Api(url) as api:
        return await api.create_room(NewRoom("shell-game")), api.server


async def join(url, code="ZZZZZZ"):
    async with Client(url, code, Session("Ann")) as client:
        assert isinstance(await anext(aiter(client)), Welcome)
        return client.server


async def refusals(url):
    """What the routes say, and what the socket says."""
    messages = []
    for attempt in (make_room, join):
        with pytest.raises(Refused) as refusal:
            await attempt(url)
        messages.append(refusal.value.message)
    return messages


@pytest.mark.parametrize(
    ("values", "url", "proxy"),
    [
        ({}, REMOTE, None),
        ({"ALL_PROXY": "p:3128"}, "wss://game.test", "http://p:3128"),
        ({"ALL_PROXY": "odd://p", "https_proxy": " HTTP://p/ "}, "wss://game.test", "http://p:80"),
        ({"HTTP_PROXY": "http://a:1", "http_proxy": "http://b:1"}, REMOTE, "http://b:1"),
        ({"HTTP_PROXY": "http://a:1", "ws_proxy": "http://b:1"}, "ws://game.test", "http://b:1"),
        ({"HTTPS_PROXY": "odd://p", "HTTP_PROXY": ""}, REMOTE, None),
        ({"ALL_PROXY": "odd://p", "no_proxy": "other, .TEST"}, REMOTE, None),
        ({"ALL_PROXY": "odd://p", "NO_PROXY": "game.test:81"}, "http://game.test:81", None),
        ({"ALL_PROXY": "odd://p", "NO_PROXY": "2001:db8::1"}, "http://[2001:db8::1]:81", None),
        ({"ALL_PROXY": "odd://p", "NO_PROXY": "*"}, REMOTE, None),
        ({"ALL_PROXY": "p:1", "NO_PROXY": "me.test,[::1],fe80::/10"}, REMOTE, "http://p:1"),
        *(({"ALL_PROXY": "odd://p"}, f"http://{host}:1", None) for host in ("LOCALHOST", "[::1]", "0.0.0.0")),
    ],
)
def test_which_proxy_is_chosen(settings, values, url, proxy):
    settings(**values)
    assert proxy_for(url) == proxy


@pytest.mark.parametrize("name", ["ALL_PROXY", "http_proxy"])
@pytest.mark.parametrize("scheme", ["socks5", "http", "odd"])
async def test_a_server_on_this_machine_is_reached_whatever_the_settings(
    server, settings, deaf, name, scheme
):
    settings(**{name: f"{scheme}://{deaf}"}, NO_PROXY="[::1]:x,fe80::/10")
    await join(server.url, (await make_room(server.url))[0])


async def test_the_terminal_plays_on_its_private_server_under_a_socks_proxy(tmp_path, deaf):
    async with Piped(tmp_path, "--game", "maiden", "--json", ALL_PROXY=f"socks5://{deaf}") as client:
        assert await client.message("ask")
        await client.finish()
    assert "Traceback" not in client.errors


@pytest.mark.parametrize("name", ["ALL_PROXY", "http_proxy"])
async def test_a_remote_server_is_reached_through_the_proxy(server, settings, name):
    async with listening(http_proxy(server.port, asked := [])) as port:
        settings(**{name: f"http://127.0.0.1:{port}"})
        await join(REMOTE, (await make_room(REMOTE))[0])
    assert asked == [f"POST {REMOTE}/api/rooms HTTP/1.1", "CONNECT game.test:80 HTTP/1.1"]


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h"])
async def test_a_socks_proxy_leads_to_a_remote_server_and_looks_its_name_up(server, settings, scheme):
    async with listening(socks_proxy(server.port, asked := [])) as port:
        settings(ALL_PROXY=f"{scheme}://127.0.0.1:{port}")
        await join(REMOTE, (await make_room(REMOTE))[0])
    assert asked == ["game.test"] * 2


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ("odd://ann:secret@{}", "ALL_PROXY cannot be used: its scheme"),
        ("http://ann:secret@{}x", "ALL_PROXY cannot be used: it is not an address"),
        ("http://ann:secret@[{}", "ALL_PROXY cannot be used: it is not an address"),
        ("socks5://ann:secret@{}", "through the proxy 127.0.0.1:"),
        ("http://ann:secret@{}", "through the proxy 127.0.0.1:"),
    ],
)
async def test_a_proxy_that_is_no_use_is_named_without_its_password(settings, deaf, form, said):
    settings(ALL_PROXY=form.format(deaf))
    for message in await refusals(REMOTE):
        assert said in message and "secret" not in message


async def test_the_terminal_says_in_one_line_that_a_proxy_is_no_use(tmp_path, deaf):
    async with Piped(tmp_path, "--server", REMOTE, "--plain", all_proxy=f"odd://{deaf}") as client:
        assert await client.finish() == 1
    assert "ALL_PROXY" in client.errors and client.errors.count("\n") == 1


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
async def test_a_post_and_the_socket_follow_a_redirect_to_https(server, tls, status):
    async with listening(relay(server.port), tls) as secure:
        final = f"https://127.0.0.1:{secure}"
        async with listening(redirect(lambda path: final + path.removeprefix("/old"), status)) as plain:
            code, answered = await make_room(f"127.0.0.1:{plain}/old")
            assert answered == await join(f"127.0.0.1:{plain}/old", code) == final


async def test_nothing_is_sent_down_a_redirect_from_https_to_http(server, tls):
    async with (
        listening(http_proxy(server.port, asked := [])) as plain,
        listening(redirect(lambda path: f"http://127.0.0.1:{plain}{path}"), tls) as secure,
    ):
        assert all("not encrypted" in each for each in await refusals(f"https://127.0.0.1:{secure}"))
    assert asked == []


@pytest.mark.parametrize(
    ("location", "said"),
    [("{}", "more than 5 times"), ("/login?then={}", "not a Fusefuda server"), ("odd:{}", "not")],
)
async def test_a_redirect_that_leads_nowhere_is_explained(location, said):
    async with listening(redirect(location.format)) as port:
        assert all(said in each for each in await refusals(f"127.0.0.1:{port}"))


async def test_the_terminal_shows_the_final_address_and_finds_its_seat_by_that_link(server, tmp_path):
    code = new_room(server.url)
    async with listening(redirect(lambda path: server.url + path)) as port:
        async with Piped(tmp_path, code, "--server", f"127.0.0.1:{port}", "--plain") as client:
            await client.expect(f"{server.url}/r/{code}")
        async with Piped(tmp_path, f"{server.url}/r/{code}", "--plain") as client:
            await client.question()
    async with Api(server.url) as api:
        assert len((await api.room(code)).names) == 1
