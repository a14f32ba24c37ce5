"""The rooms that load tests and chaos runs make."""

from typing import Any

GAMES: dict[str, dict[str, Any]] = {
    "dungeon-desu": {"players": 2},
    "maidens-quest": {"players": 2, "mode": "race"},
}

SHORTER: dict[str, dict[str, Any]] = {
    "dungeon-desu": {"sheets": 4, "turn_limit": 3},
    "maidens-quest": {},
}


def options_for(game: str, *, short: bool) -> dict[str, Any]:
    return GAMES[game] | (SHORTER[game] if short else {})
