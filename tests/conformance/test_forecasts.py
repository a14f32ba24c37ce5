import pytest
from msgspec.structs import replace

from fusefuda.conformance import Fault, check_mode
from fusefuda.engine import Choice, Prompt
from tests.support.example_game import SEEKER, SHELL, ShellGame


class Forecasting(ShellGame):
    """A lift finds the pea once or not at all, and the seeker may give up."""

    finds = (0, 1)
    giving_up = "loss"

    def prompts(self, state):
        prompts = super().prompts(state)
        if SEEKER in prompts and state.lifted:
            prompts[SEEKER] = Prompt("seek", prompts[SEEKER].choices | {"quit": Choice({"kind": "ready"})})
        return prompts

    def apply(self, state, seat, action, dice):
        if seat == SEEKER and action["kind"] == "ready":
            return self.resign(state, seat, dice)
        return super().apply(state, seat, action, dice)

    def forecast_prompt(self, state, seat, prompt):
        forecasts = {"lift": {"about": {"finds": self.finds_for(state)}}, "quit": {"ends": self.giving_up}}
        return replace(
            prompt,
            choices={name: replace(each, **forecasts.get(name, {})) for name, each in prompt.choices.items()},
        )

    def finds_for(self, state):
        return self.finds

    def read_gauges(self, state, seat):
        return {"finds": sum(state.found)}

    def promised_changes(self, choice, action):
        return choice.about


class Optimist(Forecasting):
    finds = (1, 1)


class CallsALossAWin(Forecasting):
    giving_up = "win"


class EndsNothing(Forecasting):
    def apply(self, state, seat, action, dice):
        if seat == SEEKER and action["kind"] == "ready":
            return replace(self.setup(self.table, dice), events=())
        return super().apply(state, seat, action, dice)

    def setup(self, table, dice):
        self.table = table
        return super().setup(table, dice)


class Peeks(Forecasting):
    def finds_for(self, state):
        return (0, state.pea)


class OffersLess(Forecasting):
    def forecast_prompt(self, state, seat, prompt):
        return replace(prompt, choices=dict(list(prompt.choices.items())[:1]))


def test_true_forecasts_pass_and_are_counted():
    coverage = check_mode(Forecasting(SHELL.pack), "default")
    assert set(coverage.promises) == {"lift: finds", "ready: loss"}


@pytest.mark.parametrize(
    ("rules", "check", "words"),
    [
        (Optimist, "forecast", "promised 1 to 1 of finds, and gave 0"),
        (CallsALossAWin, "forecast", "gave the opposite"),
        (EndsNothing, "forecast", "p2 plays on"),
        (OffersLess, "forecast", "changes what is asked or offered"),
        (Peeks, "secrecy", "about.finds"),
    ],
)
def test_a_false_or_telling_forecast_is_a_fault(rules, check, words):
    with pytest.raises(Fault) as caught:
        check_mode(rules(SHELL.pack), "default", every=1)
    assert (caught.value.check, words in caught.value.detail) == (check, True), caught.value
