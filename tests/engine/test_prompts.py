from hypothesis import given
from hypothesis import strategies as st

from fusefuda.engine import REVEALED, SPECTATOR, Choice, Dice, Prompt, heard_by, private, public

PROMPT = Prompt(
    "turn",
    {
        "walk": Choice({"kind": "move", "unit": "a"}, {"steps": [0, 1], "way": ["n", "s"]}),
        "run": Choice({"kind": "move", "unit": "b"}, {"steps": [2], "loud": [True]}),
        "rest": Choice({"kind": "rest"}, about={"cost": 1}),
    },
)
VALUES = st.sampled_from([0, 1, 2, 1.0, True, False, None, "a", "b", "n", "move", "rest", [1], {}])
FIELDS = st.sampled_from(["kind", "unit", "steps", "way", "loud", "cost"])


def test_a_prompt_offers_each_choice_with_every_combination_of_its_picks():
    assert len(list(PROMPT.actions())) == 4 + 1 + 1
    assert all(PROMPT.offered(action) == action for action in PROMPT.actions())


@given(
    st.sampled_from(list(PROMPT.actions())),
    st.dictionaries(FIELDS, VALUES, max_size=2),
    st.sets(FIELDS, max_size=1),
)
def test_an_action_is_legal_exactly_when_it_is_listed(near, changes, dropped):
    action = {field: value for field, value in (near | changes).items() if field not in dropped}
    listed = any(repr(sorted(action.items())) == repr(sorted(each.items())) for each in PROMPT.actions())
    assert (PROMPT.offered(action) is not None) == listed


def test_the_rules_get_an_action_in_their_own_order_whatever_the_client_sent():
    assert list(PROMPT.offered({"way": "n", "steps": 1, "unit": "a", "kind": "move"})) == [
        "kind",
        "unit",
        "steps",
        "way",
    ]


def test_random_play_reaches_every_action_but_always_takes_ready():
    dice = Dice.seeded(0)
    assert {repr(PROMPT.random_action(dice)) for _ in range(200)} == set(map(repr, PROMPT.actions()))
    lobby = Prompt("set_up", {**PROMPT.choices, "go": Choice({"kind": "ready"})})
    assert {lobby.random_action(dice)["kind"] for _ in range(20)} == {"ready"}


def test_an_event_reaches_its_audience_and_the_revealed_replay():
    events = [public("all"), private(["p1"], "mine"), private([], "nobody")]
    heard = {
        who: [event["kind"] for event in heard_by(who, events)] for who in ("p1", "p2", SPECTATOR, REVEALED)
    }
    assert heard == {
        "p1": ["all", "mine"],
        "p2": ["all"],
        SPECTATOR: ["all"],
        REVEALED: ["all", "mine", "nobody"],
    }
