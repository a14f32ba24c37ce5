import pytest

from tests.games.maidens_quest.table import TOP_PASS, tower


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_plus_adds_that_many_cards_once(count):
    player = tower(f"rat plus{count} evade . . . . . .").do("fight", "draw")
    assert len(player.fan) == 5 + count
    assert not any(name.startswith("draw") for name in player.choices)


def test_icons_resolve_in_the_players_order():
    player = tower("rat upgrade plus1 wand . . sword").do("fight", "draw")
    assert player.offered("upgrade") == ["wand", "sword"]


def test_optional_icons_may_be_declined():
    player = tower("rat upgrade treasure sword plus3 evade chest/closed").do("fight", "finish")
    assert (player.faces["sword"], player.faces["chest"], player.results) == ("normal", "closed", ["won"])


@pytest.mark.parametrize("obstacle", ["rat", "moth", "door"])
def test_a_wild_counts_as_any_basic_icon_even_a_key(obstacle):
    assert tower(f"{obstacle} wild . . . .").do("fight").results == ["won"]


def test_a_wild_counts_as_one_icon_only():
    assert tower("wolf wild wand . . .").do("fight").results == ["failed"]


def test_evade_sends_one_fan_card_back_and_adds_the_next():
    player = tower("rat evade wolf plus1 . . sword").do("fight", "evade:wolf")
    assert player.fan == ["evade", "plus1", "blank", "blank2", "sword"]
    assert player.quest["behind"] == ["wolf"]


def test_a_card_that_leaves_the_fan_takes_its_unresolved_icons_with_it():
    assert tower("rat evade wolf . . . sword").do("fight", "evade:wolf").damage_taken == 0
    assert tower("rat evade plus1 . . . sword").do("fight", "evade:plus1").meeting == "lamp"


def test_haste_swaps_the_encounter_and_the_displaced_obstacle_bites():
    player = tower("wolf haste rat sword . . heart").do("fight")
    assert player.about("haste:rat:haste") == {"short": 0, "variant": "met"}
    player.do("haste:rat")
    assert (player.faces["rat"], player.faces["wolf"], player.damage_taken) == ("resolved", "unresolved", 1)


def test_the_obstacle_that_haste_swaps_in_no_longer_bites():
    assert tower("rat haste wolf sword/fine . .").do("fight", "haste:wolf").damage_taken == 0


def test_haste_reaches_the_captor_and_exits_but_no_resolved_obstacle():
    player = tower("wolf haste tyrant trapdoor/exit rat/resolved axe", passes=TOP_PASS).do("fight")
    assert player.offered("haste") == ["tyrant", "trapdoor"]


def test_the_captor_can_be_beaten_by_haste():
    player = tower("door haste tyrant sword/fine . .", passes=TOP_PASS).do("fight", "haste:tyrant")
    assert player.outcome == (("p1",), "captor_defeated")


def test_the_treasure_icon_opens_the_closed_treasure_nearest_the_top():
    player = tower("rat treasure axe . . . key chest/closed chest/closed").do("fight", "treasure")
    assert (player.faces["chest"], player.faces["chest2"]) == ("open", "closed")


def test_the_treasure_icon_tells_which_treasure_opened_and_not_where_it_lies():
    near, far = (
        tower(f"rat treasure evade . . . {rest}") for rest in ("chest/closed key", "key chest/closed")
    )
    near.do("fight", "treasure"), far.do("fight", "treasure")
    assert near.heard("turned") == far.heard("turned")
    assert near.heard("turned")[0]["card"] == "chest"
    assert near.view == far.view


def test_the_treasure_icon_searches_on_behind_rest():
    assert tower("chest/closed rat treasure axe . . .").do("fight", "treasure").faces["chest"] == "open"


def test_a_treasure_opened_in_the_fan_counts_at_once():
    player = tower("rat treasure chest/closed . . . heart").do("fight", "treasure")
    assert (player.faces["chest"], player.results) == ("open", ["won"])


def test_with_every_treasure_open_any_card_that_can_be_upgraded_is_raised_to_fine():
    deck = "wand/hazard squire sword/fine beads/broken trapdoor/exit heart/damaged"
    player = tower(f"rat treasure axe . . . {deck}").do("fight", "treasure")
    assert player.offered("polish") == ["heart", "squire", "wand"]
    assert player.do("polish:wand").faces["wand"] == "fine"
