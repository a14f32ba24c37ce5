"""The normal bot with a fan open: which card to replace, which icon to use, how to place a foresight."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Final, TypeVar

from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.bot import odds
from fusefuda.games.maidens_quest.bot.evaluation import Evaluation
from fusefuda.games.maidens_quest.content.cards import Face
from fusefuda.games.maidens_quest.content.icons import Icon, basics_named
from fusefuda.games.maidens_quest.forecast.futures import encounter_of, rehearsal
from fusefuda.games.maidens_quest.forecast.outlook import outlook
from fusefuda.games.maidens_quest.rules import corner_icons, foresight, tally
from fusefuda.games.maidens_quest.rules.deck import is_above, stops_the_deck
from fusefuda.games.maidens_quest.rules.play import Play, QuestReader
from fusefuda.games.maidens_quest.wire import Action

_WORTH_A_CALL: Final = 3
"""A partner's five cards seldom make up more icons than this."""
_WITHIN_REACH: Final = 4
_CLEAR_OF_REST: Final = 3

A = TypeVar("A", bound=Action)

Advice = tuple[Action, dict[str, Any]]
"""An answer, and the rule of thumb that chose it: facts for the text `hint.<kind>`."""


def because(kind: str, action: Action, **facts: Any) -> Advice:
    return action, {"kind": kind, **facts}


def _each(kind: str, actions: Iterable[Action], **facts: Any) -> Iterator[Advice]:
    return (because(kind, action, **facts) for action in actions)


class Offered:
    """The answers on offer, by their type."""

    def __init__(self, answers: Sequence[Action]) -> None:
        self._answers = answers

    def __getitem__(self, kind: type[A]) -> list[A]:
        return [action for action in self._answers if type(action) is kind]


def in_the_fan(reader: QuestReader, evaluation: Evaluation, answers: Sequence[Action]) -> Advice:
    wishes = _in_a_fight if reader.encounter.stance == "fight" else _in_a_quiet_moment
    offered = Offered(answers)
    if wish := next(wishes(reader, evaluation, offered), None):
        return wish
    if corner_icons.must_go_on(reader):
        return because("must_use", _least_harm(reader, evaluation, offered))
    if reader.encounter.stance != "fight":
        return because("move_on", wire.Finish())
    short = tally.short(reader)
    return because("give_up" if short else "met", wire.Finish(), short=short)


def _least_harm(reader: QuestReader, evaluation: Evaluation, offered: Offered) -> Action:
    """For when she would rather finish, but an icon must still be used."""

    def loss(action: wire.Evade) -> tuple[int, int]:
        fights = reader.encounter.stance == "fight"
        short = _short(reader, reader.encounter.card, without=action.card) if fights else 0
        return short, -_bite(reader.counted(action.card))

    uses: list[Action] = [*sorted(offered[wire.Evade], key=loss), *offered[wire.Upgrade], *offered[wire.Draw]]
    gains = [action for action, _ in _free_gains(reader, evaluation, offered)]
    return next(iter([*gains, *uses]), wire.Finish())


def last_resort(reader: QuestReader, answers: Sequence[Action]) -> Action:
    """For when finishing would lose: be rid of the worst bite, or else draw for a shield or for Rest."""
    offered = Offered(answers)
    evades = sorted(offered[wire.Evade], key=lambda each: -_bite(reader.counted(each.card)))
    bites = [action for action in evades if _bite(reader.counted(action.card))]
    return [*bites, *offered[wire.Replace], *offered[wire.Draw], *answers][0]


def _in_a_quiet_moment(reader: QuestReader, evaluation: Evaluation, offered: Offered) -> Iterator[Advice]:
    """Whatever is worth doing, most pressing first."""
    own = reader.face(reader.encounter.card)
    spent = reader.encounter.spent.get(own.card, ())
    idle = [icon for place, icon in own.optional if icon.startswith("upgrade") and place not in spent]
    if not offered[wire.Upgrade] and any(_may_find_a_target(reader, icon) for icon in idle):
        yield from _each("find_target", [*offered[wire.Replace], *offered[wire.Draw]])
    yield from _free_gains(reader, evaluation, offered)
    for action in offered[wire.Evade]:
        if _bite(face := reader.counted(action.card)) and not face.challenge:
            yield because("evade_bite", action)


def _may_find_a_target(reader: QuestReader, upgrade: Icon) -> bool:
    named = basics_named(upgrade)
    faces = map(reader.face, reader.quest.ahead)
    return any(face.up and (not named or set(named) & set(face.basics)) for face in faces)


def _in_a_fight(reader: QuestReader, evaluation: Evaluation, offered: Offered) -> Iterator[Advice]:
    """Whatever is worth doing, most pressing first."""
    aim = min(
        [reader.encounter.card, *(action.card for action in offered[wire.Haste])], key=partial(_rank, reader)
    )
    swaps = [action for action in offered[wire.Haste] if action.card == aim]
    short = _short(reader, aim)
    if odds.is_last_chance(reader) and not _is_a_way_out(reader.counted(aim)):
        yield from _each("seek_way_out", _last_chance(reader, offered))
    if not short:
        yield from _each("swap", swaps)
        if reader.challenge.ending and not _is_bitten(reader):
            return
    else:
        needed = [action.by for action in swaps[:1]]
        yield from _each("replace", _replacements(reader, offered, aim, needed), short=short)
    if short:
        yield from _each("winning_upgrade", _winning_upgrades(reader, offered, aim))
    yield from _free_gains(reader, evaluation, offered)
    if short or (offered[wire.Draw] and len(reader.quest.ahead) > _CLEAR_OF_REST and _is_spoilt(reader)):
        yield from _each("draw" if short else "draw_spare", offered[wire.Draw], short=short)
    # Drawing Rest would throw away a fight that is already won.
    if short or len(reader.quest.ahead) > _CLEAR_OF_REST:
        for action in sorted(offered[wire.Evade], key=lambda each: -_bite(reader.counted(each.card))):
            card = action.card
            spare = card != aim and not any(swap.by == card for swap in swaps)
            if (
                spare
                and (short or _bite(reader.counted(card)))
                and _short(reader, aim, without=card) <= short
            ):
                yield because("evade_bite" if _bite(reader.counted(card)) else "evade_spare", action)
    if tally.short(reader):
        yield from _each("swap", (each for each in offered[wire.Haste] if not _short(reader, each.card)))
        if tally.short(reader) <= _WORTH_A_CALL:
            calls: list[Action] = [*offered[wire.CallForHelp], *offered[wire.Wait]]
            yield from _each("call", calls, short=tally.short(reader))


def short_once_turned(reader: QuestReader, aim: str, card: str, face: str) -> int:
    """What the fan would lack against `aim`, with one card on another face."""
    challenge = reader.counted(aim).challenge
    assert challenge is not None
    turned = reader.cards[card][face] if reader.rules.new_face_at_once else reader.counted(card)
    cards = (reader.encounter.card, *reader.encounter.fan)
    fan = [turned if each == card else reader.counted(each) for each in cards if each != aim]
    return tally.short_of(reader, challenge, fan)


def _winning_upgrades(reader: QuestReader, offered: Offered, aim: str) -> list[wire.Upgrade]:
    def lack(action: wire.Upgrade) -> int:
        return short_once_turned(reader, aim, action.card, reader.face(action.card).up or "")

    return [action for action in offered[wire.Upgrade] if not lack(action)]


def _is_spoilt(reader: QuestReader) -> bool:
    """Whether the need is met now, but will not be once the fan has bitten."""
    if not reader.rules.new_face_at_once or not tally.bites(reader):
        return False
    return not any(encounter_of(each).result == "won" for each in _finishes(reader))


def _finishes(reader: QuestReader) -> Iterator[Play]:
    return filter(None, outlook(rehearsal(reader), wire.Finish()))


def _is_a_way_out(face: Face) -> bool:
    return face.challenge is not None and face.challenge.ending is not None


def _last_chance(reader: QuestReader, offered: Offered) -> Iterator[Action]:
    """On the last pass she wins only by hasting to a captor or EXIT. With one half of that, draw on."""
    hasty = [
        face.card
        for face in reader.fan()
        if "haste" in face.icons and face.card not in reader.encounter.spent
    ]
    if hasty or any(map(_is_a_way_out, reader.fan())):
        yield from (action for action in offered[wire.Replace] if action.card not in hasty[:1])
        yield from offered[wire.Foresee]
        yield from offered[wire.Draw]


def _rank(reader: QuestReader, card: str) -> tuple[bool, int]:
    """Lowest is best: a way out that is within reach, and then whatever lacks least."""
    challenge, short = reader.counted(card).challenge, _short(reader, card)
    assert challenge is not None
    return not (challenge.ending and short <= _WITHIN_REACH), short


def _short(reader: QuestReader, aim: str, without: str | None = None) -> int:
    """What the fan would lack against `aim`, the encounter itself or one that haste could swap in."""
    challenge = reader.counted(aim).challenge
    assert challenge is not None
    cards = (reader.encounter.card, *reader.encounter.fan)
    return tally.short_of(
        reader, challenge, [reader.counted(card) for card in cards if card not in (aim, without)]
    )


def _bite(face: Face) -> int:
    """How much harm the card does by being in the fan."""
    return 2 * face.damage + len(face.downgrades) + 3 * len(face.seals)


def _is_bitten(reader: QuestReader) -> bool:
    return any(map(_bite, reader.fan()))


def _free_gains(reader: QuestReader, evaluation: Evaluation, offered: Offered) -> Iterator[Advice]:
    def gain(action: wire.Upgrade) -> float:
        return evaluation.of_turning(reader.quest, action.card, reader.face(action.card).up or "")

    yield from _each("treasure", offered[wire.OpenTreasure])
    yield from _each("foresee", offered[wire.Foresee])
    # The maiden's green icon has the fewest targets, so it picks first.
    upgrades = sorted(
        offered[wire.Upgrade], key=lambda action: (action.by != reader.quest.maiden, -gain(action))
    )
    yield from _each("upgrade", (action for action in upgrades if gain(action) > 0))


def _replacements(reader: QuestReader, offered: Offered, aim: str, needed: Sequence[str]) -> Iterator[Action]:
    uses: list[wire.IconUse] = [*offered[wire.Draw], *offered[wire.Upgrade], *offered[wire.Evade]]
    in_use = {*needed, *(action.by for action in uses)}
    short = _short(reader, aim)
    losses = [
        (_short(reader, aim, without=action.card) - short, action)
        for action in offered[wire.Replace]
        if action.card not in in_use
    ]
    if sum(loss == 0 for loss, _ in losses) == len(offered[wire.Replace]):
        yield from offered[wire.ReplaceAll]
    # If replacing is the only way left to draw, even a card that gives one needed icon is worth risking.
    bearable = int(not offered[wire.Draw] and not offered[wire.Evade] and tally.short(reader) > 0)
    yield from (action for loss, action in sorted(losses, key=lambda each: each[0]) if loss <= bearable)


def placing(reader: QuestReader, answers: Sequence[Action]) -> Advice:
    """Put useful cards next if this fight can still draw. Otherwise pick the next encounter."""
    encounter, level = reader.encounter, reader.level
    assert encounter.foresight is not None
    faces = [reader.face(card) for card in foresight.unplaced(reader)]
    if _can_still_draw(reader):
        ways = tally.ways_of(reader, reader.challenge)
        useless = [face for face in faces if not odds.gives_to(face, ways) and not is_above(face, level)]
        if useless:
            return because("bury_useless", wire.Bury(useless[0].card))
        why = "lead_useful"
        lead = max(faces, key=lambda face: odds.gives_to(face, ways))
    else:
        stops = [face for face in faces if stops_the_deck(face, level)]
        if encounter.foresight.placed or not stops:
            junk = [face for face in stops if face.challenge]
            if junk:
                return because("bury_obstacle", wire.Bury(junk[0].card))
            return because("keep_order", wire.KeepAll())
        why = "lead_encounter"
        lead = max(stops, key=lambda face: 1 if face.challenge is None else 2 * bool(face.challenge.ending))
    keep = wire.Keep(lead.card)
    return because(why, keep) if keep in answers else because("keep_order", wire.KeepAll())


def _can_still_draw(reader: QuestReader) -> bool:
    return (
        reader.encounter.stance == "fight"
        and not reader.encounter.closed
        and tally.short(reader) > 0
        and any(isinstance(action, wire.Draw | wire.Evade) for action, _ in corner_icons.uses(reader))
    )
