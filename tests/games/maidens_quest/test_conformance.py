from functools import partial

import pytest
from msgspec.structs import replace

from fusefuda.bots import sight_of
from fusefuda.conformance import check_mode
from tests.games.maidens_quest.table import AS_WRITTEN, CLASSIC, new_match

IN_EVERY_MODE = {"obstacle", "fan", "foresight", "upgrade", "polish", "downgrade"}


def half_sensible(state, seat, prompt, dice, game=CLASSIC):
    """Random play seldom lives to see the top floor."""
    if dice.below(3):
        return game.advise(sight_of(game, state, seat, prompt, []), dice)
    return prompt.random_action(dice)


@pytest.mark.parametrize("mode", CLASSIC.modes)
def test_random_play_conforms(mode):
    coverage = check_mode(CLASSIC, mode, matches=20)
    assert coverage.scrambled["quests"] > 0
    assert coverage.promises["finish: loss"] > 0


@pytest.mark.parametrize("mode", CLASSIC.modes)
def test_play_that_reaches_the_top_floor_conforms(mode):
    coverage = check_mode(CLASSIC, mode, matches=6, seed=1, policy=half_sensible)
    assert set(coverage.prompts) >= IN_EVERY_MODE
    assert (coverage.choices["help"] > 0) == (mode == "coop")
    priced = {
        f"{kind}: {gauge}" for kind in ("finish", "flee", "upgrade") for gauge in ("downgrades", "damage")
    }
    assert set(coverage.promises) >= {*priced, "finish: hearts", "upgrade: hearts"}


def test_play_without_the_house_rules_conforms():
    coverage = check_mode(
        AS_WRITTEN, "race", matches=2, seed=2, policy=partial(half_sensible, game=AS_WRITTEN)
    )
    assert coverage.promises["finish: damage"] > 0
    assert not coverage.choices["skip"]


@pytest.mark.parametrize("fault", ["lost", "doubled", "lost from the list too"])
def test_the_audit_notices_a_card(fault):
    state = new_match(CLASSIC).state
    quest = state.quests["p1"]
    card, *others = quest.ahead
    faces = {each: face for each, face in quest.faces.items() if each != card or "list" not in fault}
    broken = replace(quest, faces=faces, ahead=(card, card, *others) if fault == "doubled" else tuple(others))
    CLASSIC.audit(state)
    with pytest.raises(AssertionError):
        CLASSIC.audit(replace(state, quests={"p1": broken}))
