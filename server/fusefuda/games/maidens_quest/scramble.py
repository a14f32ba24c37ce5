"""Redrawing what a viewer may not know: the order of the cards to come, and others' foresight."""

from fusefuda.engine import REVEALED, Dice, Viewer, replace
from fusefuda.games.maidens_quest.state import Quest, State


def scramble(state: State, viewer: Viewer, dice: Dice) -> State:
    if viewer == REVEALED:
        return state
    quests = {
        seat: _for_its_owner(quest, dice) if seat == viewer else _for_an_onlooker(quest, dice)
        for seat, quest in state.quests.items()
    }
    return replace(state, quests=quests)


def _for_its_owner(quest: Quest, dice: Dice) -> Quest:
    return replace(
        quest, ahead=(*quest.ahead[: quest.foreseen], *dice.shuffled(quest.ahead[quest.foreseen :]))
    )


def _for_an_onlooker(quest: Quest, dice: Dice) -> Quest:
    unseen = (*quest.ahead, *quest.buried)
    stand_in = dict(zip(unseen, dice.shuffled(unseen), strict=True))
    return replace(
        quest,
        ahead=tuple(stand_in[card] for card in quest.ahead),
        behind=tuple(stand_in.get(card, card) for card in quest.behind),
        buried=tuple(stand_in[card] for card in quest.buried),
    )
