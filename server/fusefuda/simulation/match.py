"""One match between bots, with no room and no store."""

import hashlib
import traceback
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

from msgspec import Struct

from fusefuda.bots import LEVELS, REMEMBERED_EVENTS, sight_of
from fusefuda.bots.levels import decide_or_fall_back
from fusefuda.engine import Action, AnyGame, Dice, Event, Options, Outcome, Prompt, Seat, Sight, Table
from fusefuda.engine.referee import ActMove, Position, Referee

Policy = Callable[[AnyGame, Sight, Dice], Action]
"""A way to play. To reach other processes it must be a module's own function, or a partial of one."""

Player = str | Policy
"""A bot's level, or a policy."""

MAX_DECISIONS: Final = 50_000
UNFINISHED: Final = Outcome((), "unfinished")


class SimulationError(Exception):
    """The simulation cannot be run as asked, or the rules failed in one of its matches."""


class MatchResult(Struct, frozen=True):
    """`fallbacks` counts the decisions in which a bot failed and chance played for it.

    `first_failure` is the traceback of the first, or its cause if nothing was raised.
    """

    number: int
    winners: tuple[Seat, ...]
    reason: str
    sides: dict[Seat, str]
    decisions: dict[Seat, int]
    tally: dict[str, int]
    fallbacks: int
    scores: Mapping[Seat, int | float] | None = None
    ranks: dict[Seat, int] | None = None
    first_failure: str | None = None

    def won(self, who: str) -> bool:
        """Whether a seat, or a seat of a side, is among the winners."""
        return any(who in (seat, self.sides.get(seat)) for seat in self.winners)


def play_match(
    game: AnyGame,
    options: Options,
    players: Mapping[str, Player],
    seed: int | str,
    number: int = 0,
    unlocks: Sequence[str] = (),
    picks: Mapping[str, str] | None = None,
) -> MatchResult:
    """A seat is played by `players[seat]`, or else `players[side]`, or `players["*"]`, or the normal bot.

    A prompt whose key is in `picks` gets that answer, whoever is asked.
    """
    table = table_for(options, unlocks)
    referee = Referee(game, hashlib.sha256(f"match/{seed}/{number}".encode()).digest())
    position = referee.start(table)
    dice = {seat: Dice.seeded(f"bot/{seed}/{number}/{seat}") for seat in table.seats}
    heard: dict[Seat, deque[Event]] = {seat: deque(maxlen=REMEMBERED_EVENTS) for seat in table.seats}
    events: list[Event] = []
    decisions = Counter(dict.fromkeys(table.seats, 0))
    fallbacks, first_failure = 0, None
    while True:
        events += position.events
        if position.outcome is not None or decisions.total() >= MAX_DECISIONS:
            break
        for seat, memory in heard.items():
            memory.extend(event for event in position.events if event.reaches(seat))
        # Seats that are asked at once keep pace with each other, as bots in a room do.
        seat = min(position.prompts, key=decisions.__getitem__)
        if picks and (prompt := position.prompts[seat]).key in picks:
            position = referee.play(position, ActMove(seat, picked(prompt, picks[prompt.key])))
            continue
        player = _player_of(game, position, seat, players)
        action, failure = _choose(game, position, seat, player, heard[seat], dice[seat])
        position = referee.play(position, ActMove(seat, action))
        decisions[seat] += 1
        fallbacks += failure is not None
        first_failure = first_failure or failure
    state, outcome = position.match.state, position.outcome or UNFINISHED
    sides = {seat: side for seat in table.seats if (side := game.side(state, seat))}
    tally = dict(game.tally(state, events)) if position.outcome else {}
    return MatchResult(
        number,
        outcome.winners,
        outcome.reason,
        sides,
        dict(decisions),
        tally,
        fallbacks,
        outcome.scores,
        outcome.ranks,
        first_failure,
    )


def picked(prompt: Prompt, value: str) -> Action:
    answers = {name.removeprefix(f"{prompt.key}:"): choice.do for name, choice in prompt.choices.items()}
    if value not in answers:
        raise SimulationError(f"There is no {prompt.key} {value!r}. There are: {', '.join(answers)}.")
    return dict(answers[value])


def table_for(options: Options, unlocks: Sequence[str] = ()) -> Table[Any]:
    seats = tuple(f"p{number}" for number in range(1, options.players + 1))
    return Table(seats, options, dict.fromkeys(seats, tuple(unlocks)) if unlocks else {})


def check_players(game: AnyGame, options: Options, players: Mapping[str, Player]) -> None:
    table = table_for(options)
    state = game.setup(table, Dice.seeded(0)).state
    sides = filter(None, (game.side(state, seat) for seat in table.seats))
    known = list(dict.fromkeys((*table.seats, *game.sides, *sides)))
    for who, player in players.items():
        if who != "*" and who not in known:
            raise SimulationError(f"There is no seat or side {who!r}. There are: {', '.join(known)}.")
        if isinstance(player, str) and player not in LEVELS:
            raise SimulationError(f"There is no bot level {player!r}. The levels are: {', '.join(LEVELS)}.")


def _player_of(game: AnyGame, position: Position, seat: Seat, players: Mapping[str, Player]) -> Player:
    side = game.side(position.match.state, seat) or seat
    return players.get(seat) or players.get(side) or players.get("*", "normal")


def _choose(
    game: AnyGame, position: Position, seat: Seat, player: Player, heard: Sequence[Event], dice: Dice
) -> tuple[Action, str | None]:
    prompt = position.prompts[seat]
    if player == "random":
        return prompt.random_action(dice), None
    sight = sight_of(game, position.match.state, seat, prompt, heard)
    if not isinstance(player, str):
        return player(game, sight, dice), None
    errors: list[Exception] = []
    action, cause = decide_or_fall_back(game, sight, player, dice, errors.append)
    if cause is None:
        return action, None
    trace = "".join(line for error in errors for line in traceback.format_exception(error))
    return action, f"The {player} bot in seat {seat}, asked {prompt.key!r}, {cause}.\n{trace}".rstrip()
