"""What the engine lets through to the rules, and what the harness tries."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fusefuda.conformance import Fault, check_mode
from fusefuda.conformance.inputs import past_limits, probing_action
from fusefuda.engine import Choice, Dice, NumberInput, OrderInput, Prompt, SubsetInput, TextInput
from fusefuda.library import builtin_game
from fusefuda_cli.free_input import read_typed, within
from fusefuda_protocol.texts import Texts
from tests.free_input.sealed import Sealed

SIZES = st.integers(0, 6)
ITEMS = st.lists(st.sampled_from(["a", "b", "1", 0, 1, True]), max_size=6)
INPUTS = st.one_of(
    st.builds(
        lambda low, span, step: NumberInput(low, low + span, step),
        st.integers(-9, 9),
        SIZES,
        st.integers(1, 4),
    ),
    st.builds(lambda of, low, span: SubsetInput(of, min(low, len(of)), low + span), ITEMS, SIZES, SIZES),
    st.builds(OrderInput, ITEMS),
    st.builds(lambda low, span: TextInput(min=low, max=low + span), SIZES, SIZES),
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


def asking(limits):
    return Prompt("ask", {"give": Choice({"kind": "give"}, input={"it": limits})})


def giving(value):
    return {"kind": "give", "it": value}


def on_the_wire(limits):
    return msgspec.json.decode(msgspec.json.encode(limits))


@given(INPUTS, st.integers())
def test_listed_drawn_and_edge_values_are_legal_and_those_past_a_limit_are_not(limits, seed):
    prompt, dice = asking(limits), Dice.seeded(seed)
    listed = list(prompt.actions())
    assert 1 <= len(listed) <= 5
    for action in [*listed, prompt.random_action(dice), probing_action(prompt.choices["give"], dice)]:
        read = prompt.offered(action)
        assert read is not None
        assert prompt.offered(read) == read
        assert within(on_the_wire(limits), action["it"])
    assert [value for value in past_limits(limits) if prompt.offered(giving(value))] == []


@given(INPUTS, ANYTHING)
def test_any_value_is_taken_or_refused_in_the_players_language(limits, value):
    prompt = asking(limits)
    if prompt.offered(giving(value)) is None:
        refusal = prompt.refusal_of(giving(value))
        assert refusal.facts["field"] == "it"
        assert Texts("ja").has(f"error.illegal_action.{refusal.facts['variant']}")


@pytest.mark.parametrize(
    ("limits", "value", "english", "japanese"),
    [
        (NumberInput(1, 100_000), 100_001, "from 1 to 100000", "1から100000まで"),
        (NumberInput(0, 12, 5), 7, "0 to 10, in steps of 5", "5刻み"),
        (SubsetInput("abc", 1, 2), [], "from 1 to 2", "1〜2個"),
        (SubsetInput("abc", 2, 2), ["a"], "exactly 2", "ちょうど2個"),
        (SubsetInput("abc"), ["a", "a"], "each once", "重複なく"),
        (SubsetInput([1]), [True], "offered items", "示された"),
        (OrderInput("abc"), ["a", "b"], "all 3", "3個すべて"),
        (TextInput(max=3), "four", "1 to 3 characters", "1〜3文字"),
        (TextInput(max=9), "a\x1b[2J", "control characters", "制御文字"),
    ],
)
def test_a_refusal_names_the_limit(limits, value, english, japanese):
    refusal = asking(limits).refusal_of(giving(value))
    assert english in Texts("en").error(refusal.code, "", refusal.facts)
    assert japanese in Texts("ja").error(refusal.code, "", refusal.facts)


def test_the_rules_get_a_subset_in_the_offered_order_so_it_tells_nothing_of_the_clicks():
    assert asking(SubsetInput([3, 3, 5])).offered(giving([5, 3, 3])) == giving([3, 3, 5])


def test_a_game_may_list_its_own_values_but_only_legal_ones():
    words = {"it": TextInput(max=3)}
    assert Choice({"kind": "give"}, {"it": ["sun"]}, input=words).pick == {"it": ["sun"]}
    with pytest.raises(ValueError, match="'it'"):
        Choice({"kind": "give"}, {"it": ["moon"]}, input=words)


@pytest.mark.parametrize(
    "make",
    [
        lambda: NumberInput(2, 1),
        lambda: SubsetInput("ab", 3),
        lambda: OrderInput(range(201)),
        lambda: TextInput(max=501),
    ],
)
def test_limits_that_cannot_work_are_refused_where_they_are_written(make):
    with pytest.raises(ValueError, match=r"needs|at most"):
        make()


@pytest.mark.parametrize(
    ("limits", "typed", "value"),
    [
        (NumberInput(-5, 100_000), "１２，３４５", 12_345),
        (NumberInput(-5, 100_000), "ー３", -3),
        (NumberInput(-5, 100_000), "1,5", None),
        (SubsetInput("abcde"), "１、３ー５", ["a", "c", "d", "e"]),
        (SubsetInput("abcde"), "-", []),
        (SubsetInput("abcde"), "1 1", None),
        (SubsetInput("abcde"), "6", None),
        (OrderInput("abc"), "3-1", ["c", "b", "a"]),
        (TextInput(max=5), "\ufeff Ａｂ\r", "Ａｂ"),
    ],
)
def test_the_terminal_reads_what_is_typed(limits, typed, value):
    assert read_typed(on_the_wire(limits), typed) == value


def test_a_game_with_every_kind_of_input_passes_the_harness():
    check_mode(builtin_game(Sealed), {}, matches=3)


@pytest.mark.parametrize(
    "breaks",
    [lambda action: action["bid"] == 1, lambda action: not action["word"].isascii()],
    ids=["next to the least number", "a text that is not ASCII"],
)
def test_the_harness_finds_rules_that_break_on_a_value_that_is_not_listed(breaks):
    class Brittle(Sealed):
        def apply(self, state, seat, action, dice):
            assert not breaks(action), "brittle"
            return super().apply(state, seat, action, dice)

    with pytest.raises(Fault, match="brittle"):
        check_mode(Brittle(builtin_game(Sealed).pack), {}, matches=5)


def test_the_harness_refuses_a_promise_of_no_typed_text_beside_a_text_input():
    class Rash(Sealed):
        wire_has_no_typed_text = True

    with pytest.raises(Fault, match="wire_has_no_typed_text"):
        check_mode(Rash(builtin_game(Sealed).pack), {}, matches=1)


def test_limits_that_are_no_input_are_refused_by_their_field():
    with pytest.raises(TypeError, match=r"'amount' is \(0, 50\).*NumberInput"):
        Choice({"kind": "bid"}, input={"amount": (0, 50)})


@pytest.mark.parametrize("method", ["setup", "apply", "resign"])
def test_a_bare_state_in_place_of_a_step_is_blamed_on_its_method(method, monkeypatch):
    right = getattr(Sealed, method)
    monkeypatch.setattr(Sealed, method, lambda *given: right(*given).state)
    game = builtin_game(Sealed)
    with pytest.raises(Fault, match=f"`{method}` returned .* must return Step"):
        check_mode(game, next(iter(game.modes)))


def test_a_card_to_choose_has_its_name_and_a_typed_word_stays_as_it_is():
    texts = Texts("en", {"card.rope": {"en": "Old rope", "ja": "縄"}})
    assert [texts.value(field, "rope") for field in ("cards", "card", "word")] == [*["Old rope"] * 2, "rope"]
