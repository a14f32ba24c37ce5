"""Real servers tell a chat and a push service of our own."""

import contextlib
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from fusefuda.command import app
from tests.conftest import Nodes
from tests.notices.receivers import Device, signed_claims, to_base64url
from tests.support.player import Player, http, new_room
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.support.waiting import eventually

KEY = "the profile key of Ben...."


def subscribe(url, subscription, **more):
    return http(f"{url}/api/push/subscribe", {"key": KEY, "subscription": subscription, **more})


@pytest.fixture(params=["sqlite", "redis"])
def telling(request, chat, service, certificate):
    flags = ["--notify-url", f"{chat.url}/s3cret", "--push-services", service.host]
    flags += ["--public-url", "https://club.example"]
    with contextlib.ExitStack() as stack:
        stores = [None] if request.param == "sqlite" else [stack.enter_context(RedisServer()).url] * 2
        env = {"SSL_CERT_FILE": str(certificate)}
        yield Nodes([stack.enter_context(Server(*flags, store=store, env=env)) for store in stores])


async def test_someone_who_is_away_is_told_once_on_each_channel_across_a_restart(telling, chat, service):
    first, second = telling.urls
    server_key = http(f"{first}/api/push")[1]["key"]
    phone, sold = Device(service.url), Device(service.url)
    assert subscribe(second, phone.subscription, language="ja") == (200, {})
    assert subscribe(second, sold.subscription) == (200, {})
    assert http(f"{first}/api/push/unsubscribe", {"key": KEY, "endpoint": sold.endpoint}) == (200, {})

    code = new_room(first, pace=3)
    ann = await Player("Ann").join(first, code)
    ben = await Player("@everyone", profile=KEY).join(second, code)
    assert await ben.act(kind="ready") is None
    await ann.until(lambda: ann.room["members"].get("p2", {}).get("connected"))
    await ben.leave()
    await Player("Wat", "spectator").join(second, code)
    await ann.until(lambda: not ann.room["members"]["p2"]["connected"])
    assert await ann.act(kind="ready") is None
    await ann.until(lambda: ann.room["phase"] == "playing")
    assert await ann.act(kind="ready") is None
    await eventually(lambda: chat.posts and service.posts)

    deadline = ann.room["deadline"]
    (line,), (push,) = chat.lines, phone.pushes(service)
    assert line["content"].endswith(
        f"＠everyone, it is your move. You have 3 days. https://club.example/r/{code}"
    )
    assert (line["kind"], line["seat"], line["deadline"]) == ("turn", "p2", deadline)
    assert (push["title"], push["path"], push["deadline"]) == ("あなたの番です", f"r/{code}", deadline)
    assert not [each for each in (KEY, ben.session.token, ann.session.token) if each in f"{line}{push}"]
    post = service.posts[0]
    claims = signed_claims(post, server_key)
    assert (claims["aud"], claims["sub"]) == (service.url, "https://club.example")
    assert 0 < claims["exp"] - time.time() <= 24 * 3600
    assert post.headers["content-encoding"] == "aes128gcm" and 2 < int(post.headers["ttl"]) / 86400 <= 3

    await ann.leave()
    await ben.join(second, code)
    await ben.until(lambda: not ben.room["members"]["p1"]["connected"])
    telling.restart()
    assert http(f"{second}/api/push")[1]["key"] == server_key
    await ben.join(second, code)
    await ben.play(stop=lambda: not ben.prompt)
    await eventually(lambda: chat.lines[1:])
    assert [each["seat"] for each in chat.lines] == ["p2", "p1"] and len(service.posts) == 1
    assert not any("s3cret" in each.log for each in telling.servers)


def test_an_unlisted_service_is_refused_with_the_cause(server, service):
    status, answer = subscribe(server.url, Device(service.url).subscription)
    assert (status, answer["error"]["facts"]) == (400, {"variant": "push_service"})


def test_keys_that_no_push_can_be_encrypted_for_are_refused(service):
    good = Device(service.url).subscription
    off_the_curve = to_base64url(b"\4" + b"\1" * 64)
    with Server("--push-services", service.host) as server:
        for bad in ({"auth": ""}, {"auth": "鍵"}, {"p256dh": "A"}, {"p256dh": off_the_curve}):
            status, answer = subscribe(server.url, {**good, "keys": good["keys"] | bad})
            assert (status, answer["error"]["facts"]) == (400, {"variant": "push_keys"})


@pytest.mark.parametrize("flag", ["--notify-url", "--notify-language", "--public-url", "--push-services"])
def test_a_bad_flag_is_named(flag):
    result = CliRunner().invoke(app, ["serve", flag, "ftp://a/b"])
    assert result.exit_code == 2 and flag in result.output


def test_a_server_starts_without_loading_the_push_libraries():
    script = "import sys, fusefuda.app.serving; print(*{'http_ece', 'py_vapid'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
