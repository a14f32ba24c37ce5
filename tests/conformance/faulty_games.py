"""The shell game with one fault each. `FAULTS` says what the harness must answer to each."""

import itertools
import os
from typing import Any

from msgspec import field
from msgspec.structs import asdict, replace

from fusefuda.engine import Choice, Outcome, Prompt, Step, Wire, WirePart, private, public
from tests.support.example_game import HIDER, SEEKER, ShellGame, State

FAULTS = []


def caught_as(check, words):
    def register(rules):
        FAULTS.append((rules, check, words))
        return rules

    return register


class Notes(State, frozen=True):
    notes: dict[str, int] = field(default_factory=dict)


class WithNotes(ShellGame):
    state_type = Notes

    def setup(self, table, dice):
        return Step(Notes(**asdict(super().setup(table, dice).state)))

    def apply(self, state, seat, action, dice):
        step = super().apply(state, seat, action, dice)
        return replace(step, state=Notes(**asdict(step.state) | {"notes": self.notes(state)}))


class BothAsked(ShellGame):
    """While the pea is being hidden, the seeker may fidget, or call time."""

    undoable = False

    def prompts(self, state):
        choices = {"fidget": Choice({"kind": "slide"}), "time": Choice({"kind": "ready"})}
        return {SEEKER: Prompt("seek", choices, topic=self.topic(state))} | super().prompts(state)

    def topic(self, state):
        return ""

    def apply(self, state, seat, action, dice):
        if seat == SEEKER and action["kind"] == "slide":
            return Step(state, [private([SEEKER], "slid")], self.undoable)
        return replace(super().apply(state, seat, action, dice), undoable=False)


# Secrets


@caught_as("secrecy", "view.pea")
class ShowsThePea(ShellGame):
    def view(self, state, viewer):
        return super().view(state, HIDER)


@caught_as("secrecy", "another order")
class OrdersKeysByThePea(ShellGame):
    def view(self, state, viewer):
        return dict(sorted(super().view(state, viewer).items(), reverse=state.pea == 1))


@caught_as("secrecy", "prompt.choices.lift.pick.cup")
class ListsThePeaFirst(ShellGame):
    def _unlifted(self, state):
        return sorted(super()._unlifted(state), key=lambda cup: cup != state.pea)


@caught_as("secrecy", "asked")
class AsksByThePea(ShellGame):
    def prompts(self, state):
        prompts = super().prompts(state)
        return prompts | {SEEKER: prompts[HIDER]} if state.hiding and state.pea == 1 else prompts

    def scramble(self, state, viewer, dice):
        return state if viewer != "spectator" else super().scramble(state, viewer, dice)

    def apply(self, state, seat, action, dice):
        return replace(super().apply(state, seat, action, dice), undoable=False)


@caught_as("secrecy", "sides")
class NamesSidesByThePea(ShellGame):
    def side(self, state, seat):
        return "hider" if state.pea == 1 else "seeker"


@caught_as("secrecy", "passing_action")
class PassesOntoThePea(ShellGame):
    def passing_action(self, state, seat, prompt):
        return {"kind": "ready"} if state.hiding else {"kind": "lift", "cup": state.pea}


@caught_as("secrecy", "topic")
class CountsSecretSlides(BothAsked):
    def topic(self, state):
        return str(state.pea)


@caught_as("scramble", "never changed")
class ScramblesNothing(ShellGame):
    def scramble(self, state, viewer, dice):
        return state


@caught_as("scramble", "calls view")
class ScramblesByTheView(ShellGame):
    def scramble(self, state, viewer, dice):
        return state if "pea" in self.view(state, viewer) else super().scramble(state, viewer, dice)


@caught_as("betrayal", "stays hidden")
class AnnouncesThePea(ShellGame):
    def apply(self, state, seat, action, dice):
        step = super().apply(state, seat, action, dice)
        return replace(step, events=[public("hidden", cup=state.pea)]) if action["kind"] == "ready" else step


@caught_as("betrayal", "picked in secret")
class AnnouncesTheSlide(ShellGame):
    def apply(self, state, seat, action, dice):
        step = super().apply(state, seat, action, dice)
        return Step(step.state, [public("slid", cup=action["cup"])]) if step.undoable else step


@caught_as("bot", "changes with the secrets")
class BotPeeks(ShellGame):
    def view(self, state, viewer):
        self.glimpse = state.pea
        return super().view(state, viewer)

    def advise(self, sight, dice):
        return {"kind": "lift", "cup": self.glimpse} if sight.seat == SEEKER else {"kind": "ready"}


@caught_as("bot", "does not offer")
class BotCheats(ShellGame):
    def advise(self, sight, dice):
        return {"kind": "lift", "cup": 99}


# Takebacks


@caught_as("takeback", "secret")
class LetsALiftBeUndone(ShellGame):
    def apply(self, state, seat, action, dice):
        return replace(super().apply(state, seat, action, dice), undoable=True)


@caught_as("takeback", "loses a takeback")
class LetsASecretActionEndATakeback(BothAsked):
    undoable = True


@caught_as("takeback", "told of its undoing")
class TellsOfAnUndoing(ShellGame):
    def view(self, state, viewer):
        class NeverEqual(dict):
            def __ne__(self, other):
                return True

        return NeverEqual(super().view(state, viewer))


# The state


@caught_as("mutation", "in place")
class WritesInPlace(WithNotes):
    def notes(self, state):
        state.notes["moves"] = state.notes.get("moves", 0) + 1
        return state.notes


@caught_as("storage", "does not load")
class BreaksItsOwnTypes(WithNotes):
    def notes(self, state):
        return {"moves": "many"}


@caught_as("storage", "not equal")
class KeepsAList(ShellGame):
    def apply(self, state, seat, action, dice):
        step = super().apply(state, seat, action, dice)
        return replace(step, state=replace(step.state, lifted=list(step.state.lifted)))


@caught_as("reproduction", "another result")
class RollsItsOwnDice(WithNotes):
    rolls = itertools.count()

    def notes(self, state):
        return {"roll": next(self.rolls)}


@caught_as("reproduction", "another process")
class DependsOnItsProcess(WithNotes):
    def notes(self, state):
        return {"process": os.getpid()}


@caught_as("audit", "too many finds")
class FailsItsAudit(ShellGame):
    def audit(self, state):
        assert sum(state.found) < 2, "too many finds"


# Prompts and the wire


@caught_as("offered", "'cup': 4")
class OffersWhatItCannotDo(ShellGame):
    def apply(self, state, seat, action, dice):
        assert action != {"kind": "slide", "cup": 4}
        return super().apply(state, seat, action, dice)


class Lenient(Prompt, frozen=True):
    def offered(self, action):
        return super().offered({name: value for name, value in action.items() if name in ("kind", "cup")})


@caught_as("refused", "unheard_of")
class AcceptsWhatItDidNotOffer(ShellGame):
    def prompts(self, state):
        return {seat: Lenient(**asdict(prompt)) for seat, prompt in super().prompts(state).items()}


@caught_as("prompt", "nobody is asked")
class AsksNobody(ShellGame):
    def prompts(self, state):
        return {} if len(state.found) == 2 else super().prompts(state)


@caught_as("prompt", "empty list")
class OffersAnEmptyList(ShellGame):
    def _unlifted(self, state):
        return []


@caught_as("wire", "None")
class ShowsNil(ShellGame):
    def view(self, state, viewer):
        return super().view(state, viewer) | {"quitter": state.quitter}


@caught_as("wire", "53 bits")
class ShowsAHugeNumber(ShellGame):
    def view(self, state, viewer):
        return super().view(state, viewer) | {"stakes": [2**53]}


@caught_as("wire", "has the key 1")
class KeysByNumber(ShellGame):
    def view(self, state, viewer):
        return super().view(state, viewer) | {"cups": {1: "red"}}


class ViewWithoutPea(WirePart, frozen=True):
    rounds: int
    finds: int
    played: int
    lifted: tuple[int, ...]


class View(ViewWithoutPea, frozen=True):
    pea: int | None = None


@caught_as("wire", "view and its declared type differ")
class SendsAnUndeclaredField(ShellGame):
    wire_types = Wire(view=ViewWithoutPea, action=Any, event=Any, about=Any, cards=Any)


@caught_as("wire", "Expected `int`, got `str` - at `$.rounds`")
class SendsAValueOfTheWrongType(ShellGame):
    wire_types = Wire(view=View, action=Any, event=Any, about=Any, cards=Any)

    def view(self, state, viewer):
        return super().view(state, viewer) | {"rounds": str(state.rounds)}


@caught_as("texts", "event.shuffled, outcome.boredom")
class LacksTexts(ShellGame):
    def setup(self, table, dice):
        return replace(super().setup(table, dice), events=[public("shuffled")])

    def outcome(self, state):
        return super().outcome(state) and Outcome((), "boredom")


# Endings


@caught_as("ending", "not over")
class NeverEnds(ShellGame):
    def outcome(self, state):
        return super().outcome(state) if state.quitter else None


@caught_as("resign", "not playing")
class IgnoresResigning(ShellGame):
    def resign(self, state, seat, dice):
        return Step(state)


@caught_as("passing", "still asked")
class PassesForEver(ShellGame):
    def passing_action(self, state, seat, prompt):
        return next(prompt.actions())


@caught_as("passing", "not offered")
class PassesIllegally(ShellGame):
    def passing_action(self, state, seat, prompt):
        return {"kind": "shrug"}


@caught_as("crash", "ZeroDivisionError")
class CannotCount(ShellGame):
    def tally(self, state, events):
        return {"turns": 1 // 0}
