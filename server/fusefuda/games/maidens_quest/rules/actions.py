"""Carrying out an action: which rule each one goes to."""

from fusefuda.engine import Dice, Seat, Step
from fusefuda.games.maidens_quest import wire
from fusefuda.games.maidens_quest.content.cards import Cards
from fusefuda.games.maidens_quest.rules import (
    consequences,
    coop,
    corner_icons,
    damage,
    deck,
    encounters,
    fan,
    foresight,
    turning,
)
from fusefuda.games.maidens_quest.rules.play import Play
from fusefuda.games.maidens_quest.state import State

_HEARD_BY_PARTNERS = (wire.CallForHelp, wire.Withdraw, wire.Wait, wire.Decline)


def apply(cards: Cards, state: State, seat: Seat, action: wire.Action, dice: Dice) -> Step[State]:
    play = Play(cards, state, seat, dice)
    deck.forget_unseen(play)
    coop.note_if_enough(play)
    carry_out(play, action)
    encounters.carry_on(play)
    if state.mode != "coop":
        return Step(play.new_state(), play.events, undoable=not play.revealed)
    after, events = coop.update_partners(play)
    alone = all(after.quests[other] is state.quests[other] for other in state.seats if other != seat)
    return Step(
        after, events, undoable=alone and not play.revealed and not isinstance(action, _HEARD_BY_PARTNERS)
    )


def carry_out(play: Play, action: wire.Action) -> None:
    match action:
        case wire.Fight():
            coop.pass_calls_by(play)
            encounters.fight(play)
        case wire.Flee():
            coop.pass_calls_by(play)
            encounters.flee(play)
        case wire.Finish():
            consequences.close_fan(play)
        case wire.Replace():
            fan.exchange(play, [action.card], "grey")
        case wire.ReplaceAll():
            fan.exchange(play, fan.replaceable(play), "grey")
        case wire.Upgrade(by=None):
            consequences.drop_due(play)
            turning.upgrade(play, action.card)
        case wire.Downgrade(by=None):
            consequences.drop_due(play)
            turning.downgrade(play, action.card)
        case wire.Polish():
            consequences.drop_due(play)
            turning.polish(play, action.card)
        case wire.Skip():
            consequences.drop_due(play)
            play.tell(wire.PassedUp(play.seat))
        case wire.Pay():
            damage.pay(play, action.card)
        case wire.Keep():
            foresight.keep(play, action.card)
        case wire.Bury():
            foresight.bury(play, action.card)
        case wire.KeepAll():
            foresight.keep_all(play)
        case wire.CallForHelp():
            coop.call(play)
        case wire.Withdraw():
            coop.withdraw(play)
        case wire.Wait():
            coop.wait(play)
        case wire.Help():
            coop.help_partner(play, action.seat)
        case wire.Decline():
            coop.decline(play)
        case _:
            assert isinstance(action, wire.IconUse)
            corner_icons.use(play, action)
