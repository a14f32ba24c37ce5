"""Plays a pack briefly, to find the errors that checking its file cannot."""

from collections.abc import Iterator
from typing import Final

from fusefuda.engine import AnyGame, Dice, Options
from fusefuda.engine.referee import ActMove, Referee
from fusefuda.simulation.match import SimulationError, table_for
from fusefuda.simulation.running import options_for

ACTIONS_REHEARSED: Final = 300


def playtest(game: AnyGame, actions: int = ACTIONS_REHEARSED) -> Iterator[str]:
    """What goes wrong in the first random actions of each mode that the pack can serve."""
    refusals = []
    for mode, given in game.modes.items():
        try:
            _play(game, options_for(game, given), actions)
        except SimulationError as error:
            refusals.append(str(error))
        except Exception as error:
            yield f"a trial match ({mode}) stopped with {error!r:.300}"
    if len(refusals) == len(game.modes):
        yield f"no mode can be played with this pack: {refusals[0]}"


def _play(game: AnyGame, options: Options, actions: int) -> None:
    referee, dice = Referee(game, b"rehearsal"), Dice.seeded(0)
    position = referee.start(table_for(options))
    for _ in range(actions):
        if position.outcome is None:
            seat = dice.choice(list(position.prompts))
            game.view(position.match.state, seat)
            position = referee.play(position, ActMove(seat, position.prompts[seat].random_action(dice)))
