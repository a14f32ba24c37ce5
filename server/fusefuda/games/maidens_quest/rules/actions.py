"""Which rule each answer goes to."""

from fusefuda.engine import Action, Dice, Seat, Step
from fusefuda.games.maidens_quest.content.cards import Cards
from fusefuda.games.maidens_quest.rules import (
    consequences,
    coop,
    corner_icons,
    damage,
    encounters,
    fan,
    foresight,
    turning,
)
from fusefuda.games.maidens_quest.rules.play import Play
from fusefuda.games.maidens_quest.state import State

_ON_A_CARD = {"keep": foresight.keep, "bury": foresight.bury, "pay": damage.pay}
_WHEN_DUE = {"upgrade": turning.upgrade, "downgrade": turning.downgrade, "polish": turning.polish}
_PLAIN = {
    "fight": encounters.fight,
    "flee": encounters.flee,
    "finish": consequences.close_fan,
    "keep_all": foresight.keep_all,
}
_TO_PARTNERS = {"call": coop.call, "withdraw": coop.withdraw, "wait": coop.wait, "decline": coop.decline}


def apply(cards: Cards, state: State, seat: Seat, action: Action, dice: Dice) -> Step[State]:
    play = Play(cards, state, seat, dice)
    _carry_out(play, action)
    encounters.carry_on(play)
    if state.mode != "coop":
        return Step(play.new_state(), play.events, undoable=not play.revealed)
    after, events = coop.update_partners(play)
    alone = all(after.quests[other] is state.quests[other] for other in state.seats if other != seat)
    return Step(after, events, undoable=alone and not play.revealed and action["kind"] not in _TO_PARTNERS)


def _carry_out(play: Play, action: Action) -> None:
    kind = action["kind"]
    if kind in ("fight", "flee"):
        coop.pass_calls_by(play)
    if kind in _PLAIN:
        _PLAIN[kind](play)
    elif "by" in action:
        corner_icons.use(play, action)
    elif kind in _WHEN_DUE:
        consequences.drop_due(play)
        _WHEN_DUE[kind](play, action["card"])
    elif kind in _ON_A_CARD:
        _ON_A_CARD[kind](play, action["card"])
    elif kind == "replace":
        fan.exchange(play, [action["card"]], "grey")
    elif kind == "replace_all":
        fan.exchange(play, fan.replaceable(play), "grey")
    elif kind == "skip":
        consequences.drop_due(play)
        play.tell("passed_up")
    elif kind == "help":
        coop.help_partner(play, action["seat"])
    else:
        _TO_PARTNERS[kind](play)
