"""Whether a replay can be reviewed, and if not, why."""

from typing import Any, Final, Literal

from fusefuda.engine import AnyGame, Table
from fusefuda.library import GameType, LibraryError, can_review, game_type
from fusefuda.replays import Replay, ReplayError, verify_replay
from fusefuda.replays.verifying import game_and_table

MAX_REVIEWED_STEPS: Final = 5_000

Reason = Literal["unfinished", "unknown_game", "no_bots", "other_revision", "damaged", "too_long"]


class NotReviewable(Exception):
    """`reason` is for programs, and `message` is one line of English."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(reason, message)
        self.reason, self.message = reason, message

    def __str__(self) -> str:
        return self.message


def game_of(replay: Replay) -> AnyGame:
    """The installed game, with the replay's pack. Raises NotReviewable."""
    try:
        rules = game_type(replay.game)
    except LibraryError as error:
        raise NotReviewable("unknown_game", f"This replay cannot be reviewed here. {error}") from None
    _check_kind(replay, rules)
    try:
        return game_and_table(replay, rules)[0]
    except ReplayError as error:
        raise _unsound(replay, rules, error) from None


def checked_table(replay: Replay, rules: GameType) -> Table[Any]:
    """Who sat down to the match, once all of it is known to follow from its seed. Raises NotReviewable."""
    _check_kind(replay, rules)
    try:
        list(verify_replay(replay, rules=rules))
        return game_and_table(replay, rules)[1]
    except ReplayError as error:
        raise _unsound(replay, rules, error) from None


def _check_kind(replay: Replay, rules: GameType) -> None:
    if not can_review(rules):
        raise NotReviewable("no_bots", f"The game {rules.id} has no bots that could judge a match.")
    if replay.abridged or len(replay.steps) > MAX_REVIEWED_STEPS:
        raise NotReviewable(
            "too_long",
            f"The match is too long to review: the limit is {MAX_REVIEWED_STEPS:,} steps, unabridged.",
        )


def _unsound(replay: Replay, rules: GameType, error: ReplayError) -> NotReviewable:
    for revision in (replay.revision, *(step.revision for step in replay.steps)):
        if revision not in (None, rules.revision):
            return NotReviewable(
                "other_revision",
                f"The match was played under revision {revision} of the rules, "
                f"and cannot be played again under this Fusefuda's revision {rules.revision}.",
            )
    if not any("outcome" in seen.patch for seen in replay.steps[-1].patches):
        return NotReviewable("unfinished", "The replay stops before the match is over.")
    return NotReviewable("damaged", f"The replay is damaged. {error}")
