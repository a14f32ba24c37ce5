"""What a room's maker may choose."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from fusefuda.engine import BadOptions, Options

SeatName = Literal["p1", "p2", "p3", "p4", "p5"]
SEATS: Final[tuple[SeatName, ...]] = get_args(SeatName)


class DungeonOptions(Options, frozen=True, kw_only=True):
    players: Annotated[int, Meta(ge=2, le=5)] = 2
    sheets: Literal[4, 6] = 6
    turn_limit: Annotated[int, Meta(ge=0, le=99, description="0 takes the pack's limit.")] = 0
    master: Annotated[Literal["throw", SeatName], Meta(extra_json_schema={"set_by_side": True})] = "throw"
    friendly_fire: bool = True
    standing_orders: bool = False

    def __post_init__(self) -> None:
        if self.master != "throw" and int(self.master[1:]) > self.players:
            raise BadOptions(
                f"The master cannot sit at {self.master}: there are {self.players} seats.",
                {"variant": "master_seat", "master": self.master, "players": self.players},
            )
