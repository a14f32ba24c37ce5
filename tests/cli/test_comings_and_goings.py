"""What the terminal does as people come and go, on a server whose waits last a second."""

import asyncio
import contextlib
import json
import signal

import pytest

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials
from fusefuda_cli.entrance.quick_match import quick_match
from fusefuda_cli.room.commands import commands_at, people_commands_at
from fusefuda_cli.room.waits import wait_lines
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.codec import encode
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Leave
from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing
from tests.cli.test_first_menu import Script
from tests.cli.test_line_mode import plain
from tests.cli.test_nothing_is_lost import device, log_of, until
from tests.rooms.test_finding_players import ask
from tests.support.player import Player, new_room, seat_all
from tests.support.server import Server


@pytest.fixture(scope="module")
def hasty():
    with Server("--claim-after", "1", "--away-after", "1") as running:
        yield running


@pytest.fixture
async def tess(hasty, tmp_path):
    async with device(hasty, tmp_path) as connector:
        yield connector


async def run(live, name, *answers, typed=""):
    """A command of the menu, once it is on offer. Gives the script that answered its questions."""
    await until(lambda: name in commands_at(live) | people_commands_at(live))
    await (commands_at(live) | people_commands_at(live))[name](live, script := Script(*answers), typed)
    await live.flush()
    assert not script.answers
    return script


def names(room):
    return {seat: member["name"] for seat, member in room["members"].items()}


def shown(live):
    return [line.text for line in live.log if live.shows(line)]


async def ready(live):
    await until(lambda: live.prompt)
    await live.act({"kind": "ready"})


# The lobby


async def test_in_the_app_a_spectator_sits_down_becomes_host_frees_a_seat_and_removes_after_asking(
    hasty, tmp_path
):
    code = new_room(hasty.url, "dungeon-desu", {"players": 3})
    ann = await Player().join(hasty.url, code)
    await ann.leave()
    async with playing(hasty, tmp_path, invitation=code, watch=True) as hands:
        await hands.see("The host, Ann, is offline. Within 1 s, hosting passes")
        await hands.see("1 watching")
        await hands.choose("Take a free seat")
        await hands.see("Offline: Ann. You can free the seat.")
        await hands.choose("Free the seat")
        await hands.choose("Ann")
        await hands.see("p1  (free seat)")
        await ann.join(hasty.url, code)
        await hands.choose("Remove a player")
        await hands.choose("Ann")
        await hands.see("Remove Ann, who then cannot come back")
        assert not ann.errors
        await hands.choose("Yes")
        await hands.see("The host removed Ann.")
        assert "watching" not in screen_text(hands.app)
    assert [(seat.code, seat.name) for seat in Credentials(tmp_path).seats()] == [(code, "Tess")]


async def test_a_seat_that_moves_reconnects_unnoticed_and_is_still_ours(hasty, tess):
    code = new_room(hasty.url, "dungeon-desu", {"players": 3})
    ann, _ = await seat_all(hasty.url, code, ready=False)
    live = await tess.join(code)
    await ann.ask(t="remove", seat="p2")
    await ann.ask(t="configure", options={"players": 2})
    await until(lambda: live.scene.seat == "p2")
    assert "onnect" not in log_of(live)
    assert log_of(live).count("Tess took a seat.") == log_of(live).count("changed the settings") == 1
    await live.close()
    assert (await tess.resume(tess.unfinished())).scene.seat == "p2"


async def test_someone_whose_seat_was_freed_comes_back_under_her_name(hasty, tess):
    ann = await Player().join(hasty.url, code := new_room(hasty.url))
    await (await tess.join(code)).close()
    await ann.until(lambda: "p2" in names(ann.room) and not ann.room["members"]["p2"]["connected"])
    assert await ann.ask(t="free_seat", seat="p2") is None
    await tess.join(code)
    await ann.until(lambda: names(ann.room).get("p2") == "Tess")


@pytest.mark.parametrize("watch", [False, True])
async def test_a_removed_person_is_told_and_can_neither_sit_nor_watch(hasty, tess, watch):
    ann = await Player().join(hasty.url, code := new_room(hasty.url))
    live = await tess.join(code, watch)
    await (ann.ask(t="remove_spectator", name="Tess") if watch else ann.ask(t="remove", seat="p2"))
    with pytest.raises(Refused) as refused:
        async for _ in live.updates():
            pass
    assert live.words.refusal(refused.value) == "The host removed you from this room."
    tess.given_name = "Angel"
    for way in (False, True):
        with pytest.raises(Refused, match="removed you"):
            await tess.join(code, way)


async def test_a_spectator_who_is_too_late_for_the_seat_goes_on_watching(hasty, tess):
    ann = await Player().join(hasty.url, code := new_room(hasty.url))
    live = await tess.join(code, watch=True)
    await ann.ask(t="add_bot")
    with pytest.raises(Refused, match="Every seat"):
        await live.sit_down()
    await ann.ask(t="chat", text="sorry")
    await until(lambda: "Ann: sorry" in shown(live))
    assert tess.unfinished() == []


# Quick match


async def matched(server, player):
    """Keeps her place in the queue for however long the terminal takes to come."""
    while not (code := ask(server.url, player.session.token, name="Ben").get("code")):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return code


async def hang_up_in_the_queue(tess, server, folder):
    await tess.expect("相手が来ませんでした")
    tess.process.send_signal(signal.SIGHUP)
    assert await tess.finish() == 130
    later = new_token()
    assert ask(server.url, later)["state"] == "waiting"
    ask(server.url, later, cancel=True)
    assert Credentials(folder / "fusefuda").seats() == []


async def test_after_a_no_show_the_search_goes_on_and_hanging_up_cancels_it(hasty, tmp_path):
    async with plain(tmp_path, hasty, "--game", "shell", "--quick", "--lang", "ja") as tess:
        await matched(hasty, Player())
        await tess.expect("持ち時間があります")
        await tess.expect("時計：10分＋30秒")
        await tess.expect("相手が来ませんでした")
        await tess.expect(f"部屋 {await matched(hasty, Player())}")
        await hang_up_in_the_queue(tess, hasty, tmp_path)


async def test_a_quick_match_gets_ready_by_itself_and_searches_again_if_the_other_leaves(server, tmp_path):
    """On a server that waits long enough for both to come."""
    async with plain(tmp_path, server, "--game", "shell", "--quick", "--lang", "ja") as tess:
        ben = Player("Ben")
        await ben.join(server.url, await matched(server, ben))
        await ben.until(
            lambda: all(each["ready"] or each["name"] == "Ben" for each in ben.room["members"].values())
        )
        await ben.socket.send(encode(Leave()))
        await hang_up_in_the_queue(tess, server, tmp_path)


async def test_a_cancel_goes_out_at_once_and_a_match_made_by_a_slow_request_is_left(hasty, tess, monkeypatch):
    ben, post, cancelled, sent = Player("Ben"), Api.quick_match, asyncio.Event(), []

    async def slow(api, request):
        if not request.cancel:
            await cancelled.wait()
        answer = await post(api, request)
        sent.append((request.cancel, answer.state, request.profile))
        cancelled.set()
        return answer

    monkeypatch.setattr(Api, "quick_match", slow)
    game = next(each for each in await (await tess.api()).games() if each.id == "shell-game")
    ask(hasty.url, ben.session.token)
    assert await quick_match(tess, Script(patient=False), game, None) is None
    key = tess.credentials.profile_key(tess.server)
    assert sent == [(True, "cancelled", key), (False, "matched", key), (True, "matched", key)]
    await ben.join(hasty.url, ask(hasty.url, ben.session.token)["code"])
    assert (ben.room["requeue"], len(ben.heard("left")), tess.unfinished()) == (True, 1, [])


# Claims and rematches


async def test_a_claim_in_a_race_says_that_the_match_goes_on_and_asks_first(hasty, tess):
    code = new_room(hasty.url, "maidens-quest", {"mode": "race", "players": 3})
    ann, ben = await seat_all(hasty.url, code, ready=False)
    await ready(live := await tess.join(code))
    for player in (ann, ben):
        await player.act(kind="ready")
    await ben.leave()
    await until(lambda: "owing a move: Ben. After 1 s" in "".join(wait_lines(live.scene)))
    label = "Make Ben forfeit: the match goes on without that player"
    await run(live, "claim", label, "No")
    assert "resigned" not in live.scene.room["members"]["p2"]
    await run(live, "claim", label, "Yes")
    assert live.scene.room["members"]["p2"]["resigned"]


async def test_a_rematch_says_who_asked_and_what_each_answer_does_and_can_be_withdrawn(hasty, tess):
    code = new_room(hasty.url, "dungeon-desu", {"players": 3}, side="master")
    ann, ben = await seat_all(hasty.url, code, ready=False)
    await ready(live := await tess.join(code))
    for player in (ann, ben):
        await player.act(kind="ready")
    await ann.until(lambda: ann.room["phase"] == "playing")
    await ann.ask(t="resign")
    await run(live, "rematch", "Swap sides (they swap, unless someone objects)")
    assert wait_lines(live.scene) == [
        "Rematch asked for by Tess. Waiting for Ann, Ben. "
        "Sides as it stands: Ann as Heroes, Ben as Master, Tess as Heroes."
    ]
    await run(live, "withdraw")
    assert wait_lines(live.scene) == []
    await ann.ask(t="rematch", swap=False)
    await live.flush()
    await run(live, "rematch", "Swap sides (they stay, as Ann asked)")
    assert "Waiting for Ben. Sides as it stands: Ann as Master" in wait_lines(live.scene)[0]


@pytest.mark.parametrize("stand_in", [False, True])
async def test_someone_who_was_gone_follows_the_rematch_when_she_chooses(hasty, tess, stand_in):
    await ready(live := await tess.join(code := new_room(hasty.url)))
    ben = await Player("Ben").join(hasty.url, code)
    await ben.act(kind="ready")
    await until(lambda: live.scene.game)
    await live.close()
    if stand_in:
        await ben.until(lambda: "claim" in ben.view.get("can", {}))
        await ben.ask(t="claim", seat="p1", how="bot")
    await ben.ask(t="resign")
    await ben.ask(t="rematch")
    following = await ben.until(lambda: ben.room.get("next"))
    live = await tess.join(code)
    await run(live, "follow")
    room = live.scene.room
    assert (room["code"], live.scene.seat, names(room)["p1"]) == (following, "p1", "Tess")
    assert live.prompt["key"] == "lobby", "she is asked before it starts"


# Names and talk


async def test_a_numbered_name_is_told_and_only_renaming_changes_a_seats_name(hasty, tess, tmp_path):
    twin = await Player("Tess").join(hasty.url, code := new_room(hasty.url))
    live = await tess.join(code)
    assert "Your name was taken, so here you are Tess 2." in shown(live)
    await run(live, "name", typed="テス")
    link = (await run(live, "carry")).shown[1]
    await live.close()
    other = Connector(hasty.url, "Phone", Words(), Credentials(tmp_path / "phone"), None)
    async with contextlib.aclosing(other):
        assert (await other.join(link)).name == "テス"
    assert (await tess.join(code)).scene.seat == "p2", "the name that she joined under still finds her seat"
    await twin.sync()
    assert names(twin.room) == {"p1": "Tess", "p2": "テス"}


async def test_a_spectator_renames_herself_and_sees_the_number_that_she_got(hasty, tess):
    await Player().join(hasty.url, code := new_room(hasty.url))
    live = await tess.join(code, watch=True)
    await run(live, "name", typed="ann")
    assert (shown(live)[-1], live.audience.names) == ("You are called ann 2.", ["ann 2"])


async def test_a_mute_outlasts_a_restart_and_a_rename_and_the_log_marks_where_she_left_off(hasty, tess):
    ann = await Player().join(hasty.url, code := new_room(hasty.url))
    live = await tess.join(code)
    await ann.ask(t="chat", text="one")
    await run(live, "mute", typed="ＡＮＮ")
    await live.close()
    await ann.ask(t="rename", name="Angel")
    await ann.ask(t="chat", text="two")
    live = await tess.join(code)
    assert shown(live)[2:] == ["-- You left off here --", "Ann is now called Angel."]
    await run(live, "unmute", "Angel")
    assert shown(live)[2:6] == [
        "Ann: one",
        "-- You left off here --",
        "Ann is now called Angel.",
        "Angel: two",
    ]


async def test_old_chat_is_shown_and_the_whole_log_can_be_read_back(hasty, tess):
    ann, ben = await seat_all(hasty.url, code := new_room(hasty.url, options={"rounds": 99}))
    await ben.ask(t="chat", text="hello")
    await asyncio.gather(*(each.play(stop=lambda: ben.view["game"]["played"] >= 55) for each in (ann, ben)))
    live = await tess.join(code, watch=True)
    assert (shown(live)[0], "Ann took a seat." in shown(live)) == ("Ben: hello", False)
    assert (await run(live, "chat")).shown == ["Nothing came before this page.", "Ben: hello"]
    assert len((await run(live, "history", "Close")).shown) == 1 + 100
    assert (await run(live, "history", typed="99")).shown[:2] == [
        "Nothing came before this page.",
        "Ann took a seat.",
    ]


async def test_a_piped_host_sees_mutes_and_ejects_a_spectator_with_no_question(hasty, tmp_path):
    async with plain(tmp_path, hasty, code := new_room(hasty.url)) as tess:
        await tess.question()
        pest = await Player("Pest", "spectator").join(hasty.url, code)
        await tess.expect(r"^Watching \(1\): Pest")
        tess.type("/mute nobody", "/mute pest")
        await tess.expect('"nobody" is not one of these: Pest')
        await tess.expect("Pest is muted")
        await pest.ask(t="chat", text="boo")
        tess.type("/eject pest")
        await tess.expect("The host removed Pest")
    assert "boo" not in tess.output


async def test_the_json_mode_passes_the_new_messages_and_tells_of_spectators_only_when_asked(hasty, tmp_path):
    async with Piped(tmp_path, code := new_room(hasty.url), "--server", hasty.url, "--json") as bot:
        heard = (await bot.message("view"))["heard"]
        await Player("Wes", "spectator").join(hasty.url, code)
        bot.type('{"t": "rename", "name": "Hal"}', json.dumps({"t": "earlier", "before": heard + 2}))
        assert [event["kind"] for event in (await bot.message("earlier"))["events"]] == ["joined", "renamed"]
        assert '"audience"' not in bot.output
        bot.type('{"t": "audience"}')
        assert await bot.message("audience") == {"t": "audience", "count": 1, "names": ["Wes"]}


async def test_a_program_that_stays_follows_a_rematch_that_was_agreed_while_it_was_gone(hasty, tmp_path):
    ann, ben = await seat_all(hasty.url, code := new_room(hasty.url))
    await ann.leave()
    await ben.ask(t="resign")
    await ben.ask(t="rematch")
    following = await ben.until(lambda: ben.room.get("next"))
    async with Piped(tmp_path, f"{hasty.url}/r/{code}#seat={ann.session.token}", "--json", "--stay") as bot:
        assert (await bot.message("ask"))["prompt"]["key"] == "lobby"
    room = json.loads(bot.lines[-2])["view"]["room"]
    assert (room["code"], names(room)["p1"]) == (following, "Ann")
