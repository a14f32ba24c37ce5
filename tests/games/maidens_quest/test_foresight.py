import pytest

from fusefuda.engine import REVEALED, SPECTATOR, Refusal, heard_by
from tests.games.maidens_quest.table import tower

DECK = "rat foresight plus3 evade . . sword wand beads key axe wild"


def test_foresight_shows_the_next_five_cards():
    player = tower(DECK).do("fight", "foresee")
    assert (
        player.prompt.about["cards"] == player.quest["foreseen"] == ["sword", "wand", "beads", "key", "axe"]
    )


def test_foreseen_cards_are_reordered_one_at_a_time():
    player = tower(DECK).do("fight", "foresee", "keep:key", "keep:beads", "keep_all", "draw")
    assert player.fan[5:] == ["key", "beads", "sword"]
    assert player.quest["foreseen"] == ["wand", "axe"]


def test_any_foreseen_card_may_be_sent_to_the_back():
    player = tower(DECK).do("fight", "foresee", *(f"bury:{card}" for card in ("wand", "sword", "key", "axe")))
    assert player.choices == ["keep_all", "bury:beads"]
    assert player.quest["behind"] == ["wand", "sword", "key", "axe"]
    assert player.do("keep_all", "draw").fan[5:7] == ["beads", "wild"]


def test_foresight_stops_short_of_rest():
    player = tower("rat foresight axe . . . sword wand REST").do("fight", "foresee")
    assert player.prompt.about["cards"] == ["sword", "wand"]
    assert tower("rat foresight axe . . . REST").do("fight").results[0] == "won"


def test_foresight_prepares_the_next_encounter():
    player = tower("rat foresight axe . . . moth . wolf . .").do("fight", "foresee", "keep:wolf", "keep_all")
    assert (player.meeting, len(player.quest["foreseen"])) == ("wolf", 4)


@pytest.mark.parametrize("viewer", ["p2", SPECTATOR])
def test_others_see_the_fan_and_the_count_left_to_place_but_no_foreseen_card(viewer):
    player = tower(DECK, "rat", mode="race").do("fight", "foresee", "bury:wand")
    seen = player.game.view(player.state, viewer)["quests"]["p1"]
    assert [shown["card"] for shown in seen["encounter"]["fan"]] == player.fan
    assert (seen["behind"], seen["encounter"]["foresight"]["left"]) == (["hidden"], 4)
    assert "foreseen" not in seen
    assert "wand" not in str(heard_by(viewer, player.sitting.log))


def test_a_search_past_rest_shows_everyone_a_buried_card():
    player = tower("forge foresight wolf sword . . heart REST", "rat", mode="race")
    player.do("fight", "foresee", "bury:heart")
    assert "heart" in player.other().view["quests"]["p1"]["behind"]


def test_nobody_knows_the_order_of_the_deck_not_even_its_owner():
    one, another = tower("rat sword wand"), tower("rat wand sword")
    assert (one.view, one.prompt) == (another.view, another.prompt)
    assert list(one.faces) == sorted(one.faces)
    assert one.quest["before_rest"] == 8
    assert one.game.view(one.state, REVEALED)["quests"]["p1"]["order"][:2] == ["sword", "wand"]


def test_a_step_that_showed_nothing_new_can_be_taken_back():
    player = tower("rat upgrade foresight sword wand .").do("fight", "upgrade:wand")
    player.take_back()
    assert player.faces["wand"] == "normal"
    player.do("foresee", "bury:lamp").take_back()
    assert player.quest["behind"] == []


@pytest.mark.parametrize("steps", [[], ["draw"], ["foresee"], ["replace"], ["treasure"], ["evade:plus1"]])
def test_a_step_that_showed_a_card_cannot_be_taken_back(steps):
    player = tower("rat plus1 foresight treasure evade chest/closed .").do("fight", *steps)
    with pytest.raises(Refusal):
        player.take_back()
