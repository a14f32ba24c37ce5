"""A review in small pieces. Each takes a Progress and gives the next, so any process can do any piece."""

from collections.abc import Collection, Sequence
from typing import Any, Final

from msgspec import Struct

from fusefuda.bots import REMEMBERED_EVENTS, sight_of
from fusefuda.engine import REVEALED, AnyGame, Event, Seat, Table, replace
from fusefuda.engine.dice import match_key
from fusefuda.engine.referee import ActMove, LoadMove, Match, Move, Referee, TakebackMove
from fusefuda.replays import Replay
from fusefuda.replays.building import plain
from fusefuda.review.judging import SHORTLIST, Suspect, glance_at, look_closer, shortlisted, verdicts
from fusefuda.review.opening import checked_table, game_of
from fusefuda.review.playouts import Chances, chances_at, known_chances
from fusefuda.review.swings import swing_of
from fusefuda_protocol.review import Review, ReviewSwing

_STEPS_A_PIECE: Final = 10
_GRAPH_PLAYOUTS: Final = 48
_GRAPH_POINTS: Final = 40
"""Without the game's own estimate, about this many steps are played out, and the graph is level between."""
_SHARE_OF_THE_WALK: Final = 0.6


class Record(Struct, frozen=True):
    """All that a review needs of a match. It is far smaller than the replay."""

    table: Table[Any]
    key: bytes
    moves: tuple[Move, ...]
    names: dict[Seat, str]


class Progress(Struct, frozen=True):
    """A review on its way, which can be pickled. It holds the match's secrets. `review` is set at the end."""

    record: Record
    match: Match
    heard: dict[Seat, tuple[Event, ...]]
    chances: tuple[Chances, ...]
    suspects: dict[Seat, tuple[Suspect, ...]]
    swings: tuple[ReviewSwing, ...] = ()
    review: Review | None = None

    @property
    def share_done(self) -> float:
        """From 0 to 1. It never falls."""
        if self.review:
            return 1.0
        if (walked := len(self.chances) / (len(self.record.moves) + 1)) < 1:
            return _SHARE_OF_THE_WALK * walked
        waiting = sum(not each.settled for own in self.suspects.values() for each in own)
        most = SHORTLIST * len(self.suspects) + 1
        return 1 - (1 - _SHARE_OF_THE_WALK) * (waiting + 1) / most


def review_replay(replay: Replay) -> Review:
    """The whole review at once. Raises NotReviewable."""
    game = game_of(replay)
    return finished(game, begin_review(game, replay))


def begin_review(game: AnyGame, replay: Replay) -> Progress:
    """The first piece, which verifies the replay. Raises NotReviewable."""
    table = checked_table(replay, type(game))
    moves = tuple(step.move for step in replay.steps if step.move)
    key = match_key(bytes.fromhex(replay.seed), replay.entropy)
    return begin_record(game, Record(table, key, moves, replay.names), table.seats)


def begin_record(game: AnyGame, record: Record, judged: Collection[Seat]) -> Progress:
    """Only the decisions of the `judged` seats are looked at. One seat's verdicts depend on no other's."""
    seats, start = record.table.seats, Referee(game, record.key).start(record.table)
    heard = _hearing(dict.fromkeys(seats, ()), start.events)
    chances = chances_at(game, start.match.state, seats, _GRAPH_PLAYOUTS)
    return Progress(record, start.match, heard, (chances,), dict.fromkeys(judged, ()))


def continue_review(game: AnyGame, progress: Progress) -> Progress:
    """One more piece. Call it until `review` is set."""
    if len(progress.chances) <= len(progress.record.moves):
        return _walk_on(game, progress)
    for seat, own in progress.suspects.items():
        if not all(each.settled for each in own):
            closer = look_closer(game, progress.match.seats, own)
            return replace(progress, suspects=progress.suspects | {seat: closer})
    return replace(progress, review=_written_up(game, progress))


def finished(game: AnyGame, progress: Progress) -> Review:
    while progress.review is None:
        progress = continue_review(game, progress)
    return progress.review


def _walk_on(game: AnyGame, progress: Progress) -> Progress:
    """Follow the next few moves: draw the graph, and glance at each decision."""
    moves, seats = progress.record.moves, progress.match.seats
    referee = Referee(game, progress.record.key)
    position, heard = referee.position(progress.match), progress.heard
    chances, swings, suspects = list(progress.chances), list(progress.swings), dict(progress.suspects)
    undone, stride = _taken_back(moves), 1 + len(moves) // _GRAPH_POINTS
    for step in range(len(chances), len(moves) + 1)[:_STEPS_A_PIECE]:
        move, state = moves[step - 1], position.match.state
        seat = move.seat
        if isinstance(move, ActMove) and seat in suspects and step not in undone:
            sight = sight_of(game, state, seat, position.prompts[seat], heard[seat])
            # The step's number would count others' secret moves too, so the seed counts only the seat's own.
            seed = f"{seat}/{sum(each.seat == seat for each in moves[:step])}"
            if suspect := glance_at(game, seats, sight, move.action, step, seed):
                suspects[seat] = shortlisted((*suspects[seat], suspect))
        position = referee.play(position, move)
        heard = _hearing(heard, position.events)
        now = known_chances(game, position.match.state, seats)
        if now is None and step % stride == 0:
            now = chances_at(game, position.match.state, seats, _GRAPH_PLAYOUTS)
        # After a level stretch of the graph, a change cannot be put down to this one move.
        if now and (stride == 1 or known_chances(game, state, seats)):
            swings += filter(None, [swing_of(game, state, move, step, chances[-1], now)])
        chances.append(now or chances[-1])
    return Progress(progress.record, position.match, heard, tuple(chances), suspects, tuple(swings))


def _hearing(heard: dict[Seat, tuple[Event, ...]], events: Sequence[Event]) -> dict[Seat, tuple[Event, ...]]:
    return {
        seat: (*old, *(event for event in events if event.reaches(seat)))[-REMEMBERED_EVENTS:]
        for seat, old in heard.items()
    }


def _taken_back(moves: Sequence[Move]) -> set[int]:
    standing: dict[Seat, list[int]] = {}
    undone = set()
    for step, move in enumerate(moves, 1):
        if isinstance(move, TakebackMove):
            undone.add(standing[move.seat].pop())
        elif isinstance(move, ActMove | LoadMove):
            standing.setdefault(move.seat, []).append(step)
    return undone


def _written_up(game: AnyGame, progress: Progress) -> Review:
    record, state = progress.record, progress.match.state
    referee, undone = Referee(game, record.key), _taken_back(record.moves)
    position = referee.start(record.table)
    events = list(position.events)
    for step, move in enumerate(record.moves, 1):
        position = referee.play(position, move)
        if step not in undone and not isinstance(move, TakebackMove):
            events += position.events
    seats = record.table.seats
    return Review(
        game=game.id,
        names={seat: record.names.get(seat, "") for seat in seats},
        sides={seat: side for seat in seats if (side := game.side(state, seat))},
        chances={seat: [round(each[seat], 3) for each in progress.chances] for seat in seats},
        mistakes={seat: verdicts(game, own) for seat, own in progress.suspects.items()},
        swings=list(progress.swings),
        final=plain(game.view(state, REVEALED)),
        account=plain(game.recount_for_review(state, events)),
    )
