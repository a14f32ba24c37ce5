"""The bytes that each seat has had stored in a room. The budgets are listed in docs/fairness.md."""

from typing import Final

from fusefuda.engine import Refusal, Seat, Viewer
from fusefuda.engine.referee import ActMove, Move
from fusefuda.rooms.rules.room import Room

MIB: Final = 2**20
ACTIONS_BUDGET: Final = 8 * MIB
"""For a seat's actions in the match. The others would wait for ever if it were refused, so it forfeits."""
EXTRAS_BUDGET: Final = 2 * MIB
"""For all that a match can do without: talk, names, settings, drafts and takebacks."""
LOAD_TEST_EXTRAS_BUDGET: Final = 16 * MIB
_LEAST_CHARGE: Final = 256
"""Even a tiny record takes a row or a key in the store."""

NEWCOMERS: Final = "newcomers"
"""The account that pays for taking free seats."""

Ledger = dict[str, int]
"""Bytes by account. A seat's own name is the account of its actions."""


def extras_account(room: Room, viewer: Viewer) -> str:
    """Seats change hands in the lobby, so what was spent there does not count in the match."""
    return f"{viewer} {'lobby' if room.match is None else 'match'}"


def devices_account(room: Room, seat: Seat) -> str:
    """Apart from her extras, so that no amount of talk keeps a player from changing device."""
    return f"{extras_account(room, seat)} devices"


def charge(ledger: Ledger, account: str | None, move: Move | None, size: int) -> None:
    """Enter a record of `size` bytes. An action's record names no account, which keeps it short."""
    account = move.seat if type(move) is ActMove else account
    if account is not None:
        ledger[account] = ledger.get(account, 0) + max(size, _LEAST_CHARGE)


def may_act(ledger: Ledger, seat: Seat) -> bool:
    return ledger.get(seat, 0) < ACTIONS_BUDGET


def over_budget(account: str) -> Refusal:
    if account == NEWCOMERS or account.endswith("devices"):
        return Refusal(
            "not_allowed",
            "Too many people have come and gone in this room. Make a new one.",
            {"variant": "worn_out"},
        )
    return Refusal(
        "not_allowed",
        "This room has stored all the talk, drafts and takebacks that it keeps for you.",
        {"variant": "over_budget"},
    )
