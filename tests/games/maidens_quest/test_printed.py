"""The faces that the server resolves for the boards."""

import pytest

from fusefuda.library import pack_file
from fusefuda_cli.games.maidens_quest import panels
from fusefuda_cli.games.maidens_quest.narrator import Narrator
from fusefuda_cli.scene import Scene
from fusefuda_cli.words import Words
from tests.games.maidens_quest.table import CLASSIC, tower


def narrator_of(player):
    served = pack_file(player.game)
    return Narrator(
        Scene(
            {"room": {}, "game": player.view},
            player.seat,
            served.pack,
            Words("en", served.texts),
            served.cards,
        )
    )


def test_every_face_of_every_card_is_resolved_best_first():
    printed = CLASSIC.resolve_cards()["by_id"]
    assert list(printed) == list(CLASSIC.cards)
    for card, faces in CLASSIC.cards.items():
        names = [face["face"] for face in printed[card]["faces"]]
        assert sorted(names) == sorted(faces)
        assert all(names.index(face.up) < names.index(name) for name, face in faces.items() if face.up)


def test_an_exit_needs_both_sets_on_two_difficulties():
    assert CLASSIC.resolve_cards()["strict_difficulties"] == ["advanced_exit", "extreme"]


@pytest.mark.parametrize(("card", "note"), [("chest", "(closed, grey)"), ("tyrant", "(level 4)")])
def test_the_terminal_shows_a_card_outside_the_fan_as_the_rules_count_it(card, note):
    deck = narrator_of(tower("rat . . . . . chest/closed tyrant")).deck("p1")
    assert any(line.startswith(f"  {card} {note}") for line in deck)


def test_the_terminal_counts_a_wild_towards_the_term_that_it_fills():
    narrator = narrator_of(tower("wolf sword wild plus1 . .").do("fight"))
    quest = narrator.game["quests"]["p1"]
    assert "melee 2/2" in narrator.encounter(quest["encounter"])[1]
    assert "melee ██ 2/2" in panels.encounter(narrator, quest, "", 78).plain
