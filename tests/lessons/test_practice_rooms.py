from fusefuda.engine import replace
from fusefuda.lessons import rehearse, usable_lessons
from fusefuda.library import builtin_game, game_type
from fusefuda.profiles import unlocks_of
from fusefuda.rooms.rules.live import Change
from fusefuda.rooms.rules.room import Cue, fingerprint
from fusefuda.rooms.storage.creation import create_practice_room
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Resign, Retry
from tests.rooms.in_process import Visitor, playing, running_hub
from tests.rooms.test_profiles import Rewarding
from tests.secrecy.world import Planted
from tests.support.example_game import SHELL
from tests.support.waiting import eventually


async def test_a_practice_room_goes_on_from_a_position_in_any_seat_and_unlocks_nothing(tmp_path):
    key = new_token()
    async with running_hub(tmp_path / "db", [Rewarding(SHELL.pack)]) as hub:
        source = (await playing(hub))[1].runner.live
        made = await create_practice_room(hub.node, source.room.settings, source.match, "p2")
        code, player = made.live.room.code, Visitor(profile=key)
        await player.enter(hub, code)
        assert (player.session.seat, player.view["room"]["practice"]) == ("p2", True)
        assert "lesson" not in player.view
        await eventually(lambda: "prompt" in player.view)
        await player.say(Resign())
        await eventually(lambda: not hub._rooms[code].busy)
        assert await unlocks_of(hub.node.store, fingerprint(key)) == {}


async def test_a_lesson_that_the_rules_outgrow_midway_becomes_free_play(tmp_path):
    game = builtin_game(game_type("maidens-quest"))

    def outdate(live):
        guide = replace(live.room.guide, cues=(Cue("p1", {"kind": "no longer offered"}, "caption"),))
        return Change(live.with_room(replace(live.room, guide=guide)))

    async with running_hub(tmp_path / "db", [game]) as hub:
        learner = Visitor()
        await learner.enter(hub, (await hub.create(NewRoom(game.id, lesson="escape"))).code)
        opening = rehearse(game, usable_lessons(game)["escape"]).positions[0]
        assert learner.runner.live.match.state == opening.match.state
        await learner.runner.commit(Planted(outdate))
        assert learner.view["lesson"]["point"] == {"retry": True}
        assert await learner.say(Retry()) is None
        assert ("lesson" in learner.view, "prompt" in learner.view) == (False, True)
