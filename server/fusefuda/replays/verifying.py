"""Plays a replay's moves again from its seed, and compares all that it shows."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from fusefuda.engine import REVEALED, SPECTATOR, AnyGame, Refusal, Seat, Table, Viewer
from fusefuda.engine.dice import commitment as commitment_of
from fusefuda.engine.dice import match_key
from fusefuda.engine.endings import why_it_ended
from fusefuda.engine.packs import pack_hash
from fusefuda.engine.referee import Move, Position, Referee
from fusefuda.library import GameType, LibraryError, builtin_game, entries_of, game_type
from fusefuda.packs.reader import PackError, pack_from_table
from fusefuda.replays.additions import Additions
from fusefuda.replays.building import Perspectives, View, hash_of_pack, plain
from fusefuda.replays.file import Replay, ReplayError, ReplayStep
from fusefuda_protocol import merge_patch

_canonical = msgspec.json.Encoder(order="sorted").encode


class _Departure(Exception):
    """A step does not follow from the ones before it."""


def verify_replay(
    replay: Replay,
    *,
    commitment: str | None = None,
    entropy: Sequence[tuple[Seat | None, str]] = (),
    rules: GameType | None = None,
) -> Iterator[str]:
    """Yield a sentence for each thing confirmed, and raise ReplayError at the first that is not.

    `commitment` and `entropy` are what a player remembers. `rules` stands in for the installed game.
    """
    yield from _check_seed(replay, commitment, entropy)
    try:
        rules = rules or game_type(replay.game)
        builtin = builtin_game(rules)
    except LibraryError as error:
        raise ReplayError(f"No move, roll or reveal could be checked. {error}") from None
    replay = _with_pack_in_order(replay, builtin)
    revisions = {0: replay.revision} | {
        n: s.revision for n, s in enumerate(replay.steps) if s.revision is not None
    }
    foreign = next(((n, revision) for n, revision in revisions.items() if revision != rules.revision), None)
    number = 0
    try:
        game, table = _game_and_table(replay, rules)
        for _ in _follow(game, table, replay):
            number += 1
    except Exception as error:
        cause = str(error) if isinstance(error, _Departure) else f"the rules stop with {error!r:.200}"
        if foreign is None or number < foreign[0]:
            raise ReplayError(f"Step {number}{_named(replay, number)} does not hold: {cause}.") from None
        checked = f"Steps 0 to {number - 1} follow from the seed. " if number else ""
        raise ReplayError(
            f"From step {foreign[0]} the match was played under revision {foreign[1]} of the rules, "
            f"and this Fusefuda has revision {rules.revision}. {checked}"
            f"The moves, rolls and reveals from step {number} on could not be checked. "
            f"A Fusefuda with revision {foreign[1]} may be able to check them."
        ) from None
    yield from _check_completeness(replay)
    if foreign:
        yield f"It was played under revision {foreign[1]} of the rules, and checked under {rules.revision}."
    shipped = pack_hash(game.pack) == pack_hash(builtin.pack)
    yield f"The pack is {'the' if shipped else 'NOT the'} one that ships with the game."
    if replay.texts != entries_of(game):
        yield "The file's wording differs from this Fusefuda's. Wording is not checked."


def game_and_table(replay: Replay, rules: GameType) -> tuple[AnyGame, Table[Any]]:
    """The game with the replay's pack, and who sat down to it. Raises ReplayError."""
    try:
        return _game_and_table(_with_pack_in_order(replay, builtin_game(rules)), rules)
    except (_Departure, LibraryError) as error:
        raise ReplayError(f"Step 0 (the set-up) does not hold: {error}.") from None


def _with_pack_in_order(replay: Replay, builtin: AnyGame) -> Replay:
    """A JSON tool may have put the keys in another order, and the order of cards decides shuffles."""
    if hash_of_pack(replay) == _named_pack(replay):
        return replay
    reordered = replace(replay, pack=_in_order_of(plain(builtin.pack), replay.pack))
    return reordered if hash_of_pack(reordered) == _named_pack(replay) else replay


def _check_seed(
    replay: Replay, commitment: str | None, entropy: Sequence[tuple[Seat | None, str]]
) -> Iterator[str]:
    if commitment_of(bytes.fromhex(replay.seed)) != replay.commitment:
        raise ReplayError("Step 0 (the set-up) does not hold: the seed does not match the commitment.")
    yield f"The seed matches the commitment {replay.commitment}."
    if commitment is not None:
        if commitment != replay.commitment:
            raise ReplayError(
                "That is not the commitment that you remember: this is another match, or another seed."
            )
        yield "That is the commitment that you remember."
    for seat, text in entropy:
        owners = [owner for owner, given in replay.entropy.items() if given == text and seat in (None, owner)]
        if not owners:
            raise ReplayError(
                f"The entropy {text!r} was not mixed into the dice{f' for {seat}' if seat else ''}."
            )
        yield f"The dice depend on your entropy, as {owners[0]}."


def _check_completeness(replay: Replay) -> Iterator[str]:
    shown = len(replay.steps) - 1
    moves = shown + sum(len(step.earlier) for step in replay.steps)
    if replay.abridged and replay.abridged.missing:
        raise ReplayError(
            f"The set-up and the first {moves - 1:,} moves follow from the seed. The next "
            f"{replay.abridged.missing:,} were too large for a replay, so the end could not be checked."
        )
    yield f"The set-up and all {moves:,} moves follow from the seed: every roll, shuffle and reveal."
    if replay.abridged:
        yield f"The file is abridged: it has every move, but the views and events of only {shown:,} of them."


def _in_order_of(model: Any, value: Any) -> Any:
    """`value`, with the keys of each table as `model` has them, and any others after those."""
    if isinstance(model, dict) and isinstance(value, dict):
        return {key: _in_order_of(model.get(key), value[key]) for key in model | value if key in value}
    if isinstance(model, list) and isinstance(value, list) and len(model) == len(value):
        return list(map(_in_order_of, model, value))
    return value


def _named_pack(replay: Replay) -> object:
    rooms = (each.patch.get("room") for each in replay.steps[0].patches)
    return next((room.get("pack") for room in rooms if isinstance(room, dict)), None)


def _game_and_table(replay: Replay, rules: GameType) -> tuple[AnyGame, Table[Any]]:
    if hash_of_pack(replay) != _named_pack(replay):
        raise _Departure("the pack is not the room's. If a tool has rewritten the file, check the original")
    try:
        game = rules(pack_from_table(replay.pack, {rules.id: rules.pack_type}))
    except PackError as error:
        raise _Departure(f"the pack has a mistake at {error!s:.300}") from None
    try:
        options = msgspec.convert(replay.options, rules.options_type)
        game.check_options(options)
    except ValueError as error:
        raise _Departure(f"the options are not valid: {error}") from None
    seats = tuple(f"p{number}" for number in range(1, len(replay.seats) + 1))
    if options.players != len(seats) or replay.seats != seats or not replay.entropy.keys() <= set(seats):
        raise _Departure("the seats do not fit the options and the entropy")
    if replay.perspectives != (*seats, SPECTATOR, REVEALED):
        raise _Departure("the perspectives do not fit the seats")
    return game, Table(seats, options, replay.unlocks)


def _follow(game: AnyGame, table: Table[Any], replay: Replay) -> Iterator[None]:
    """Yields once for each step that holds."""
    referee = Referee(game, match_key(bytes.fromhex(replay.seed), replay.entropy))
    perspectives = Perspectives(game, replay)
    shown: dict[Viewer, View] = {viewer: {} for viewer in replay.perspectives}
    listed = replay.abridged.moves if replay.abridged else []
    position, revision = referee.start(table), replay.revision
    for number, step in enumerate(replay.steps):
        if (step.move is None) != (number == 0):
            raise _Departure("every step but the set-up has a move")
        if step.earlier and (number == 0 or max(step.earlier) >= len(listed)):
            raise _Departure("it names earlier moves that the file does not have")
        for place in step.earlier:
            position = _played(referee, position, listed[place])
        last = number == len(replay.steps) - 1
        if last and replay.abridged and replay.abridged.missing:
            return
        if step.move is not None:
            position = _played(referee, position, step.move)
        revision = step.revision or revision
        added = Additions(game, since=revision)
        heard = perspectives.heard(position.events)
        _compare("events", added.out_of_events(step.events), added.out_of_events(heard))
        _show(step, shown)
        for viewer, view in perspectives.views(position.match.state, last=last).items():
            _compare(f"{viewer}'s view", added.out_of_view(shown[viewer]), added.out_of_view(view))
        if last:
            _check_outcome(game, replay, position)
        yield


def _played(referee: Referee, position: Position, move: Move) -> Position:
    if move.seat not in position.match.seats:
        raise _Departure("there is no such seat")
    try:
        return referee.play(position, move)
    except Refusal as refusal:
        raise _Departure(f"the rules refuse the move ({refusal.message.rstrip('.')})") from None


def _show(step: ReplayStep, shown: dict[Viewer, View]) -> None:
    waiting = set(shown)
    for seen in step.patches:
        for viewer in list(shown) if seen.to is None else seen.to:
            if viewer not in waiting:
                raise _Departure(f"a patch is for {viewer!r:.40}, who is no perspective or already has one")
            waiting.remove(viewer)
            shown[viewer] = merge_patch.apply(shown[viewer], seen.patch)


def _check_outcome(game: AnyGame, replay: Replay, position: Position) -> None:
    if position.outcome is None:
        raise _Departure("the file ends here, but the match does not")
    outcome = position.outcome
    if replay.outcome.scores is None and replay.revision < game.revision:
        # A later revision may have begun to keep score, or to rank.
        outcome = replace(outcome, scores=None, ranks=replay.outcome.ranks and outcome.ranks)
    _compare("outcome", replay.outcome, outcome)
    if replay.ending and replay.revision == game.revision:
        # Whether a seat gave up, stayed away or ran out of time does not follow from the moves.
        left = (line for line in replay.ending if line.get("kind") == "seat_resigned" and "variant" in line)
        forfeits = {str(line.get("seat")): line["variant"] for line in left}
        _compare("ending", replay.ending, why_it_ended(game, position.match, position.outcome, forfeits))


def _compare(what: str, recorded: Any, true: Any) -> None:
    if _canonical(recorded) == _canonical(true):
        return
    recorded, true = plain(recorded), plain(true)
    while type(recorded) is type(true) and isinstance(true, dict | list):
        ours, theirs = (
            each if isinstance(each, dict) else dict(enumerate(each)) for each in (recorded, true)
        )
        differing = (key for key in ours | theirs if _canonical(ours.get(key)) != _canonical(theirs.get(key)))
        if (key := next(differing, None)) is None:
            break
        what, recorded, true = f"{what}.{key!s:.40}", ours.get(key), theirs.get(key)
    raise _Departure(
        f"for {what} the file has {_quoted(recorded)}, but the seed and the moves give {_quoted(true)}"
    )


def _quoted(value: Any) -> str:
    return "nothing" if value is None else f"{_canonical(value).decode():.200}"


def _named(replay: Replay, number: int) -> str:
    move = replay.steps[number].move
    if move is None:
        return "" if number else " (the set-up)"
    facts = plain(move)
    return f" ({move.seat:.20}: {facts.get('action', {}).get('kind', facts['move'])!s:.40})"
