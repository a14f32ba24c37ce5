"""The ways a match ends, and a seat leaving it early."""

from fusefuda.engine import Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.setup.sides import begin_contest, judge_throws, undecided
from fusefuda.games.dungeon_desu.state import CORES, HERO, MASTER, PARTY, Ending, seats_of, units_of


def end_match(play: Play, ending: Ending, winners: list[Seat]) -> None:
    play.state = replace(
        play.state, phase="over", ending=ending, winners=tuple(winners), pending=(), contenders=()
    )
    if ending not in ("time_up", "resigned"):
        play.state = replace(play.state, last_blow=play.blow)


def judge_match(play: Play) -> bool:
    """End the match if it is decided. If the master and the last hero die together, the heroes win."""
    state = play.state
    if not state.units[MASTER].hp:
        end_match(play, "master_slain", seats_of(state, "heroes"))
    elif state.cores_destroyed == CORES:
        end_match(play, "cores_destroyed", seats_of(state, "heroes"))
    elif not state.units[HERO].hp and not any(state.units[name].hp for name in PARTY):
        end_match(play, "party_wiped", seats_of(state, "master"))
    return play.state.phase == "over"


def resign(play: Play, seat: Seat) -> None:
    play.state = replace(play.state, resigned=(*play.state.resigned, seat))
    state = play.state
    staying = [each for each in state.seats if each not in state.resigned]
    if state.phase in ("throw", "side"):
        if len(staying) == 1:
            end_match(play, "resigned", staying)
        else:
            _leave_contest(play, seat)
    elif not seats_of(state, "master") or not seats_of(state, "heroes"):
        end_match(play, "resigned", staying)
    elif state.commanders:
        _hand_over(play, seat)


def _leave_contest(play: Play, seat: Seat) -> None:
    state = play.state
    contenders = tuple(each for each in state.contenders if each != seat)
    if not contenders or len(undecided(state)) == 1:
        begin_contest(play)
    else:
        play.state = replace(
            play.state,
            contenders=contenders,
            throws={each: shape for each, shape in state.throws.items() if each != seat},
        )
        judge_throws(play)


def _hand_over(play: Play, seat: Seat) -> None:
    """The teammate with the fewest units takes them, with whatever is left of their turn."""
    state = play.state
    heir = min(seats_of(state, "heroes"), key=lambda each: len(units_of(state, each)))
    for name in units_of(state, seat):
        play.state = replace(play.state, commanders={**play.state.commanders, name: heir})
        play.tell(wire.UnitClaimed(seat=heir, unit=name))
    if state.phase == "heroes" and seat not in state.finished:
        play.state = replace(play.state, finished=tuple(each for each in state.finished if each != heir))
