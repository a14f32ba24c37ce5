"""Fits review/weights.py to matches between bots. Run it again after a change to the rules, pack or bots."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final, get_args

from fusefuda.engine import Dice
from fusefuda.games.maidens_quest.game import MaidensQuest
from fusefuda.games.maidens_quest.options import Difficulty, Mode, QuestOptions
from fusefuda.games.maidens_quest.review import weights
from fusefuda.games.maidens_quest.review.chances import lead_features, team_features
from fusefuda.games.maidens_quest.state import WINS, State
from fusefuda.library import builtin_game
from fusefuda.review.fitting import Example, bot_match, fit, normal_play, slipping_play, write_weights
from fusefuda.simulation.match import Policy

_RACES: Final = 600
_TEAMS: Final = 400
_POSITIONS_A_MATCH: Final = 16
_DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty) + ("normal",) * 5


def main() -> None:
    game = builtin_game(MaidensQuest)
    assert isinstance(game, MaidensQuest)
    quests: list[Example] = []
    leads: list[Example] = []
    # A racer's quest goes as it would alone, so races serve for solo too.
    for state, last, winners in _positions(game, "race", _RACES, (slipping_play, normal_play, normal_play)):
        features = game.read_quests(state)
        out = {seat: quest.ending in WINS for seat, quest in last.quests.items()}
        quests += [(features[seat], out[seat]) for seat in out if not state.quests[seat].ending]
        if all(out.values()) and len(winners) == 1:
            leads.append((lead_features(features["p1"], features["p2"]), "p1" in winners))
    tables = {"GETS_OUT": fit(quests), "OUTRANKS": fit(leads)}
    # A team's features rest on the weights that were just fitted.
    weights.GETS_OUT.update(tables["GETS_OUT"])
    # These weights only set the level of the graph, which is that of normal bots, so no team slips.
    teams = _positions(game, "coop", _TEAMS, (normal_play,))
    tables["ALL_GET_OUT"] = fit([(team_features(s, game.read_quests(s)), bool(won)) for s, _, won in teams])
    write_weights(Path(weights.__file__), __spec__.name, tables)


def _positions(
    game: MaidensQuest, mode: Mode, matches: int, policies: Sequence[Policy]
) -> Iterator[tuple[State, State, tuple[str, ...]]]:
    """Some positions of each match, each with the match's last state and its winners."""
    for number in range(matches):
        options = QuestOptions(mode=mode, difficulty=_DIFFICULTIES[number % len(_DIFFICULTIES)])
        match = bot_match(game, options, f"fit/{mode}/{number}", policies[number % len(policies)])
        *positions, last = (position for _, position in match)
        assert last.outcome is not None
        for position in Dice.seeded(number).sample(positions, _POSITIONS_A_MATCH):
            yield position.match.state, last.match.state, last.outcome.winners


if __name__ == "__main__":
    main()
