"""The prompt as a person gets it."""

from typing import Any, Final, Literal

from fusefuda.engine import Choice, Prompt, Seat, replace
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices
from fusefuda.games.dungeon_desu.rules.movement import left_behind, routes, survey_of
from fusefuda.games.dungeon_desu.rules.remodelling import has_spent_swap, swapping_area
from fusefuda.games.dungeon_desu.rules.standing_orders import idle_traps
from fusefuda.games.dungeon_desu.squares import area_of, squares_in
from fusefuda.games.dungeon_desu.state import MASTER, State, shown_names
from fusefuda.games.dungeon_desu.telling.reasons import reasons_off
from fusefuda.games.dungeon_desu.telling.results import ANY, Forecaster, Results, result_of
from fusefuda.games.dungeon_desu.telling.threats import is_exposed, threats_to
from fusefuda.games.dungeon_desu.wire import About, UnitId

_ORDERS: Final = ("move", "attack", "skill")
_TURNS: Final = ("altar", "master_turn", "heroes_turn")


def forecast(book: Rulebook, state: State, seat: Seat, prompt: Prompt) -> Prompt:
    if state.phase == "build" and state.edited:
        warned = {
            name: replace(choice, about=About(warning="edited"))
            for name, choice in prompt.choices.items()
            if name in ("new_dungeon", "clear")
        }
        return replace(prompt, choices=prompt.choices | warned)
    if state.phase not in ("master", "heroes"):
        return prompt
    survey = survey_of(book, state)
    forecaster = Forecaster(book, state, survey, seat)
    halfway = promoted = False
    for hero in state.commanders:
        unit = state.units[hero]
        halfway = halfway or (unit.moved and unit.steps > 0)
        promoted = promoted or unit.kind != hero
    movers: list[Any] = [each.do["unit"] for each in prompt.choices.values() if each.do["kind"] == "move"]
    threats, danger = threats_to(book, state, survey, state.sides[seat]) if movers else ({}, 0)
    refuges: Any = prompt.choices[f"move:{MASTER}"].pick["to"] if MASTER in movers else ()
    exposed = bool(refuges) and is_exposed(danger, state.units[MASTER].at, refuges)
    choices: Choices = {}
    for name, choice in prompt.choices.items():
        kind = choice.do["kind"]
        more = _details(book, state, survey, choice) if kind in ("move", "lay_chip") else {}
        if kind == "end_turn" or (halfway and kind in _ORDERS):
            more |= _warning(book, state, choice, movers, exposed)
        ends = None
        if (results := forecaster.results(choice)) and any(results.values()):
            more["results"], ends = results, _ends(choice, results)
        if promoted and (shown := shown_names(state, {**choice.do, **more})):
            more["shown"] = shown
        choices[name] = Choice(choice.do, choice.pick, {**choice.about, **more}, ends) if more else choice
    about = About()
    if movers:
        about["threats"] = threats
    if prompt.key in _TURNS:
        about["off"] = reasons_off(book, state, survey, seat, choices)
    elif shown := shown_names(state, prompt.about):
        about["shown"] = shown
    return Prompt(prompt.key, choices, {**prompt.about, **about}, prompt.topic)


def _details(book: Rulebook, state: State, survey: Survey, choice: Choice) -> About:
    pick: Any = choice.pick
    if choice.do["kind"] == "move":
        name: Any = choice.do["unit"]
        unit = state.units[name]
        return {"paths": " ".join(map(routes(survey, unit, book.traits(unit)).__getitem__, pick["to"]))}
    far, room = swapping_area(book, survey), area_of(pick["at"])
    if has_spent_swap(book, state) or not far & survey.chips or not far & room:
        return About(swap=False)
    return About(swap=True, no_swap=squares_in(room & ~far))


def _warning(book: Rulebook, state: State, choice: Choice, movers: list[UnitId], exposed: bool) -> About:
    kind, halfway = choice.do["kind"], []
    if kind == "end_turn":
        # The master often stays put on purpose, so he counts only while he could step out of danger.
        unmoved = [name for name in movers if not state.units[name].moved and (name != MASTER or exposed)]
        if unmoved == [MASTER]:
            return About(warning="exposed")
        if unmoved:
            return About(warning="unmoved", units=unmoved)
        if state.standing_orders and state.phase == "master" and (idle := idle_traps(book, state)):
            return About(warning="idle_traps", cards=idle)
        halfway = [name for name in movers if name in state.commanders]
    elif state.phase == "heroes":
        halfway = [name for name in left_behind(state, UnitId(str(choice.do["unit"]))) if name in movers]
    if not halfway:
        return {}
    return About(
        warning="steps_left", units=halfway, steps_left=sum(state.units[each].steps for each in halfway)
    )


def _ends(choice: Choice, results: Results) -> Literal["win", "loss"] | None:
    """Only if every value ends the match in the same way."""
    values = next(iter(choice.pick.values())) if choice.pick else (ANY,)
    ends = result_of(results, values[0]).get("ends")
    return ends if ends and all(result_of(results, each).get("ends") == ends for each in values) else None
