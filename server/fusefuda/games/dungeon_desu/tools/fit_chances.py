"""Fits review/weights.py to matches between bots. Run it again after a change to the rules, pack or bots."""

from pathlib import Path
from typing import Final

from fusefuda.games.dungeon_desu.game import DungeonDesu
from fusefuda.games.dungeon_desu.review import weights
from fusefuda.games.dungeon_desu.review.chances import features_of
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions
from fusefuda.library import builtin_game
from fusefuda.review.fitting import (
    Course,
    bot_match,
    fit,
    landmarks,
    normal_play,
    slipping_play,
    write_weights,
)

_MATCHES: Final = 700


def main() -> None:
    game = builtin_game(DungeonDesu)
    assert isinstance(game, DungeonDesu)
    courses: list[Course] = []
    for number in range(_MATCHES):
        options = DungeonOptions(master="p1", sheets=4) if number % 5 == 0 else DungeonOptions(master="p1")
        match = bot_match(game, options, f"fit/{number}", normal_play if number % 3 else slipping_play)
        *states, last = (position.match.state for _, position in match)
        positions = [features_of(game.book, state) for state in landmarks(game, states) if state.turn]
        courses.append((positions, "p2" in last.winners))
    write_weights(Path(weights.__file__), __spec__.name, {"HEROES_WIN": fit(courses)})


if __name__ == "__main__":
    main()
