"""Whatever the real games show and ask can be drawn, by every viewer, with no text missing."""

import msgspec
import pytest

from fusefuda.engine import REVEALED, Dice
from fusefuda.engine.referee import ActMove, Referee
from fusefuda.library import builtin_game, game_type, texts_of
from fusefuda.simulation.match import table_for
from fusefuda.simulation.running import options_for
from fusefuda_cli.boards import board_of
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words
from tests.cli.still import DUNGEON, MAIDEN, screen_text, showing


def plain(data):
    return msgspec.json.decode(msgspec.json.encode(data))


def new_kinds_of_scene(game_id, options, language, room, seeds):
    """From random matches, a scene whenever a viewer meets a new question or a new kind of choice."""
    game, met = builtin_game(game_type(game_id)), set()
    words, pack = Words(language, plain(texts_of(game))), plain(game.pack)
    cards = plain(game.resolve_cards())
    for seed in seeds:
        referee, dice = Referee(game, bytes([seed]) * 32), Dice.seeded(seed)
        position = referee.start(table_for(options_for(game, options)))
        while True:
            seat = dice.choice(list(position.prompts)) if position.prompts else "p1"
            prompt = position.prompts.get(seat)
            kinds = (
                {(prompt.key, each.do["kind"]) for each in prompt.choices.values()} if prompt else {"over"}
            )
            for viewer in (seat, None, REVEALED) if not kinds <= met else ():
                view = {"room": room, "game": plain(game.view(position.match.state, viewer))}
                if prompt and viewer == seat:
                    told = game.forecast_prompt(position.match.state, seat, prompt)
                    view["prompt"] = plain(told) | {"id": len(met)}
                yield Scene(view, seat if viewer == seat else None, pack, words, cards)
            met |= kinds
            if prompt is None:
                break
            position = referee.play(position, ActMove(seat, prompt.random_action(dice)))


@pytest.mark.parametrize(
    ("game", "moment", "options", "language"),
    [(DUNGEON, "editor", {"players": 3}, "en"), (MAIDEN, "fan", {"mode": "coop", "maiden": "choose"}, "ja")],
)
async def test_each_kind_of_choice_in_random_matches(game, moment, options, language):
    async with showing(game, moment, language) as (pilot, screen):
        stage, begun = screen.stage, set()
        for scene in new_kinds_of_scene(game, options, language, screen.live.scene.room, range(2)):
            screen.live.scene, board = scene, board_of(scene)
            stage.show(scene, [])
            lines = [*board.lines(), *(line for page in board.pages().values() for line in page())]
            assert "cli." not in "".join([*lines, screen_text(pilot.app)])
            for name, choice in stage.decision.choices.items():
                if choice["do"]["kind"] not in begun:
                    begun.add(choice["do"]["kind"])
                    action = stage.decision.begin(name)
                    while action is None:
                        stage.conclude(None)
                        action = stage.decision.take(stage.decision.options()[-1].value)
                    assert board.action_label(action)
    assert len(begun) > 10
