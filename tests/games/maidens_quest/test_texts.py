import re
from typing import get_args

import pytest

from fusefuda.bots import sight_of
from fusefuda.engine import Dice
from fusefuda.engine.referee import ActMove
from fusefuda.games.maidens_quest.content import icons
from fusefuda.games.maidens_quest.options import Difficulty, Mode, Picking, QuestOptions
from fusefuda.games.maidens_quest.state import Ending
from fusefuda.library import texts_of
from tests.games.maidens_quest.table import CLASSIC, new_match

TEXTS = texts_of(CLASSIC)
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")


@pytest.fixture(scope="module")
def said():
    """Every text key that some matches called for, with its facts."""
    lines = []
    for seed in range(24):
        difficulty = ("easy", "normal", "advanced_exit")[seed % 3]
        player = new_match(
            CLASSIC,
            seed=seed,
            mode="coop",
            players=3,
            difficulty=difficulty,
            maiden="choose",
            captor="choose",
        )
        sitting, dice = player.sitting, Dice.seeded(seed)
        while not player.outcome:
            seat, prompt = dice.choice(list(sitting.position.prompts.items()))
            # The two commonest questions take most of the time to forecast, and a few matches cover them.
            if seed < 6 or prompt.key not in ("fan", "obstacle"):
                told = CLASSIC.forecast_prompt(player.state, seat, prompt)
                lines.append((f"prompt.{told.key}", told.about))
                lines += [
                    (f"choice.{each.do['kind']}", each.do | each.about) for each in told.choices.values()
                ]
            sensible = CLASSIC.advise(sight_of(CLASSIC, player.state, seat, prompt, []), dice)
            sitting.play(ActMove(seat, sensible if dice.below(8) else prompt.random_action(dice)))
        lines += [(f"event.{event.data['kind']}", event.data) for event in sitting.log]
    return lines


def key_for(key, facts):
    varied = f"{key}.{facts.get('variant')}"
    return varied if varied in TEXTS else key


def test_every_prompt_choice_and_event_has_a_text_that_its_facts_fill(said):
    for key, facts in said:
        for fact, table in PLACEHOLDER.findall(TEXTS[key_for(key, facts)].en):
            values = facts[fact] if isinstance(facts[fact], list) else [facts[fact]]
            assert values, (key, fact)
            assert table in ("", "seat") or all(
                f"{table}.{value.partition('#')[0]}" in TEXTS for value in values
            ), (key, fact)
        assert all(f"note.{note.partition('#')[0]}" in TEXTS for note in facts.get("notes", ())), key


def test_those_matches_called_for_every_kind_of_prompt_choice_and_event(said):
    written = {
        ".".join(key.split(".")[:2]) for key in TEXTS if key.startswith(("prompt.", "choice.", "event."))
    }
    assert {key for key, _ in said} == written - {"event.point"}  # the rooms' event, for a ping


def test_english_and_japanese_take_the_same_facts():
    for key, text in TEXTS.items():
        assert sorted(PLACEHOLDER.findall(text.en)) == sorted(PLACEHOLDER.findall(text.ja)), key
        assert bool(text.en) == bool(text.ja), key


def test_options_endings_icons_and_unlocks_have_texts():
    named = {"mode": Mode, "difficulty": Difficulty, "maiden": Picking, "captor": Picking}
    corner = (icons.ON_FACES | icons.REWARDS | icons.MUST_NAME_BASICS | {"special"}) - set(icons.BASIC)
    wanted = {
        *("game.name", "game.blurb", "rules.01.title", "side.maidens"),
        *(f"option.{field}" for field in QuestOptions.__struct_fields__),
        *(f"option.{field}.{value}" for field, values in named.items() for value in get_args(values)),
        *(f"{group}.{ending}" for group in ("outcome", "ending") for ending in get_args(Ending)),
        *(f"icon_help.{icon}" for icon in corner),
        *(f"unlock.{card}" for card, treasure in CLASSIC.pack.treasures.items() if treasure.unlock),
        *(f"{group}.{card}" for group in ("card", "card_text") for card in CLASSIC.cards),
    }
    assert wanted - set(TEXTS) == set()
