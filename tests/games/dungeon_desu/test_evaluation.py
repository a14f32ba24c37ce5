"""What the hard bot counts when it weighs a state."""

from fusefuda.engine import replace
from fusefuda.games.dungeon_desu.bot.evaluation import drunken_harm
from fusefuda.games.dungeon_desu.state import NOWHERE
from tests.games.dungeon_desu.table import dungeon


def harm_with_a_drunk_warrior(picture, **changes):
    table = dungeon(picture)
    warrior = replace(table.state.units["warrior"], statuses={"drunk": 9}, **changes)
    return drunken_harm(table.game.book, replace(table.state, units=table.state.units | {"warrior": warrior}))


def test_a_drunk_endangers_only_the_allies_beside_him_and_only_while_he_lives():
    assert harm_with_a_drunk_warrior("W H .") > 0
    assert harm_with_a_drunk_warrior("W . H") == 0
    assert harm_with_a_drunk_warrior("W H .", hp=0, at=NOWHERE) == 0
