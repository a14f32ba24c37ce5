"""Nobody is stranded, robbed or stalled: on one process with SQLite, and across two nodes with Redis."""

import asyncio

import pytest

from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Audience, Earlier, Named, Snapshot, Welcome
from tests.rooms.test_finding_players import ask
from tests.support.player import Player, http, new_room, seat_all
from tests.support.waiting import eventually

RACE = ("maidens-quest", {"mode": "race", "players": 3})


@pytest.fixture
def urls(hasty_nodes):
    return hasty_nodes.urls


def names(player):
    return {seat: member["name"] for seat, member in player.room["members"].items()}


def last(player, kind):
    return next(message for message in reversed(player.messages) if isinstance(message, kind))


async def gone(player, seat):
    await player.until(lambda: player.room["members"][seat].get("gone"))


# The lobby


async def test_hosting_passes_to_someone_present_who_can_free_the_seat_and_start(urls):
    code = new_room(urls[0], listed=True)
    ann, ben = await seat_all(urls, code, ready=False)
    await ann.leave()
    await ben.until(lambda: ben.room["host"] == "p2")
    assert await ben.ask(t="free_seat", seat="p1") is None
    ann = await Player("", token=ann.session.token).join(urls[0], code)
    assert (ann.seat, ann.room["host"]) == ("p1", "p2"), "a freed player is welcome back"
    assert names(ann)["p1"] == "Ann"
    await ben.sync()
    await ben.until(lambda: ben.room["members"]["p1"]["connected"])
    assert await ben.ask(t="free_seat", seat="p1") == "not_allowed"
    assert await ben.ask(t="remove", seat="p1") is None
    assert await ben.ask(t="add_bot") is None
    await ben.act(kind="ready")
    assert ben.room["phase"] == "playing"


async def test_seats_close_up_and_the_moved_player_is_welcomed_to_her_new_one(urls):
    code = new_room(urls[0], "dungeon-desu", {"players": 5})
    ann, _, cho, dee = await seat_all(urls, code, 4, ready=False)
    await ann.ask(t="remove", seat="p2")
    assert await ann.ask(t="configure", options={"players": 2}) == "bad_options"
    assert await ann.ask(t="configure", options={"players": 3}) is None
    await dee.until(lambda: dee.closed)
    assert (dee.socket.close_code, dee.errors, cho.closed) == (1012, [], False)
    await dee.join(urls[1], code)
    assert (dee.seat, names(dee)) == ("p2", {"p1": "Ann", "p2": "Dee", "p3": "Cho"})
    for player in (ann, cho, dee):
        await player.sync()
        assert await player.act(kind="ready") is None
    assert dee.room["phase"] == "playing"


async def test_a_removed_person_stays_out_under_a_new_token_and_as_a_spectator(urls):
    code, key = new_room(urls[0]), new_token()
    ann = await Player().join(urls[0], code)
    ben = await Player("Ben", profile=key).join(urls[1], code)
    await ann.ask(t="remove", seat="p2")
    await ben.until(lambda: ben.errors)
    assert ben.errors[0].facts == {"variant": "by_host"}
    assert await Player("Other", profile=key).knock(urls[1], code) == "removed"
    assert await Player("Other", "spectator", profile=key).knock(urls[1], code) == "removed"
    assert await Player("Ben", profile=new_token()).knock(urls[1], code) is None


async def test_an_open_lobby_is_listed_first_beside_any_number_of_matches(urls):
    def listed():
        return [room["code"] for room in http(f"{urls[1]}/api/rooms")[1]["rooms"]]

    codes = [new_room(urls[0], bots=1, listed=True) for _ in range(110)]
    crowd = await asyncio.gather(*(Player().join(urls[0], code) for code in codes))
    await eventually(lambda: len(listed()) == 100)
    lobby = new_room(urls[0], listed=True)
    host = await Player().join(urls[0], lobby)
    await eventually(lambda: lobby in listed())
    assert all(listed()[0] == lobby for _ in range(5))
    await asyncio.gather(*(player.leave() for player in (*crowd, host)))
    await eventually(lambda: {*codes, lobby}.isdisjoint(listed()))


# Quick match


def test_two_tabs_of_one_profile_are_not_paired(urls):
    key, one, other = new_token(), new_token(), new_token()
    assert [ask(urls[0], token, profile=key)["state"] for token in (one, other)] == ["waiting"] * 2
    for token in (one, other):
        ask(urls[1], token, cancel=True)


async def test_nobody_is_paired_with_someone_last_heard_over_five_seconds_ago(urls):
    quiet, later = new_token(), new_token()
    ask(urls[0], quiet)
    await asyncio.sleep(5.1)
    assert ask(urls[1], later)["state"] == "waiting"
    assert ask(urls[0], quiet)["state"] == "matched", "heard again, she still has her place"


async def test_after_a_no_show_the_other_is_first_in_the_queue_and_strangers_have_a_clock(urls):
    game, absent, ben, rival = "dungeon-desu", Player(), Player("Ben"), new_token()
    ask(urls[0], absent.session.token, game, side="heroes")
    code = ask(urls[1], ben.session.token, game, side="master")["code"]
    await ben.join(urls[1], code)
    assert ben.room["quick"] and ben.room["clock"]["bank"] > 0
    await ben.until(lambda: ben.room.get("requeue"))
    assert await absent.knock(urls[0], code) == "removed"
    ask(urls[0], rival, game, side="master")
    assert ask(urls[1], ben.session.token, game, side="master", again=code)["state"] == "waiting"
    following = ask(urls[0], new_token(), game, side="heroes")["code"]
    assert ask(urls[1], ben.session.token, game, side="master", again=code)["code"] == following != code
    assert ask(urls[0], rival, game, cancel=True)["state"] == "cancelled"


# Claims


async def test_time_away_in_the_others_turn_gives_no_claim(urls):
    ann, ben = await seat_all(urls, new_room(urls[0]))
    await ben.leave()
    await gone(ann, "p2")
    await asyncio.sleep(1.1)
    assert await ann.ask(t="claim", seat="p2", how="win") == "not_allowed"
    await ann.act(kind="ready")
    assert "claim" not in ann.view.get("can", {}), "his wait has only just begun"
    await ann.until(lambda: ann.view.get("can", {}).get("claim_effect") == {"p2": "win"})


async def test_a_claim_in_a_race_says_that_it_only_drops_a_racer(urls):
    ann, ben, _ = await seat_all(urls, new_room(urls[0], *RACE), 3)
    await ben.leave()
    await ann.until(lambda: ann.view.get("can", {}).get("claim_effect") == {"p2": "drop"})
    assert await ann.ask(t="claim", seat="p2", how="win") is None
    assert "outcome" not in ann.view


async def test_a_claim_against_one_of_two_heroes_says_that_the_other_takes_over(urls):
    code = new_room(urls[0], "dungeon-desu", {"players": 3}, side="master")
    ann, ben, cho = await seat_all(urls, code, 3)
    await ann.act(kind="ready")
    await ben.leave()
    await ann.until(lambda: ann.view.get("can", {}).get("claim_effect") == {"p2": "hand_over"})
    await ann.ask(t="claim", seat="p2", how="win")
    await cho.until(lambda: set(cho.view["game"]["commanders"].values()) == {"p3"})


# Rematches


async def finished(urls):
    ann, ben = await seat_all(urls, new_room(urls[0], "dungeon-desu", side="master"))
    await ann.ask(t="resign")
    await ben.sync()
    return ann, ben


async def test_an_offer_says_what_becomes_of_the_sides_and_can_be_withdrawn(urls):
    ann, ben = await finished(urls)
    await ann.ask(t="rematch", swap=True)
    assert ann.room["rematch_sides"] == {"p1": "heroes", "p2": "master"}
    await ann.ask(t="withdraw_rematch")
    await ben.ask(t="rematch")
    await ann.sync()
    assert (ann.room["rematch"], "next" in ann.room) == ({"p2": "any"}, False)


async def test_an_offer_lapses_when_its_maker_leaves_and_she_hosts_no_lobby(urls):
    ann, ben = await finished(urls)
    await ann.ask(t="rematch")
    await ann.leave()
    await ben.until(lambda: not ben.room["members"]["p1"]["connected"])
    await ben.ask(t="rematch")
    following = await ben.until(lambda: ben.room.get("next"))
    assert ben.room["rematch"] == {"p2": "any"}
    await ben.join(urls[1], following)
    assert (ben.room["host"], names(ben)) == ("p2", {"p2": "Ben"})


async def test_one_who_resigned_and_left_blocks_no_rematch(urls):
    ann, ben, cho = await seat_all(urls, new_room(urls[0], *RACE), 3)
    await cho.ask(t="resign")
    await cho.leave()
    for player in (ann, ben):
        await player.ask(t="resign")
    for player in (ann, ben):
        assert await player.ask(t="rematch") is None
    await ann.join(urls[0], await ann.until(lambda: ann.room.get("next")))
    assert names(ann) == {"p1": "Ann", "p2": "Ben"}


async def test_a_player_for_whom_a_bot_stood_in_keeps_her_seat_in_the_rematch(urls):
    ann, ben = await seat_all(urls, new_room(urls[0]))
    await ann.leave()
    await ben.until(lambda: "claim" in ben.view.get("can", {}))
    await ben.ask(t="claim", seat="p1", how="bot")
    await ben.ask(t="resign")
    await ben.ask(t="rematch")
    following = await ben.until(lambda: ben.room.get("next"))
    assert await Player("Stranger").knock(urls[1], following) == "room_full"
    await ann.join(urls[0], following)
    assert (ann.seat, ann.prompt["key"], "bot" in ann.room["members"]["p1"]) == ("p1", "lobby", False)


# Names and talk


async def test_names_are_visible_and_distinct_and_can_be_corrected_in_mid_match(urls):
    code = new_room(urls[0], *RACE)
    ann, twin, blank = [
        await Player(name, audience=True).join(url, code)
        for name, url in zip(("Ann", "ａｎｎ", "\u200b"), urls * 2, strict=False)
    ]
    watcher = await Player("Ann", "spectator").join(urls[1], code)
    assert names(watcher) == {"p1": "Ann", "p2": "ａｎｎ 2", "p3": "P3"}
    assert last(watcher, Welcome).name == "Ann 3"
    for player in (ann, twin, blank):
        await player.act(kind="ready")
    assert await blank.ask(t="rename", name="\u3164") == "bad_message"
    assert await blank.ask(t="rename", name="Cho") is None
    await watcher.until(lambda: names(watcher)["p3"] == "Cho")
    assert await watcher.ask(t="rename", name="cho") is None
    await ann.until(lambda: last(ann, Audience) == Audience(1, ["cho 2"]))
    assert last(watcher, Named).name == "cho 2"
    displaced = await Player("Dai", "spectator", audience=True).join(urls[1], ann.room["code"])
    assert await ann.ask(t="rename", name="Dai") is None
    await displaced.until(lambda: Named("Dai 2") in displaced.messages)
    assert (ann.room["phase"], names(ann)["p3"]) == ("playing", "Cho")


async def test_spectators_are_counted_and_the_host_can_put_one_out_for_good(urls):
    code, key = new_room(urls[0]), new_token()
    ann, ben = await Player(audience=True).join(urls[0], code), await Player("Ben").join(urls[1], code)
    pest = await Player("Pest", "spectator", profile=key).join(urls[1], code)
    crowd = [await Player("", "spectator").join(urls[n % 2], code) for n in range(110)]
    await ann.until(lambda: last(ann, Audience).count == 111)
    await asyncio.gather(*(each.leave() for each in crowd[1:]))
    await ann.until(lambda: last(ann, Audience) == Audience(2, ["Guest", "Pest"]))
    assert await ben.ask(t="remove_spectator", name="Pest") == "not_host"
    assert await ann.ask(t="remove_spectator", name="Pest") is None
    await pest.until(lambda: pest.closed)
    assert [error.code for error in pest.errors] == ["removed"]
    assert await Player("Angel", "spectator", profile=key).knock(urls[1], code) == "removed"
    await ann.until(lambda: last(ann, Audience).count == 1)
    assert not any(isinstance(message, Audience) for message in ben.messages), "he did not ask"


async def test_a_spectator_without_a_profile_is_known_by_her_name(urls):
    code = new_room(urls[0])
    ann = await Player().join(urls[0], code)
    twin = await Player("Ann", "spectator").join(urls[0], code)
    assert await ann.ask(t="remove_spectator", name="Ann 2") is None
    assert await twin.knock(urls[1], code) == "removed"


async def test_chat_outlasts_the_recent_events_and_all_that_was_heard_can_be_paged_in(hasty_nodes, urls):
    code = new_room(urls[0], options={"rounds": 99})
    ann, ben = await seat_all(urls, code)
    await ben.ask(t="chat", text="hello")
    await ann.ask(t="chat", text="note to self", to="team")
    await asyncio.gather(
        *(each.play(stop=lambda each=each: each.view["game"]["played"] >= 70) for each in (ann, ben))
    )
    await ben.sync()
    heard, first = ben.events[:], ben.messages[1]
    hasty_nodes.restart()
    await ben.join(urls[1], code)
    snapshot = last(ben, Snapshot)
    assert [line["text"] for line in snapshot.chat] == ["hello"]
    assert snapshot.heard == first.heard + len(heard) - len(first.events)

    async def pages(chat):
        events, before = [], snapshot.heard - len(snapshot.events) + 1
        while before is not None:
            await ben.ask(t="earlier", before=before, chat=chat)
            page = last(ben, Earlier)
            assert page.events == [heard[number - snapshot.heard - 1] for number in page.numbers]
            events, before = page.events + events, page.before
        return events

    assert await pages(chat=True) == snapshot.chat
    assert await pages(chat=False) + snapshot.events == [each for each in heard if each["kind"] != "chat"]
