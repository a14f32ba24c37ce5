"""What a viewer is told of a deal, a draw or a roll is known to that viewer afterwards."""

import pytest
from msgspec.structs import replace

from fusefuda.conformance import Fault, check_mode
from fusefuda.engine import Event, Step, private, public
from tests.conformance.card_table import CardTable, DiceTable
from tests.support.example_game import SHELL, ShellGame
from tests.support.imagining_games import LIARS_DICE, LiarsDice

LEAKS, HONEST = {}, []


def leak(words):
    def register(rules):
        LEAKS[rules] = words
        return rules

    return register


def honest(rules):
    HONEST.append(rules)
    return rules


def said(**facts):
    return public("hidden", **facts)


@pytest.fixture(autouse=True)
def in_one_process(monkeypatch):
    monkeypatch.setattr("fusefuda.conformance.reproduction.check_elsewhere", lambda *_: None)


@leak("in set-up, p2 hears event 'hidden', whose field 'cards' is")
class AnnouncesAHand(CardTable):
    def tell_deal(self, state, dice):
        return [private(["p1", "p2"], "hidden", cards=state.hands["p1"])]


@leak("spectator hears event 'hidden', whose field 'cards'")
class DealsInSightOfSpectators(CardTable):
    def tell_deal(self, state, dice):
        return [private([seat, "spectator"], "hidden", cards=hand) for seat, hand in state.hands.items()]


@leak("field 'next.card'")
class NamesTheTopCard(CardTable):
    def tell_deal(self, state, dice):
        return [said(next={"luck": dice.roll(), "card": state.deck[0]})]


@leak("sees view.note")
class KeepsTheSumOfAHandInSight(CardTable):
    def dealt(self, cards):
        return replace(super().dealt(cards), note=sum(cards[:2]))


@leak("field 'card'")
class AnnouncesADraw(CardTable):
    def tell_draw(self, seat, card):
        return [said(card=card)]


@leak("field 'card'")
class AnnouncesARandomDraw(AnnouncesADraw):
    def drawn(self, state, dice):
        return dice.choice(state.deck)


@leak("field 'card'")
class AnnouncesADrawToAnUnsortedHand(AnnouncesADraw):
    keep = tuple


@leak("field 'odd'")
class TellsTheColourOfADraw(CardTable):
    def tell_draw(self, seat, card):
        return [said(odd=card % 2)]


@leak("field 'faces'")
class AnnouncesARoll(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said(faces=cup)]


@leak("field 'face'")
class AnnouncesOneDie(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said(face=dice.choice(cup))]


@leak("field 'total'")
class TellsASumBesideAnHonestRollAndReveal(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said(luck=dice.roll(), old=state.hands[seat], total=sum(cup))]


@leak("field 'sixes'")
class TellsACount(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said(sixes=cup.count(6))]


@leak("event 'hidden' in one case and not in another")
class CheersAPair(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said()] if len(set(cup)) < 3 else []


@leak("event 'hidden' in one case and not in another")
class PicksItsAudienceByTheRoll(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said() if 6 in cup else private([seat], "hidden")]


@leak("hears events in the order")
class OrdersEventsByTheRoll(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said(), public("empty")][:: 1 if sum(cup) > 10 else -1]


@leak("sees view.note")
class KeepsTheSumOfARollInSight(DiceTable):
    def rolled(self, state, seat, cup):
        return replace(super().rolled(state, seat, cup), note=sum(cup))


@leak("in 'lift', p2 hears event 'hidden', whose field 'cup'")
class AnnouncesTheNextPea(ShellGame):
    def apply(self, state, seat, action, dice):
        step = super().apply(state, seat, action, dice)
        fresh = step.state.found != state.found
        return replace(step, events=[*step.events, said(cup=step.state.pea)]) if fresh else step


HONEST += [CardTable, DiceTable]


@honest
class RollsInPublicAndForgets(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said(weather=dice.roll()), *([public("empty")] if dice.below(2) else [])]


@honest
class RollsAnExplodingDieFirst(DiceTable):
    def act(self, state, seat, dice):
        rolls = [dice.roll(2)]
        while rolls[-1] == 2:
            rolls.append(dice.roll(2))
        return replace(super().act(state, seat, dice), events=[said(rolls=rolls)])


@honest
class SplitsOneDrawIntoAPublicAndASecretDie(DiceTable):
    def act(self, state, seat, dice):
        shown, kept = divmod(dice.below(36), 6)
        return Step(self.rolled(state, seat, [kept + 1, *self.cup(dice, 2)]), [said(face=shown + 1)])


@honest
class RevealsAndRollsAgain(DiceTable):
    def tell_roll(self, state, seat, cup, dice):
        return [said(old=state.hands[seat], total=sum(state.hands[seat]))]


@honest
class RevealsItsLowestDieAndRollsThatAgain(DiceTable):
    def act(self, state, seat, dice):
        lowest, *rest = state.hands[seat]
        return Step(self.rolled(state, seat, [dice.roll(), *rest]), [said(face=lowest)])


@honest
class SaysWhichDieItRollsAgain(DiceTable):
    keep = tuple

    def act(self, state, seat, dice):
        cup, which = list(state.hands[seat]), dice.below(3)
        cup[which] = dice.roll()
        return Step(self.rolled(state, seat, cup), [said(which=which)])


@honest
class CutsTheDeckInPublic(CardTable):
    def act(self, state, seat, dice):
        at = dice.below(len(state.deck))
        return Step(replace(state, deck=state.deck[at:] + state.deck[:at]), [said(at=at)])


@honest
class BurnsACardFaceUp(CardTable):
    def setup(self, table, dice):
        burnt, *cards = dice.shuffled(range(1, self.size + 1))
        return Step(self.dealt(cards), [said(card=burnt)])

    def act(self, state, seat, dice):
        return Step(replace(state, deck=state.deck[1:]), [said(card=state.deck[0])])


@honest
class ShowsTheHandsAndDealsThemAgain(CardTable):
    def act(self, state, seat, dice):
        cards = dice.shuffled([*state.hands["p1"], *state.hands["p2"], *state.deck])
        return Step(self.dealt(cards), [said(hands=state.hands)])


@honest
class KeepsNoDeck(CardTable):
    size = 6

    def setup(self, table, dice):
        return self.act(None, "p1", dice)

    def act(self, state, seat, dice):
        burnt, *cards = dice.sample(range(1, self.size + 1), 5)
        return Step(self.dealt(cards), [said(card=burnt)])

    def scramble(self, state, viewer, dice):
        pool = dice.shuffled(sorted({*range(1, self.size + 1)} - {*state.hands.get(viewer, ())}))
        hands = {seat: self.keep([pool.pop(), pool.pop()]) for seat in state.hands if seat != viewer}
        return replace(state, hands=state.hands | hands)


@honest
class TurnsUpATrump(CardTable):
    def dealt(self, cards):
        return replace(super().dealt(cards[1:]), note=cards[0])

    def tell_deal(self, state, dice):
        return [said(trump=state.note)]


@honest
class ShowsADrawOnPurpose(AnnouncesADraw):
    forgotten_reveals = ("hidden",)


@pytest.mark.parametrize("rules", LEAKS)
def test_a_leak_is_caught_and_named(rules):
    with pytest.raises(Fault) as caught:
        check_mode(rules(SHELL.pack), "default")
    assert caught.value.check == "deal"
    assert LEAKS[rules] in caught.value.detail


@pytest.mark.parametrize("rules", HONEST)
def test_an_honest_game_passes(rules):
    assert check_mode(rules(SHELL.pack), "default", matches=6).matches == 6


def test_liars_dice_passes():
    assert check_mode(LIARS_DICE, {"players": 3, "dice": 2}, matches=4).matches == 4


@pytest.mark.parametrize(
    ("method", "step"), [("setup", "set-up"), ("apply", "'challenge'"), ("resign", "resigning")]
)
def test_liars_dice_with_public_rolls_is_faulted(method, step):
    def loudly(self, *arguments):
        done = getattr(LiarsDice, method)(self, *arguments)
        return replace(done, events=[Event(event.data) for event in done.events])

    loud = type("Loud", (LiarsDice,), {method: loudly})(LIARS_DICE.pack)
    with pytest.raises(Fault, match=f"deal: in {step}, .* hears event 'rolled'.* field 'faces'.* cups.p"):
        check_mode(loud, {"players": 3})
