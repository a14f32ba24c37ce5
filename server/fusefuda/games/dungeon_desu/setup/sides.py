"""Rock-paper-scissors for the sides."""

from typing import Final

from fusefuda.engine import Choice, Prompt, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.setup.editor import deal_dungeon
from fusefuda.games.dungeon_desu.state import State
from fusefuda.games.dungeon_desu.wire import Side

BEATS: Final = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
SHAPES: Final = tuple(BEATS)
MAX_TIES: Final = 5
"""After this many in a row the winner is drawn by lot, so that players who throw alike do not stall."""

THROW_PROMPT: Final = Prompt("throw", {"throw": Choice({"kind": "throw"}, {"shape": SHAPES})})
SIDE_PROMPT: Final = Prompt("side", {"side": Choice({"kind": "side"}, {"side": ("master", "heroes")})})


def undecided(state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.seats if seat not in state.sides and seat not in state.resigned)


def begin_contest(play: Play) -> None:
    """Those without a side throw for one. The last of them is the master."""
    seats = undecided(play.state)
    if len(seats) == 1:
        seat_master(play, seats[0])
    else:
        play.state = replace(play.state, phase="throw", contenders=seats, throws={}, ties=0)


def throw(play: Play, seat: Seat, action: wire.Throw) -> None:
    throws = {**play.state.throws, seat: action.shape}
    play.state = replace(
        play.state, throws={each: throws[each] for each in play.state.contenders if each in throws}
    )
    play.revealed = True
    judge_throws(play)


def judge_throws(play: Play) -> None:
    contenders, throws, ties = play.state.contenders, play.state.throws, 0
    if len(contenders) > 1:
        if len(throws) < len(contenders):
            return
        for seat, shape in throws.items():
            play.tell(wire.ThrowShown(seat=seat, shape=shape))
        shapes = set(throws.values())
        if len(shapes) == 2:
            contenders = tuple(seat for seat in contenders if BEATS[throws[seat]] in shapes)
        elif play.state.ties + 1 < MAX_TIES:
            ties = play.state.ties + 1
            play.tell(wire.ThrowTied())
        else:
            contenders = (play.dice.choice(contenders),)
            play.tell(wire.LotsDrawn(seat=contenders[0]))
    play.state = replace(
        play.state,
        phase="side" if len(contenders) == 1 else "throw",
        contenders=contenders,
        throws={},
        ties=ties,
    )


def pick_side(play: Play, seat: Seat, action: wire.PickSide) -> None:
    play.revealed = True
    if action.side == "master":
        seat_master(play, seat)
    else:
        _take_side(play, seat, "heroes")
        begin_contest(play)


def seat_master(play: Play, master: Seat) -> None:
    _take_side(play, master, "master")
    for seat in undecided(play.state):
        _take_side(play, seat, "heroes")
    play.state = replace(play.state, phase="build", contenders=(), throws={})
    deal_dungeon(play)


def _take_side(play: Play, seat: Seat, side: Side) -> None:
    play.state = replace(play.state, sides=dict(sorted({**play.state.sides, seat: side}.items())))
    play.tell(wire.SideTaken(seat=seat, side=side))
