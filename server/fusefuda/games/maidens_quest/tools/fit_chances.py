"""Fits review/weights.py to matches between bots. Run it again after a change to the rules, pack or bots."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final, get_args

from fusefuda.games.maidens_quest.game import MaidensQuest
from fusefuda.games.maidens_quest.options import Difficulty, Mode, QuestOptions
from fusefuda.games.maidens_quest.review import weights
from fusefuda.games.maidens_quest.review.chances import lead_features, team_features
from fusefuda.games.maidens_quest.state import WINS, State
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
from fusefuda.simulation.match import Policy

_RACES: Final = 600
_TEAMS: Final = 400
_DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty) + ("normal",) * 5


def main() -> None:
    game = builtin_game(MaidensQuest)
    assert isinstance(game, MaidensQuest)
    quests: list[Course] = []
    leads: list[Course] = []
    # A racer's quest goes as it would alone, so races serve for solo too.
    for states, last, winners in _matches(game, "race", _RACES, (slipping_play, normal_play, normal_play)):
        read = [game.read_quests(state) for state in states]
        out = {seat: quest.ending in WINS for seat, quest in last.quests.items()}
        quests += [([each[seat] for each in read if "out" not in each[seat]], out[seat]) for seat in out]
        if all(out.values()) and len(winners) == 1:
            leads.append(([lead_features(each["p1"], each["p2"]) for each in read], "p1" in winners))
    tables = {"GETS_OUT": fit(quests), "OUTRANKS": fit(leads)}
    # A team's features rest on the weights that were just fitted.
    weights.GETS_OUT.update(tables["GETS_OUT"])
    # These weights only set the level of the graph, which is that of normal bots, so no team slips.
    teams = _matches(game, "coop", _TEAMS, (normal_play,))
    tables["ALL_GET_OUT"] = fit(
        [([team_features(s, game.read_quests(s)) for s in states], bool(won)) for states, _, won in teams]
    )
    write_weights(Path(weights.__file__), __spec__.name, tables)


def _matches(
    game: MaidensQuest, mode: Mode, matches: int, policies: Sequence[Policy]
) -> Iterator[tuple[list[State], State, tuple[str, ...]]]:
    """The landmarks of each match, its last state and its winners."""
    for number in range(matches):
        options = QuestOptions(mode=mode, difficulty=_DIFFICULTIES[number % len(_DIFFICULTIES)])
        match = bot_match(game, options, f"fit/{mode}/{number}", policies[number % len(policies)])
        *positions, last = (position for _, position in match)
        assert last.outcome is not None
        states = landmarks(game, (position.match.state for position in positions))
        yield [state for state in states if state.quests], last.match.state, last.outcome.winners


if __name__ == "__main__":
    main()
