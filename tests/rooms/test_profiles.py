from fusefuda.profiles import unlocks_of
from fusefuda.rooms.rules.room import fingerprint
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codes import new_token
from fusefuda_protocol.messages import Act, Hint, Resign
from tests.rooms.in_process import Visitor, running_hub
from tests.support.example_game import SHELL, ShellGame
from tests.support.player import Player, http, new_room
from tests.support.waiting import eventually


class Rewarding(ShellGame):
    def unlocked(self, state, seat):
        return [f"played {state.rounds} as {seat}"]


async def test_unlocks_pile_up_under_the_key_and_go_to_the_next_table(tmp_path):
    key = new_token()
    async with running_hub(tmp_path / "db", [Rewarding(SHELL.pack)]) as hub:
        for rounds in (1, 2):
            runner = await hub.create(NewRoom("shell-game", {"rounds": rounds}))
            players = Visitor(profile=key), Visitor()
            for player in players:
                await player.enter(hub, runner.code)
                await player.say(Act(1, {"kind": "ready"}))
            assert runner.live.table.unlocks == ({"p1": ("played 1 as p1",)} if rounds == 2 else {})
            await players[1].say(Resign())
            await eventually(lambda runner=runner: not hub._rooms[runner.code].busy)
        unlocks = await unlocks_of(hub.node.store, fingerprint(key))
    assert unlocks == {"shell-game": ["played 1 as p1", "played 2 as p1"]}


async def test_a_treasure_unlocked_on_one_node_is_there_for_the_key_on_another(nodes):
    key, earned = new_token(), []
    assert http(f"{nodes.urls[0]}/api/profile", {"key": key}) == (200, {"unlocks": {}, "matches": []})
    while not earned:
        solo = await Player(profile=key).join(
            nodes.urls[0], new_room(nodes.urls[0], "maidens-quest", {"difficulty": "easy"})
        )
        while "outcome" not in solo.view:
            await solo.ask(t="hint")
            await solo.act(**next(each for each in reversed(solo.messages) if isinstance(each, Hint)).action)
        earned = [card for card, feat in solo.view["game"]["unlocks"].items() if feat["have"] >= feat["need"]]
    stored = await eventually(lambda: http(f"{nodes.urls[1]}/api/profile", {"key": key})[1]["unlocks"])
    assert stored == {"maidens-quest": sorted(earned)}
