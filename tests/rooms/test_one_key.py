"""One key on all devices, over real sockets and on both stores."""

import pytest

from fusefuda.rooms.rules.devices import MAX_DEVICES
from fusefuda_protocol.api import Api
from fusefuda_protocol.bodies import QuickRequest
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.refused import Refused
from tests.support.player import Player, http, new_room
from tests.support.server import Server
from tests.support.waiting import eventually


def post(url, route, **body):
    """The answer, or the code of the refusal."""
    status, answer = http(f"{url}/api/profile/{route}".rstrip("/"), body)
    return answer if status == 200 else answer["error"]["code"]


def listed(url, key):
    return [(each["code"], each["seat"]) for each in post(url, "", key=key)["matches"]]


def paired(url, key):
    """The key of a second device of that profile."""
    other = new_token()
    assert post(url, "join", key=other, code=post(url, "pair", key=key)["code"], confirm=True)["joined"]
    return other


async def match(urls, one, other=None, **room):
    """A shell game that has begun, in which the first is asked."""
    code = new_room(urls[0], **room)
    ann = await Player("Ann", profile=one).join(urls[0], code)
    ben = await Player("Ben", profile=other).join(urls[1], code)
    for player in (ann, ben):
        assert await player.act(kind="ready") is None
    await ann.until(lambda: ann.room["phase"] == "playing")
    await ben.sync()
    return code, ann, ben


async def test_a_paired_device_lists_the_seat_opens_it_and_moves(nodes):
    here, there = nodes.urls
    key = new_token()
    code, ann, ben = await match(nodes.urls, key, pace=2)
    second = paired(here, key)
    assert post(there, "", key=second)["matches"] == [
        {
            "code": code,
            "game": "shell-game",
            "phase": "playing",
            "seat": "p1",
            "your_move": True,
            "names": {"p1": "Ann", "p2": "Ben"},
            "pace": 2,
            "deadline": ann.room["deadline"],
        }
    ]
    assert await Player(profile=second).knock(there, code) == "room_full"
    frames = len(ben.frames)
    phone = await Player("Phone", profile=second, resume=True).join(there, code)
    assert (phone.seat, phone.view) == ("p1", ann.view)
    await ben.sync()
    assert len(ben.frames) == frames + 1, "only the pong"
    await phone.play(stop=lambda: not phone.prompt)
    await ann.until(lambda: ann.view == phone.view)
    assert (await Player(token=phone.session.token).join(here, code)).seat == "p1"


async def test_resume_takes_no_free_seat_renames_nobody_and_picks_one_of_two(nodes):
    url, key = nodes.urls[0], new_token()
    code = new_room(url)
    for secrets in ({"profile": key}, {}):
        assert await Player(resume=True, **secrets).knock(url, code) == "no_seat"
    await Player("Ann", profile=key).join(url, code)
    assert await Player(profile=key, resume=True, seat="p2").knock(url, code) == "no_seat"
    assert (await Player("Ben", profile=key).join(url, code)).seat == "p2"
    phone = await Player("Phone", profile=key, resume=True, seat="p2").join(nodes.urls[1], code)
    assert (phone.seat, phone.room["members"]["p2"]["name"]) == ("p2", "Ben")
    assert listed(url, key) == [(code, "p1"), (code, "p2")]


async def test_a_seats_profile_is_set_once(nodes):
    url, key, borrower = nodes.urls[0], new_token(), new_token()
    code = new_room(url)
    token = (await Player().join(url, code)).session.token
    for profile in (key, borrower):
        await Player(token=token, profile=profile).join(url, code)
    assert (listed(url, key), listed(url, borrower)) == ([(code, "p1")], [])
    assert await Player(profile=borrower, resume=True).knock(url, code) == "no_seat"


async def test_games_that_wait_for_her_come_first_and_the_nearest_deadline_first_of_all(nodes):
    url, key = nodes.urls[1], new_token()
    soon, *_ = await match(nodes.urls, key, pace=1)
    later, *_ = await match(nodes.urls, key, pace=3)
    theirs, *_ = await match(nodes.urls, None, key, pace=1)
    over, _, ben = await match(nodes.urls, key)
    await ben.ask(t="resign")
    left = await Player(profile=key).join(url, new_room(url))
    await left.socket.send(b"\x81\xa1t\xa5leave")
    await left.until(lambda: left.errors)
    matches = post(url, "", key=key)["matches"]
    assert [(each["code"], each["your_move"]) for each in matches] == [
        (soon, True),
        (later, True),
        (theirs, False),
        (over, False),
    ]
    assert matches[-1]["outcome"] == ben.view["outcome"]


async def test_a_join_is_previewed_without_room_codes_and_its_code_works_once(nodes):
    here, there = map(Api, nodes.urls)
    one, other = new_token(), new_token()
    first, *_ = await match(nodes.urls, one)
    second, *_ = await match(nodes.urls, other)
    code = (await here.pair(one)).code
    preview = await there.join_profiles(other, code=f"https://example.org/#pair={code.lower()}")
    assert (preview.same, preview.joined) == (False, False)
    assert [each.code for each in (*preview.own.matches, *preview.other.matches)] == [second, None]
    assert listed(nodes.urls[0], one) == [(first, "p1")]
    joined = await there.join_profiles(other, code=code, confirm=True)
    assert {each.code for each in joined.own.matches} == {first, second}
    assert await here.profile(one) == await here.profile(other) == joined.own
    assert (await here.join_profiles(one, other=other)).same
    with pytest.raises(Refused) as again:
        await here.join_profiles(new_token(), code=code, confirm=True)
    assert again.value.code == "bad_pairing_code"


def test_a_pasted_key_must_be_known(nodes):
    url, key = nodes.urls[0], new_token()
    assert post(url, "join", key=new_token(), other=key, confirm=True) == "unknown_key"
    assert post(url, "keep", key=key)["known"]
    assert post(nodes.urls[1], "join", key=new_token(), other=key, confirm=True)["joined"]
    for neither_or_both in ({}, {"other": key, "code": "0" * 10}):
        assert post(url, "join", key=key, **neither_or_both) == "bad_request"


async def test_a_new_key_shuts_out_the_old_keys_their_tokens_and_their_codes(nodes):
    here, there = nodes.urls
    key, new = new_token(), new_token()
    code, ann, _ = await match(nodes.urls, key)
    second = paired(here, key)
    phone = await Player(profile=second, resume=True).join(there, code)
    offered = post(here, "pair", key=second)["code"]
    for _ in range(2):
        assert [each["code"] for each in post(here, "replace", key=key, new=new)["matches"]] == [code]
    for old in (ann, phone):
        await old.until(lambda old=old: old.closed)
        assert old.errors[-1].facts == {"variant": "key_replaced"}
        assert await old.knock(there, code) == "removed"
        assert await Player(token=old.session.token).knock(here, code) == "removed"
    for old in (key, second):
        assert post(there, "", key=old) == {"unlocks": {}, "matches": [], "replaced": True}
        assert await Player(profile=old, resume=True).knock(there, code) == "key_replaced"
        assert post(there, "pair", key=old) == post(there, "replace", key=old, new="x" * 22) == "key_replaced"
    assert post(there, "join", key=new_token(), code=offered) == "bad_pairing_code"
    assert post(there, "replace", key=new, new=key) == "not_allowed"
    for token in (ann.session.token, phone.session.token):
        back = await Player(token=token, profile=new).join(there, code)
        assert back.seat == "p1" and await back.ask(t="chat", text="Back.") is None


async def test_a_replaced_key_still_takes_a_free_seat_but_not_for_the_profile(nodes):
    url, key, new = nodes.urls[0], new_token(), new_token()
    post(url, "replace", key=key, new=new)
    code = new_room(url)
    player = await Player(profile=key).join(url, code)
    await player.join(url, code)
    assert listed(url, new) == []


async def test_one_device_too_many_pushes_out_the_oldest_which_can_resume_again(nodes):
    url, key = nodes.urls[0], new_token()
    code, ann, _ = await match(nodes.urls, key)
    oldest, *rest = [await Player(profile=key, resume=True).join(url, code) for _ in range(MAX_DEVICES + 1)]
    await oldest.until(lambda: oldest.closed)
    for player in (ann, *rest):
        await player.sync()
    assert await Player(token=oldest.session.token).knock(url, code) == "room_full"
    assert await oldest.knock(url, code) is None


@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_a_bar_follows_a_joined_key_and_a_new_one(nodes, role):
    url, key, new = nodes.urls[0], new_token(), new_token()
    code = new_room(url)
    host = await Player().join(url, code)
    await Player("Ben", role, profile=key).join(url, code)
    removal = {"t": "remove", "seat": "p2"} if role == "player" else {"t": "remove_spectator", "name": "Ben"}
    assert await host.ask(**removal) is None
    second = paired(url, key)
    assert await Player("Cho", role, profile=second).knock(nodes.urls[1], code) == "removed"
    post(url, "replace", key=second, new=new)
    assert await Player("Cho", role, profile=new).knock(nodes.urls[1], code) == "removed"
    assert listed(url, new) == []


async def test_quick_match_pairs_nobody_with_her_other_device(nodes):
    here, there = map(Api, nodes.urls)
    key = new_token()
    mine, phone, stranger = (
        QuickRequest("shell-game", new_token(), profile=each)
        for each in (key, paired(nodes.urls[0], key), new_token())
    )
    assert (await here.quick_match(mine)).state == (await there.quick_match(phone)).state == "waiting"
    await here.quick_match(QuickRequest("shell-game", mine.token, cancel=True))
    code = (await here.quick_match(stranger)).code
    await Player(token=phone.token, profile=phone.profile).join(nodes.urls[1], code)
    assert listed(nodes.urls[0], key) == [(code, "p1")]


async def test_a_slow_rematch_is_listed_for_one_who_is_away_and_keeps_her_devices(nodes):
    url, key = nodes.urls[0], new_token()
    code, ann, ben = await match(nodes.urls, key, pace=1)
    phone = await Player(profile=key, resume=True).join(url, code)
    assert await phone.ask(t="resign") is await phone.ask(t="rematch") is None
    for device in (ann, phone):
        await device.leave()
    await ben.ask(t="rematch")
    again = await ben.until(lambda: ben.room.get("next"))
    await eventually(lambda: listed(url, key) == [(again, "p1"), (code, "p1")])
    assert (await Player(token=phone.session.token).join(url, again)).seat == "p1"


async def test_wrong_codes_are_limited_and_right_ones_are_not():
    with Server(rate_limits=True) as server:
        url, key = server.url, new_token()
        code, *_ = await match([url, url], key)
        for _ in range(25):
            paired(url, new_token())
        answers = [post(url, "join", key=key, code=f"{guess:010}") for guess in range(30)]
        assert answers[:20] == ["bad_pairing_code"] * 20 and answers[-1] == "rate_limited"

        # Someone else on her network guesses room codes, and she can still change device.
        while http(f"{url}/api/rooms/000000")[0] != 429:
            pass
        assert await Player(profile=new_token(), resume=True).knock(url, code) == "rate_limited"
        assert await Player(profile=key, resume=True).knock(url, code) is None
