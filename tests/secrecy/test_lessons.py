from contextlib import closing

from fusefuda.bots import BotPool
from fusefuda.engine.referee import ActMove
from fusefuda.library import builtin_game, game_type
from tests.secrecy.world import CODE, World


async def test_a_spectator_gets_the_same_bytes_whether_or_not_a_learner_strays_in_secret(tmp_path):
    game, received = builtin_game(game_type("dungeon-desu")), []
    for strays in (False, True):
        with closing(BotPool(1)) as bots:
            async with World(tmp_path / f"{strays}", game, "spectator", bots, lambda: 1, b"s" * 32) as world:
                await world.create_room({"game": game.id, "lesson": "master"})
                await world.join("p1")
                await world.join("spectator")
                for cue in world.live.room.guide.cues:
                    if strays and cue.action["kind"] == "buy":
                        await world.play(ActMove("p1", {"kind": "buy", "card": "boulder"}))
                        assert world.live.room.guide.astray
                        await world.send("p1", t="retry")
                    await world.play(ActMove(cue.seat, cue.action))
                    await world.send("spectator")
                assert world.live.room.outcome.winners == ("p1",)
                await world.get(f"/api/rooms/{CODE}")
                received.append(world.received)
    assert received[0] == received[1]
    assert not any(b"lesson.master" in frame for _, frame in received[0])
