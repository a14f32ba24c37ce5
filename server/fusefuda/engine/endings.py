"""Why a match ended, as facts that a client puts into words."""

from collections.abc import Mapping
from typing import Any

from fusefuda.engine.events import Seat
from fusefuda.engine.game import AnyGame, Outcome
from fusefuda.engine.referee import Match


def why_it_ended(
    game: AnyGame, match: Match, outcome: Outcome, forfeits: Mapping[Seat, str]
) -> list[dict[str, Any]]:
    """Who left and how, and then the game's own account. `forfeits` has the cause of each forced leaving."""
    lines: list[dict[str, Any]] = [
        {"kind": "seat_resigned", "seat": seat} | ({"variant": forfeits[seat]} if seat in forfeits else {})
        for seat in match.resigned
    ]
    account = [dict(line) for line in game.explain_outcome(match.state)]
    if not account and not (lines and outcome.reason == "resigned"):
        account = [{"kind": outcome.reason}]
    return lines + account
