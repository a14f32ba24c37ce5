"""The plan search: its habits in real matches, and its race with loaded coins in place of matches."""

from functools import partial
from random import Random

import pytest

from fusefuda.bots import sight_of
from fusefuda.engine import Dice, Table, replace
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions
from fusefuda.games.dungeon_desu.tools import balance, plan_search
from fusefuda.games.dungeon_desu.tools.branches import ends_of
from fusefuda.games.dungeon_desu.tools.habits import Habit, habits_of, keep, without_traps
from fusefuda.games.dungeon_desu.tools.plan_search import confirm, search
from fusefuda.games.dungeon_desu.tools.study import Study
from fusefuda.library import builtin_game

GAME = builtin_game(DungeonDesu)
HABITS = habits_of(GAME.book, "master")
BOMBS, PITS = Habit("always", "buy", "bomb"), Habit("always", "buy", "pitfall")


def seen(side, habits, group, game=GAME):
    (result,) = Study(game, 1).seat(side, partial(keep, tuple(habits)))
    return {part for part, count in result.tally.items() if count and part.startswith(group)}


def coins(odds, seeds=None):
    def trial(plans, seed, matches):
        if seeds is not None:
            seeds.append(seed)
        for plan in plans:
            dice = Random(f"{seed} {plan}")
            yield [dice.random() < odds.get(plan, 0.5) for _ in range(matches)]

    return trial


def test_a_master_without_traps_springs_none():
    assert seen("master", [], "trap.")
    assert not seen("master", without_traps(GAME.book), "trap.")


def test_a_master_who_summons_only_kobolds_has_no_others_but_those_that_come_by_themselves():
    monsters = seen("master", [Habit("only", "summon", "kobold")], "monster.")
    assert monsters - {"monster.slime", "monster.black_dragon", "monster.goblin"} == {"monster.kobold"}


def test_heroes_who_always_buy_liquor_have_a_queen():
    # A habit does not save up, so the party starts with the price, and as much again for a toll.
    rules = replace(GAME.pack.rules, starting_gold=2 * GAME.pack.cards["liquor_bottle"].price)
    rich = DungeonDesu(replace(GAME.pack, rules=rules))
    assert "job.queen" in seen("heroes", [Habit("always", "buy", "liquor_bottle")], "job.", rich)


def test_the_search_finds_a_habit_that_wins_seven_in_ten_on_most_seeds():
    trial = coins({(BOMBS,): 0.7})
    assert sum((BOMBS,) in search(HABITS, trial, str(seed), 16, 3) for seed in range(20)) >= 17


def test_the_search_finds_a_pair_that_is_better_than_its_halves():
    trial = coins({(BOMBS,): 0.65, (PITS,): 0.6, (BOMBS, PITS): 0.8})
    assert sum((BOMBS, PITS) in search(HABITS, trial, str(seed), 16, 3) for seed in range(20)) >= 15


def test_fresh_matches_tell_a_lucky_plan_from_a_good_one():
    seeds = []
    trial = coins({(BOMBS,): 0.7}, seeds)
    finds = search(HABITS, trial, "1", 16, 3)
    rows = list(confirm("master", finds, trial, "1", 4000))
    assert [row.name for row in rows if row.missed] == ["master: always buy bomb"]
    assert len(set(seeds)) == len(seeds)


@pytest.mark.parametrize(
    ("tool", "flags", "cause"),
    [
        (balance, ["--pack", "nowhere"], "neither a file nor one of: classic"),
        (balance, ["--matches", "0"], "not a whole number of 1 or more"),
        (plan_search, ["--plan", "never buy"], "--plan needs --side"),
        (plan_search, ["--side", "master", "--plan", "always win"], "no habit 'always win'"),
    ],
)
def test_a_bad_flag_is_named(tool, flags, cause, capsys):
    with pytest.raises(SystemExit):
        tool.main(flags)
    assert cause in capsys.readouterr().err


def test_a_branch_ends_as_the_same_match_does_when_the_plan_is_kept_from_the_start():
    plans = [(), (BOMBS,), (Habit("never", "summon"),), (Habit("only", "summon", "dragon"),)]
    whole = []
    for plan in plans:
        dice = Dice(b"key")
        state = GAME.setup(Table(("p1", "p2"), DungeonOptions(master="p1")), dice).state
        while not state.ending:
            ((seat, prompt),) = GAME.prompts(state).items()
            action = keep(plan if seat == "p1" else (), GAME, sight_of(GAME, state, seat, prompt, []), dice)
            state = GAME.apply(state, seat, action, dice).state
        whole.append(state)
    assert list(ends_of(GAME, "master", plans, b"key")) == whole
    assert whole[0] != whole[2]
