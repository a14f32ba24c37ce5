import re

from hypothesis import given, settings
from hypothesis import strategies as st

from fusefuda.conformance.table_hints import KINDS
from fusefuda_cli.boards import Board, Scene
from fusefuda_cli.words import Words
from tests.cli.piped import Piped
from tests.cli.still import screen_text
from tests.cli.test_app_matches import playing


def lines(game, hints=None, seat="p2", texts=None):
    words = Words("en", {key: {"en": text, "ja": text} for key, text in (texts or {}).items()})
    words.names = {"p1": "Ann", "p2": "Ben"}
    view = {"room": {"seats": ["p1", "p2"]}, "game": game}
    return Board(Scene(view, seat, {}, words, table_hints=hints or {})).lines()


def test_without_hints_fields_have_labels_seats_have_names_and_your_own_come_first():
    game = {"dice_left": {"p1": 5, "p2": 4}, "turn": "p1", "wildOnes": True, "my_dice": [1, 2]}
    assert lines(game) == [
        "You    Dice left: 4   My dice: 1, 2",
        "Table  Turn: Ann   Wild ones: yes",
        "Ann    Dice left: 5",
    ]


def test_a_spectator_sees_every_player_by_name():
    assert lines({"cups": {"p1": [1], "p2": [2, 3]}}, {"cups": "dice"}, seat=None) == [
        "Ann  Cups: [1]",
        "Ben  Cups: [2] [3]",
    ]


def test_the_games_texts_name_fields_and_values():
    texts = {"field.bid": "Last bid", "value.bid": "{count} by {seat:seat}", "phase.b": "Bidding"}
    assert lines({"bid": {"seat": "p1", "count": 3}, "phase": "b"}, texts=texts) == [
        "Table  Last bid: 3 by Ann   Phase: Bidding"
    ]


VALUES = st.recursive(
    st.sampled_from(["", "p1", "two words", 0, -1, 2.5, True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "p1", "p2"]), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200)
@given(VALUES, st.sampled_from([*KINDS, "own"]))
def test_any_value_under_any_hint_is_drawn_and_takes_nothing_else_away(value, hint):
    assert "Pot: 7" in "\n".join(lines({"a": value, "pot": 7}, {"a": hint}))


async def test_six_players_and_the_choices_fit_80_by_24(site, tmp_path):
    async with playing(site, tmp_path, game="parlour", bots=5) as hands:
        await hands.see("Make a bid.")
        screen = screen_text(hands.app)
        assert re.search(r"You +Cup: (\[\d\] ){5} +Hand: \[A♠\] \[10♥\] \[Fool\].*Pot: 12", screen, re.S)
        assert len(re.findall(r"Bot \d +Hand: 3 face down +Gold: 5", screen)) == 5
        assert "Pass" in screen
        assert "4711" not in screen
        await hands.press("b")
        await hands.see("Dealer: Bot")


async def test_the_line_mode_prints_the_same_table(site, tmp_path):
    async with Piped(tmp_path, "--game", "parlour", "--bots", 5, "--server", site.url) as client:
        assert await client.play() == 0
    assert "Hand: [A♠] [10♥] [Fool]" in client.output
