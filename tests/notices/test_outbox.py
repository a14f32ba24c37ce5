"""The outbox on a real store, with real receivers and a clock that the test moves."""

import asyncio
import contextlib
import ssl
from types import SimpleNamespace

import pytest

from fusefuda.notices import outbox, posting, subscriptions
from fusefuda.notices.addresses import push_service
from fusefuda.notices.message import Message
from fusefuda.notices.outbox import LEASE_MS, RETRY_SECONDS, Outbox
from fusefuda.notices.server_key import server_key
from fusefuda.notices.settings import NoticeSettings
from fusefuda.profiles import keys
from fusefuda.store import store_at
from fusefuda.store.copying import copy
from tests.notices.receivers import Device, Receiver, write_certificate
from tests.support.waiting import eventually

DAY = 24 * 3_600_000
TURN = Message("turn", "shell-game", {"en": "Shells", "ja": "貝"}, "p1", "Ann", ("Ben",), "ABC123", DAY)


class Office(contextlib.AsyncExitStack):
    now, boxes = 0, ()

    async def store_named(self, path):
        store = store_at(f"sqlite:///{path}")
        await store.open()
        self.push_async_callback(store.close)
        return store

    async def open(self, chat=None, *services):
        settings = NoticeSettings(chat and chat.url, push_services=[push_service(s.host) for s in services])
        box = Outbox(self.store, settings, lambda: self.now)
        self.boxes += (box,)
        await box.start()
        self.push_async_callback(box.stop)
        return box

    async def subscribe(self, service, key="ann"):
        device = Device(service.url)
        kept = subscriptions.Subscription(device.endpoint, device.p256dh, device.auth)
        await subscriptions.subscribe(self.store, key, kept)
        return device

    async def devices(self):
        return [each.endpoint for _, each in await subscriptions.subscriptions_of(self.store, "ann")]

    async def emptied(self, step=0):
        """Wait until no notice waits. Between tries, so that no lease runs out, the clock moves by `step`."""
        async with asyncio.timeout(60):
            while await self.store.items("outbox", 1):
                await asyncio.sleep(0.02)
                if not any(box._sending for box in self.boxes):
                    self.now += step


@pytest.fixture
async def office(tmp_path, certificate, monkeypatch):
    monkeypatch.setattr(posting, "_TLS", ssl.create_default_context(cafile=certificate))
    monkeypatch.setattr(outbox, "_LOOK_SECONDS", 0.01)
    async with Office() as opened:
        opened.store = await opened.store_named(tmp_path / "rooms.db")
        yield opened


async def test_a_notice_that_many_nodes_post_again_and_again_goes_out_once(office, chat, service):
    device = await office.subscribe(service)
    boxes = [await office.open(chat, service) for _ in range(3)]
    for _ in range(2):
        await asyncio.gather(*(box.post(str(id), TURN, "ann", DAY) for id in range(5) for box in boxes))
        await office.emptied(step=500)
    assert len(chat.posts) == len(device.pushes(service)) == 5


async def test_a_notice_that_was_posted_just_before_a_stop_goes_out_after_it(office, chat):
    stopped = await office.open(chat)
    await stopped.stop()
    await stopped.post("a", TURN, None, DAY)
    await office.open(chat)
    await office.emptied()
    assert len(chat.posts) == 1


async def test_a_node_that_dies_waiting_for_the_answer_has_nothing_repeated(office, chat, monkeypatch):
    monkeypatch.setattr(outbox, "_STOP_SECONDS", 0)
    chat.answering.clear()
    dying = await office.open(chat)
    await dying.post("a", TURN, None, DAY)
    await eventually(lambda: chat.posts)
    await dying.stop()
    chat.answering.set()
    office.now += LEASE_MS
    await office.open(chat)
    await office.emptied()
    assert len(chat.posts) == 1


async def test_a_receiver_that_never_answers_holds_up_no_other_and_is_not_told_twice(
    office, chat, service, monkeypatch
):
    limits = []

    def held_limit(seconds):
        assert seconds == posting.ANSWER_SECONDS
        limits.append(asyncio.timeout(None))
        return limits[-1]

    monkeypatch.setattr(posting, "asyncio", SimpleNamespace(timeout=held_limit))
    chat.answering.clear()
    await office.subscribe(service)
    await (await office.open(chat, service)).post("a", TURN, "ann", DAY)
    await eventually(lambda: chat.posts and service.posts)
    # The chat was tried first. Its time runs out now.
    limits[0].reschedule(0)
    await office.emptied()
    assert (len(chat.posts), len(service.posts)) == (1, 1)


async def test_only_the_receiver_that_was_busy_is_tried_again(office, chat, service):
    chat.statuses, chat.headers = [429], {"retry-after": "20"}
    await office.subscribe(service)
    await (await office.open(chat, service)).post("a", TURN, "ann", DAY)
    await office.emptied(step=500)
    assert (len(chat.posts), len(service.posts)) == (2, 1)
    assert office.now >= 20_000


async def test_a_receiver_that_keeps_failing_is_given_up(office, chat, monkeypatch):
    monkeypatch.setattr(outbox, "RETRY_SECONDS", [1] * len(RETRY_SECONDS))
    chat.statuses = [503] * 10
    await (await office.open(chat)).post("a", TURN, None, DAY)
    await office.emptied(step=200)
    assert len(chat.posts) == 1 + len(RETRY_SECONDS)


async def test_nothing_is_sent_after_its_deadline(office, chat):
    office.now = DAY
    await (await office.open(chat)).post("a", TURN, None, 2 * DAY)
    await office.emptied()
    assert not chat.posts


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (400, True)])
async def test_a_dead_subscription_is_dropped(office, service, status, kept):
    service.statuses = [status]
    device = await office.subscribe(service)
    await (await office.open(None, service)).post("a", TURN, "ann", DAY)
    await office.emptied()
    assert await office.devices() == [device.endpoint] * kept


async def test_a_redirect_is_not_followed(office, chat, service):
    service.statuses, service.headers = [307], {"location": chat.url}
    await office.subscribe(service)
    await (await office.open(None, service)).post("a", TURN, "ann", DAY)
    await office.emptied()
    assert (len(service.posts), chat.posts) == (1, [])


async def test_a_service_that_is_no_longer_listed_or_has_a_false_certificate_gets_nothing(
    office, service, tmp_path, monkeypatch
):
    monkeypatch.setattr(outbox, "RETRY_SECONDS", [])
    with Receiver(write_certificate(tmp_path / "stranger.pem")) as stranger:
        await office.subscribe(service)
        await office.subscribe(stranger)
        await (await office.open(None, stranger)).post("a", TURN, "ann", DAY)
        await office.emptied()
    assert service.posts == stranger.posts == []


async def test_subscriptions_follow_a_join_and_end_with_their_key(office, service):
    devices = [await office.subscribe(service, key) for key in ("ann", "phone")]
    assert await office.devices() == [devices[0].endpoint]
    await keys.join(office.store, "ann", "phone")
    assert set(await office.devices()) == {each.endpoint for each in devices}
    await keys.replace_keys(office.store, "ann", "new")
    assert await office.devices() == []
    again = await office.subscribe(service, "new")
    assert await office.devices() == [again.endpoint]


async def test_the_oldest_device_gives_way(office, service):
    devices = [await office.subscribe(service) for _ in range(subscriptions.MOST_DEVICES + 1)]
    assert set(await office.devices()) == {each.endpoint for each in devices[1:]}


async def test_racing_nodes_agree_on_a_key_and_a_copy_of_the_store_keeps_it(office, tmp_path):
    (key,) = set(await asyncio.gather(*(server_key(office.store) for _ in range(5))))
    target = await office.store_named(tmp_path / "started-once.db")
    assert await server_key(target) != key
    await copy(office.store, target)
    assert await server_key(target) == key
