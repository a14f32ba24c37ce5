"""What a room's maker may choose."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from fusefuda.engine import BadOptions, Options

Mode = Literal["solo", "race", "coop"]
Difficulty = Literal["easy", "normal", "hard", "advanced_rest", "advanced_exit", "extreme"]
Picking = Literal["random", "choose"]


def _left_out() -> Any:
    """A default that `__post_init__` replaces. As a factory, it puts no null into the options' schema."""
    return None


class QuestOptions(Options, frozen=True, kw_only=True):
    """Either of `players` and `mode` may be left out, and then follows from the other."""

    players: Annotated[int, Meta(ge=1, le=4, extra_json_schema={"default": 1})] = field(
        default_factory=_left_out
    )
    mode: Annotated[Mode, Meta(extra_json_schema={"default": "solo", "for_one_player": ["solo"]})] = field(
        default_factory=_left_out
    )
    difficulty: Difficulty = "normal"
    maiden: Picking = "random"
    captor: Picking = "random"
    all_unlocks: bool = False
    instant_help: bool = False

    def __post_init__(self) -> None:
        if self.players is None:
            force_setattr(self, "players", 2 if self.mode in ("race", "coop") else 1)
        if self.mode is None:
            force_setattr(self, "mode", "solo" if self.players == 1 else "race")
        if self.mode == "solo" and self.players != 1:
            raise BadOptions(
                f"Mode solo is for one player, not {self.players}; choose race or coop.",
                {"variant": "crowded_solo", "players": self.players},
            )
        if self.mode != "solo" and self.players == 1:
            raise BadOptions(
                f"Mode {self.mode} needs 2 to 4 players; for one player choose solo.",
                {"variant": "alone", "mode": self.mode},
            )
