"""What a person is told before a choice, while waiting, and at the end."""

import pytest

from fusefuda.engine import SPECTATOR, replace
from fusefuda.games.dungeon_desu.board import board_of
from fusefuda.games.dungeon_desu.squares import squares_in
from fusefuda.library import texts_of
from tests.games.dungeon_desu.hall import building
from tests.games.dungeon_desu.table import (
    GAME,
    HEROES,
    MASTER,
    TEAMMATE,
    Sitting,
    dungeon,
    passive,
    texts_for,
    with_levers,
)

SAY = texts_for("en").say


def threatened(table, foe):
    floor = squares_in(board_of(table.state.dungeon).floor)
    zone = int(table.told().about["threats"].get(foe, "0"), 16)
    return {at for place, at in enumerate(floor) if zone >> place & 1}


def ending(table):
    return " ".join(SAY(f"outcome.{line['kind']}", line) for line in GAME.explain_outcome(table.state))


# Results


def test_a_roll_gives_a_range():
    table = dungeon("H x", x="black_dragon")
    table.wear("hero", "demon_sword")
    result = table.results("attack:hero")["black_dragon#1"]
    dragon, blow = GAME.pack.units["black_dragon"], GAME.pack.units["hero"].atk + passive("demon_sword").atk
    assert result["hp"] == {"black_dragon#1": (-dragon.hp, -blow)}
    assert (result["may_fall"], result["gold"]) == (["black_dragon#1"], (0, dragon.cost))


def test_an_attack_counts_what_strikes_back():
    table = dungeon("H x", x="skeleton_knight")
    assert table.results("attack:hero")["skeleton_knight#1"]["hp"] == {
        "hero": (-15, -15),
        "skeleton_knight#1": (-25, -25),
    }


def test_when_only_one_target_ends_the_match_its_result_says_so():
    table = dungeon("s H D")
    table.set("master", hp=5)
    attack = table.told().choices["attack:hero"]
    assert attack.ends is None
    assert {target: each.get("ends") for target, each in attack.about["results"].items()} == {
        "slime#1": None,
        "master": "win",
    }


def test_a_bomb_that_would_kill_the_master_is_marked_as_a_loss():
    table = dungeon("H ^ D", hand=["bomb", "bear_trap"])
    table.set("master", hp=5)
    table.move("hero", "b1")
    assert table.told().choices["spring:bomb"].ends == "loss"
    assert table.results("spring:bear_trap") == {"*": {"futile": True}}


@pytest.mark.parametrize(("row", "sure"), [("H *", True), ("H * . . . ^", False)])
def test_the_last_core_is_a_sure_win_only_when_no_other_chip_is_left(row, sure):
    result = dungeon(row, cores_destroyed=3).results("move:hero")["b1"]
    assert (result.get("ends"), result.get("may_win")) == (("win", None) if sure else (None, True))


def test_a_last_step_that_lets_the_time_run_out_is_marked():
    table = dungeon("H")
    table.kill("warrior", "mage", "priest")
    table.state = replace(table.state, turn=table.state.turn_limit, earned=4)
    results = table.results("move:hero")
    assert results["d1"] == {"ends": "loss"} and "b1" not in results
    table.move("hero", "d1")
    assert table.outcome.reason == "time_up"


def test_a_foe_threatens_what_it_can_reach_with_a_six_and_nothing_while_paralysed():
    table = dungeon("s", ". . . . . . . . . . . H")
    assert {"h1", "g2", "a8"} <= threatened(table, "slime#1")
    assert not {"i1", "h2", "b8"} & threatened(table, "slime#1")
    table.afflict("slime#1", "held")
    assert threatened(table, "slime#1") == {"b1", "a2"}
    table.afflict("slime#1", "paralysed")
    assert threatened(table, "slime#1") == set()


# Warnings


def warnings(table):
    asked = {name: choice.about for name, choice in table.told().choices.items() if "warning" in choice.about}
    return {name: SAY(f"warning.{about['warning']}", about) for name, about in asked.items()}


def test_an_edited_dungeon_is_not_dealt_again_or_cleared_without_a_question():
    table = Sitting(master=MASTER)
    assert warnings(table) == {}
    table.do("remove", at=min(table.picks("remove")))
    assert set(warnings(table)) == {"new_dungeon", "clear"}
    table.do("new_dungeon")
    assert warnings(table) == {}
    assert set(warnings(building())) == {"new_dungeon", "clear"}


def test_leaving_steps_or_heroes_behind_is_asked_first():
    table = dungeon("H . . .", "W s")
    table.kill("mage", "priest")
    assert warnings(table) == {"end_turn": "Not moved yet in this turn: Hero, Warrior."}
    table.move("hero", "b1")
    lost = "Hero will lose the steps that are left (2)."
    assert warnings(table) == dict.fromkeys(
        ("move:warrior", "attack:warrior", "skill:warrior:sweep"), lost
    ) | {"end_turn": "Not moved yet in this turn: Warrior."}
    table.move("warrior", "a3")
    assert table["hero"].steps == 0
    assert warnings(table)["end_turn"] == "Warrior will lose the steps that are left (2)."


def test_the_master_is_asked_before_he_stays_in_reach_only_if_he_could_leave_it():
    table = dungeon("W", turn="master")
    table.kill("hero", "mage", "priest")
    for at, steps, asked in (("h1", 3, True), ("c1", 1, False), ("l1", 3, False)):
        table.set("master", at=at, steps=steps)
        assert ("could be hit" in warnings(table).get("end_turn", "")) == asked, at


# The log


def test_the_log_says_that_poison_did_the_damage():
    table = dungeon("H", turn="master")
    table.afflict("hero", "poisoned")
    table.end_turn()
    assert "Hero takes 10 damage from poison (190 HP left)." in table.log()


def test_what_the_party_does_is_told_as_the_partys_in_japanese_too():
    lines = [text for key, text in texts_of(GAME).items() if key.startswith("event.")]
    ours = [text.ja for text in lines if text.en.startswith("The party ")]
    assert ours
    assert [line for line in ours if not line.startswith("パーティは")] == []


# Reasons


def test_swap_is_on_exactly_where_laying_a_chip_promised_it_and_else_says_why():
    start = dungeon("H", turn="master", supply={"trap_chips": 2})
    assert start.told().about["off"]["swap_chips"] == "lay_first"
    lay, state = start.told().choices["lay_chip"], start.state
    assert lay.about["swap"] and "c1" in lay.about["no_swap"]
    for at in lay.pick["at"]:
        start.state = state
        start.do("lay_chip", at=at)
        assert start.told().about["off"].get("swap_chips") == (
            "chip_near_hero" if at in lay.about["no_swap"] else None
        )
    start.state = state
    start.do("lay_chip", at="f1")
    start.do("swap_chips", first="f1", second="h8")
    assert start.told().about["off"]["swap_chips"] == "swapped"
    assert start.told().choices["lay_chip"].about["swap"] is False


@pytest.mark.parametrize(
    ("row", "setting", "name", "why"),
    [
        ("O", {"turn": "altar"}, "summon", "no_mana"),
        ("O H", {"turn": "altar", "mana": 9}, "summon", "no_portal"),
        ("O s s s s s s s s", {"turn": "altar", "mana": 9}, "summon", "monster_cap"),
        ("O", {"turn": "master", "mana": 9}, "summon", "altar_closed"),
        ("O", {"turn": "altar"}, "unit:master", "altar_first"),
        ("O", {"turn": "master"}, "place_block", "no_blocks"),
        ("O", {"turn": "master", "supply": {"returned_chips": 1, "reshuffle_turn": 3}},
         "reshuffle", "reshuffle_wait"),
        ("O", {"turn": "master", "hand": ["toll_notice"]}, "use:toll_notice", "empty_purse"),
        ("H", {}, "buy", "no_gold"),
        ("H", {}, "skill:hero:brave_slash", "no_target"),
        ("H", {}, "skill:priest:mend", "no_need"),
    ],
)  # fmt: skip
def test_a_choice_that_is_off_has_its_reason(row, setting, name, why):
    assert dungeon(row, **setting).told().about["off"][name] == why


@pytest.mark.parametrize("job", [{"kind": "queen", "statuses": {"drunk": 0}}, {"kind": "battle_priest"}])
def test_the_liquor_is_not_offered_when_it_would_do_nothing_unless_the_pack_is_older(job):
    for game, offered in ((GAME, False), (with_levers(bar_futile_items=False), True)):
        table = dungeon("P", game=game)
        table.give(gold=20, materials=["sticky_fluid", "fine_oil"])
        table.set("priest", **job)
        assert ("liquor_bottle" in table.picks("buy"), "liquor_bottle" in table.picks("craft")) == (
            offered,
        ) * 2
        assert table.told().about["off"].get("buy:liquor_bottle") == (None if offered else "no_user")


# The log


def test_a_hero_goes_by_the_job_that_she_had_at_that_moment():
    table = dungeon("P s")
    table.give("sober_up", gold=20)
    table.do("buy", card="liquor_bottle")
    assert table.log()[-2:] == ["Priest is drunk.", "Priest becomes Queen!"]
    attack = table.told().choices["attack:priest"]
    assert SAY("choice.attack", attack.do | attack.about) == "Queen: attack"
    table.do("use", card="sober_up", target="priest")
    assert table.log() == [
        f"{GAME.pack.cards['sober_up'].name.en} is used on Queen by the Heroes.",
        "Queen is no longer drunk.",
        "Queen becomes Priest!",
    ]


def test_a_blind_draw_names_its_price_and_its_card():
    table = dungeon("H")
    table.give(gold=5)
    table.do("draw_skill")
    (card,) = table.party.cards
    assert table.log() == ["The party pays 5 gold.", f"The party draws {GAME.pack.cards[card].name.en}."]


def test_a_leap_tells_what_it_earned():
    table = dungeon("H")
    table.wear("hero", "blink")
    table.skill("hero", "blink", at="c1")
    assert "The leap counts as a move (+1 gold)." in table.log() and table.party.gold == 1


def test_exactly_the_lines_that_the_heroes_miss_are_marked_secret():
    table = dungeon("H", turn="master", mana=9, supply={"trap_chips": 1})
    for kind, fields in [
        ("buy", {"card": "bomb"}),
        ("lay_chip", {"at": "f1"}),
        ("swap_chips", {"first": "f1", "second": "h8"}),
    ]:
        table.do(kind, **fields)
        assert table.heard(MASTER)
        assert [event for event in table.heard(MASTER) if not event.get("secret")] == table.heard(HEROES)


# Waits and endings


def test_a_waiting_player_is_told_for_whom_and_for_what():
    def wait(viewer):
        facts = GAME.explain_wait(table.state, viewer)
        return SAY(f"waiting.{facts['kind']}", facts)

    table = dungeon("H ^", players=3)
    table.do("end_turn", by=TEAMMATE)
    assert wait(TEAMMATE) == "Waiting for p2 to play the heroes' turn."
    table.move("hero", "b1")
    assert wait(HEROES) == wait(SPECTATOR) == "Hero is on a trap at b1. Waiting for p1 to spring it or not."


def test_the_ending_names_who_struck_the_last_blow_by_her_job():
    table = dungeon("P D", cores_destroyed=1)
    table.afflict("priest", "drunk")
    table.set("master", hp=1)
    table.attack("priest", "master")
    assert (
        ending(table) == "Queen struck the master down in turn 1, so the heroes win. Cores destroyed: 1 of 4."
    )


def test_the_ending_names_who_broke_the_last_core():
    table = dungeon("M *", cores_destroyed=3)
    table.move("mage", "b1")
    assert ending(table) == "Mage broke the last of the four cores in turn 1, so the heroes win."


@pytest.mark.parametrize(("monster", "hp"), [("skeleton_knight", 50), ("doragon", 1)])
def test_a_hero_who_falls_to_her_own_attack_was_felled_by_its_target(monster, hp):
    table = dungeon("H x", x=monster)
    table.kill("warrior", "mage", "priest")
    table.set("hero", hp=1)
    table.set(f"{monster}#1", hp=hp)
    table.attack("hero", f"{monster}#1")
    assert ending(table).startswith(
        f"{GAME.pack.units[monster].name.en} 1 felled Hero, the last of the party"
    )


@pytest.mark.parametrize(("seat", "words"), [(MASTER, "no master left"), (HEROES, "Nobody is left to lead")])
def test_a_resignation_names_the_side_that_left(seat, words):
    table = dungeon("H")
    table.resign(seat)
    assert words in ending(table)
