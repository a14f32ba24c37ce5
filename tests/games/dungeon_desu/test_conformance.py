"""The harness that every game must pass."""

from functools import partial

import pytest

from fusefuda.conformance import check_mode
from tests.games.dungeon_desu.rich_match import RICH_OPTIONS, eagerly, enrich
from tests.games.dungeon_desu.table import CLASSIC, GAME


@pytest.mark.parametrize("mode", CLASSIC.modes)
def test_twenty_random_matches_conform(mode):
    assert check_mode(CLASSIC, mode, matches=20, seed=0, every=80).reasons.total() == 20


def test_rich_matches_conform_and_reach_every_monster_trap_recipe_and_job():
    coverage = check_mode(
        GAME,
        RICH_OPTIONS,
        matches=20,
        seed=0,
        every=80,
        start=partial(enrich, GAME),
        policy=partial(eagerly, GAME),
    )
    parts = [f"monster.{kind}" for kind in GAME.book.costs] + [f"job.{kind}" for kind in GAME.book.jobs]
    parts += [f"trap.{name}" for name, card in GAME.pack.cards.items() if card.type == "trap"]
    parts += [f"recipe.{name}" for name in GAME.pack.recipes]
    assert [part for part in parts if not coverage.tallies[part]] == []
    promised = {
        "gold": ("move", "attack", "skill", "buy", "buy_material", "draw_skill", "use", "take_gold"),
        "mana": ("move", "pray", "summon", "buy"),
        "hp": ("attack", "skill", "use", "spring", "end_turn", "unequip"),
        "loss": ("end_turn",),
    }
    kinds = [f"{kind}: {gauge}" for gauge, kinds in promised.items() for kind in kinds]
    assert [kind for kind in kinds if not coverage.promises[kind]] == []
