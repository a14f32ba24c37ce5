"""What an effect can be aimed at, and whom it then hits."""

from fusefuda.engine import Choice, Scalar
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.board import Board, Survey
from fusefuda.games.dungeon_desu.content.parts import Effect
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.rules.altar import has_room_for_monster, summoning_area
from fusefuda.games.dungeon_desu.rules.attacks import reach
from fusefuda.games.dungeon_desu.squares import BIT, Area, one_step, squares_in, within
from fusefuda.games.dungeon_desu.state import PARTY, State
from fusefuda.games.dungeon_desu.wire import Square, Unit, UnitId


def aimed_choice(
    book: Rulebook, state: State, survey: Survey, name: UnitId, effect: Effect, do: dict[str, Scalar]
) -> Choice | None:
    """The choice to use an effect, or None where it would do nothing."""
    user, aim = state.units[name], effect.aim
    if effect.effect == "spawn" and not has_room_for_monster(book, state):
        return None
    if effect.effect == "steal" and not state.party.gold:
        return None
    if aim in ("square", "portal", "block"):
        squares = squares_in(_places(book, survey, user, effect))
        return Choice(do, {"at": squares}) if squares else None
    if aim == "sheet":
        sheets = _sheets(book, survey, user)
        return Choice(do, {"sheet": sheets}) if sheets else None
    targets = _candidates(state, survey, name, effect)
    if not targets:
        return None
    if aim in ("reach", "foe", "ally"):
        return Choice(do, {"target": targets})
    return Choice(do, about=wire.About(hits=targets))


def units_hit(state: State, name: UnitId, effect: Effect, aim: wire.Aimed) -> list[UnitId]:
    if aim.target:
        return [aim.target]
    survey = Survey(state)
    if aim.sheet:
        return survey.units_in(survey.board.sheets[aim.sheet - 1] & survey.foes_of(state.units[name].side))
    return [] if aim.at else _candidates(state, survey, name, effect)


def in_range(survey: Survey, origin: Square, effect: Effect) -> Area:
    return within(origin, effect.range) & survey.board.floor if effect.range else survey.board.floor


def _candidates(state: State, survey: Survey, name: UnitId, effect: Effect) -> list[UnitId]:
    user = state.units[name]
    match effect.aim:
        case "self":
            area = BIT[user.at]
        case "reach":
            area = reach(survey, user) & survey.foes_of(user.side)
        case "foe" | "foes":
            area = in_range(survey, user.at, effect) & survey.foes_of(user.side)
        case "ally" | "allies":
            area = in_range(survey, user.at, effect) & survey.sides[user.side]
        case _:
            spared = BIT[user.at] if state.friendly_fire else survey.sides[user.side]
            area = in_range(survey, user.at, effect) & ~spared
    names = survey.units_in(area)
    if names and effect.effect != "harm":
        names = [each for each in names if _is_changed(survey, effect, state.units[each])]
    return names + [each for each in PARTY if not state.units[each].hp] if effect.revives else names


def _is_changed(survey: Survey, effect: Effect, unit: Unit) -> bool:
    match effect.effect:
        case "heal":
            if unit.hp < unit.max_hp and (effect.amount or effect.full):
                return True
            return any(status in unit.statuses for status in effect.cures)
        case "recall":
            return BIT[unit.at] != survey.board.entrance or any(
                each in unit.statuses for each in effect.cures
            )
        case "status":
            return effect.status not in unit.statuses
        case "haste":
            return not unit.acted
    return True


def _places(book: Rulebook, survey: Survey, user: Unit, effect: Effect) -> Area:
    if effect.aim == "portal":
        return summoning_area(book, survey)
    if effect.aim == "block":
        return one_step(BIT[user.at], "orthogonal", survey.board.blocks)
    return in_range(survey, user.at, effect) & survey.vacant()


def _sheets(book: Rulebook, survey: Survey, user: Unit) -> list[int]:
    """The sheets in range where a foe stands."""
    foes = survey.foes_of(user.side) & sheets_in_range(book, survey.board, BIT[user.at])
    return [number for number, sheet in enumerate(survey.board.sheets, 1) if sheet & foes]


def sheets_in_range(book: Rulebook, board: Board, area: Area) -> Area:
    """By the house rule, only the sheets under `area` and those that touch them."""
    if not book.house.limit_spark:
        return board.floor
    own = sum(sheet for sheet in board.sheets if sheet & area)
    near = own | one_step(own, "orthogonal", board.floor)
    return sum(sheet for sheet in board.sheets if sheet & near)
