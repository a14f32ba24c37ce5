"""What the measuring tools share: seeded matches, their flags, and the rows that they print."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.library import LibraryError, builtin_games, game_from_file
from fusefuda.simulation import MatchResult, Player, rate, simulate

SIDES: Final = ("master", "heroes")
HEADING: Final = "| measure | result | 95% range | out of | target |\n|---|---|---|---|---|"


class Row(NamedTuple):
    """One line of a Markdown table."""

    name: str
    result: str
    spread: str
    out_of: int
    target: str = ""
    missed: bool = False

    def __str__(self) -> str:
        target = self.target + " **missed**" * self.missed
        return f"| {self.name} | {self.result} | {self.spread} | {self.out_of:,} | {target} |"


def share(name: str, hits: Sequence[bool], least: float = 0.0, most: float = 1.0) -> Row:
    """How many of `hits` are true, against the range that this share should lie in."""
    low, high = f"{100 * least:.3g}", f"{100 * most:.3g}"
    targets = {(1, 1): f"{low} to {high}%", (1, 0): f"{low}% or more", (0, 1): f"{high}% or less"}
    target = targets.get((least > 0, most < 1), "")
    if not hits:
        return Row(name, "none", "", 0, target, least > 0)
    found = rate(sum(hits), len(hits))
    spread = f"{100 * found.low:.0f} to {100 * found.high:.0f}"
    return Row(name, f"{found.rate:.1%}", spread, len(hits), target, not least <= found.rate <= most)


class Study(NamedTuple):
    """Two players and six sheets, unless a match's options say otherwise."""

    game: DungeonDesu
    matches: int
    seed: int | str = 1
    jobs: int | None = 1

    def play(
        self, master: Player = "normal", heroes: Player = "normal", part: float = 1.0, **options: Any
    ) -> list[MatchResult]:
        players, matches = {"master": master, "heroes": heroes}, max(1, round(self.matches * part))
        options = {"master": "p1", **options}
        results = simulate(self.game, options, players, matches=matches, seed=self.seed, jobs=self.jobs)
        if any(result.fallbacks or result.reason == "unfinished" for result in results):
            raise SystemExit(f"A bot failed, or a match did not end, with {players}.")
        return results

    def seat(self, side: str, player: Player, foe: Player = "normal", part: float = 1.0) -> list[MatchResult]:
        return self.play(player, foe, part) if side == "master" else self.play(foe, player, part)

    def wins(self, side: str, player: Player, foe: Player = "normal", part: float = 1.0) -> list[bool]:
        return [result.won(side) for result in self.seat(side, player, foe, part)]


def study_flags(description: str | None, matches: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--matches", type=positive, default=1000, help=f"{matches}; 1000 by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=positive, help="processes; all cores by default")
    parser.add_argument("--pack", type=_game, default="classic", help="a built-in pack's id, or a pack file")
    return parser


def study_from(flags: argparse.Namespace) -> Study:
    return Study(flags.pack, flags.matches, flags.seed, flags.jobs)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _game(pack: str) -> DungeonDesu:
    builtin = builtin_games(DungeonDesu)
    if pack not in builtin and not Path(pack).is_file():
        raise argparse.ArgumentTypeError(f"{pack!r} is neither a file nor one of: {', '.join(builtin)}")
    try:
        game = builtin.get(pack) or game_from_file(Path(pack))
    except LibraryError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if not isinstance(game, DungeonDesu):
        raise argparse.ArgumentTypeError(f"{pack} is a pack of {game.id}")
    return game
