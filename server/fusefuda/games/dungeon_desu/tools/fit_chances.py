"""Fits review/weights.py to matches between bots. Run it again after a change to the rules, pack or bots."""

from pathlib import Path
from typing import Final

from fusefuda.engine import Dice
from fusefuda.games.dungeon_desu.game import DungeonDesu
from fusefuda.games.dungeon_desu.review import weights
from fusefuda.games.dungeon_desu.review.chances import features_of
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions
from fusefuda.library import builtin_game
from fusefuda.review.fitting import Example, bot_match, fit, normal_play, slipping_play, write_weights

_MATCHES: Final = 700
_POSITIONS_A_MATCH: Final = 24


def main() -> None:
    game = builtin_game(DungeonDesu)
    assert isinstance(game, DungeonDesu)
    examples: list[Example] = []
    for number in range(_MATCHES):
        options = DungeonOptions(master="p1", sheets=4) if number % 5 == 0 else DungeonOptions(master="p1")
        match = bot_match(game, options, f"fit/{number}", normal_play if number % 3 else slipping_play)
        *states, last = (position.match.state for _, position in match)
        sample = Dice.seeded(number).sample((state for state in states if state.turn), _POSITIONS_A_MATCH)
        examples += [(features_of(game.book, state), "p2" in last.winners) for state in sample]
    write_weights(Path(weights.__file__), __spec__.name, {"HEROES_WIN": fit(examples)})


if __name__ == "__main__":
    main()
