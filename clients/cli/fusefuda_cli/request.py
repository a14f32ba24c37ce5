"""What the command line asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Request:
    """Each field is a flag of `fusefuda play`, as it was typed."""

    invitation: str | None = None
    server: str | None = None
    name: str | None = None
    watch: bool = False
    resume: bool = False
    my_games: bool = False
    replay: str | None = None
    profile: str | None = None
    game: str | None = None
    quick: bool = False
    bots: int | None = None
    level: str = "normal"
    side: str | None = None
    options: Sequence[str] = ()
    clock: str | None = None
    pace: str | None = None
    rated: bool = False
    listed: bool = False
    spectators: bool = True
    mode: Literal["screen", "plain", "json"] = "screen"
    stay: bool = False
    language: str | None = None
    ascii: bool = False
