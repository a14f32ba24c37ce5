import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fusefuda.bots import sight_of
from fusefuda.engine import Dice
from fusefuda.engine.referee import ActMove
from fusefuda.games.maidens_quest import MaidensQuest
from tests.games.maidens_quest.table import CLASSIC, TOP_PASS, new_match, tower


def sight(player, state=None):
    return sight_of(player.game, state or player.state, player.seat, player.prompt, player.sitting.log)


def advice(player):
    return ":".join(map(str, player.game.advise(sight(player), Dice.seeded(0)).values()))


def midgame(mode, seed, actions):
    """A seat that is asked something, after so many random actions or just before the end."""
    player, dice = new_match(CLASSIC, seed=seed, mode=mode), Dice.seeded(seed)
    sitting = player.sitting
    for _ in range(actions):
        before = sitting.position
        seat, prompt = dice.choice(list(before.prompts.items()))
        sitting.play(ActMove(seat, prompt.random_action(dice)))
        if player.outcome:
            sitting.position = before
            break
    return player.other(dice.choice(list(sitting.position.prompts)))


positions = st.builds(
    midgame, st.sampled_from(["solo", "race", "coop"]), st.integers(0, 999), st.integers(0, 90)
)


@settings(max_examples=60, deadline=None)
@given(positions)
def test_an_imagined_state_is_sound_and_gives_the_same_sight(player):
    imagined = CLASSIC.imagine(sight(player), Dice.seeded(1))
    CLASSIC.audit(imagined)
    assert CLASSIC.view(imagined, player.seat) == player.view
    assert CLASSIC.prompts(imagined)[player.seat] == player.prompt


@settings(max_examples=25, deadline=None)
@given(positions)
def test_scrambling_the_secrets_changes_neither_bots_choice(player):
    real, scrambled = (
        sight(player),
        sight(player, CLASSIC.scramble(player.state, player.seat, Dice.seeded(2))),
    )
    for think in (CLASSIC.advise, lambda seen, dice: CLASSIC.ponder(seen, dice, 60)):
        action = think(real, Dice.seeded(3))
        assert player.prompt.offered(action)
        assert think(scrambled, Dice.seeded(3)) == action


@pytest.mark.parametrize("steps", [0, 1, 50])
def test_the_hard_bot_keeps_within_its_steps(steps):
    class Counting(MaidensQuest):
        applied = 0

        def apply(self, *arguments):
            self.applied += 1
            return super().apply(*arguments)

    player = tower("wolf sword axe wand rat moth heart")
    game = Counting(player.game.pack)
    assert player.prompt.offered(game.ponder(sight(player), Dice.seeded(0), steps))
    assert game.applied == steps


def test_the_hard_bot_sees_that_drawing_rest_escapes_a_fatal_fail():
    player = tower("door evade . . . . REST").do("fight")
    assert player.game.ponder(sight(player), Dice.seeded(0), 200)["kind"] == "evade"


def test_it_fights_what_its_deck_can_beat_and_flees_what_it_cannot():
    assert advice(tower("rat axe axe axe sword sword heart")) == "fight"
    assert advice(tower("door sword sword wand wand heart")) == "flee"


def test_it_replaces_useless_grey_cards_and_keeps_useful_ones():
    assert advice(tower("wolf rat/resolved chest/closed . . .").do("fight")) == "replace:chest"


def test_it_draws_only_while_it_is_short():
    assert advice(tower("wolf sword plus1 . . .").do("fight")) == "draw:plus1:1"
    assert advice(tower("rat sword plus1 . . .").do("fight")) == "finish"


def test_it_hastes_to_a_captor_that_it_would_beat():
    assert (
        advice(tower("rat haste tyrant sword/fine . .", passes=TOP_PASS).do("fight")) == "haste:tyrant:haste"
    )


def test_it_lowers_an_item_before_its_last_heart():
    assert advice(tower("rat heart sword . . .").do("flee")) == "downgrade:sword"


def test_it_calls_waits_and_helps_in_coop():
    ann = tower("wolf sword . . . .", "rat axe axe axe sword sword", mode="coop").do("fight")
    assert advice(ann) == "call"
    assert advice(ann.do("call")) == "wait"
    assert advice(ann.other()) == "help:p1"
