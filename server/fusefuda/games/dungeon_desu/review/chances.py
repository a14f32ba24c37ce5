"""The heroes' chance to win, from a few features of the position and fitted weights."""

from math import log
from typing import Final

from fusefuda.engine import Seat
from fusefuda.engine.odds import Features, chance_from
from fusefuda.games.dungeon_desu.board import Survey
from fusefuda.games.dungeon_desu.bot.evaluation import danger
from fusefuda.games.dungeon_desu.bot.worth import life_worth, status_cost
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.review.weights import HEROES_WIN
from fusefuda.games.dungeon_desu.squares import rings
from fusefuda.games.dungeon_desu.state import CORES, MASTER, State

_MORTAL_THREAT: Final = 8


def win_chances(book: Rulebook, state: State) -> dict[Seat, float]:
    heroes = chance_from(HEROES_WIN, features_of(book, state)) if state.turn else 0.5
    return {
        seat: 0.0 if seat in state.resigned else 1 - heroes if state.sides.get(seat) == "master" else heroes
        for seat in state.seats
    }


def features_of(book: Rulebook, state: State) -> Features:
    """None of them says which chip is a core, so that finding one shows as luck when it happens."""
    survey, master = Survey(state), state.units[MASTER]
    living = [unit for unit in state.units.values() if unit.hp]
    party = [unit for unit in living if unit.side == "heroes"]
    monsters = [unit for unit in living if unit.side == "master" and unit is not master]
    heroes_move = state.phase == "heroes"
    turns = state.turn_limit - state.turn + 1
    cores = CORES - state.cores_destroyed
    around = rings(survey.sides["heroes"], survey.board.open)
    to_chips = [steps for steps, ring in enumerate(around) for _ in range((ring & survey.chips).bit_count())]
    walk = sum(to_chips) / (len(to_chips) or 1)
    # What threatens a side counts in full while the other side has all of its turn before it.
    fresh = [not (unit.moved or unit.acted) for unit in (party if heroes_move else [master, *monsters])]
    threat = danger(book, state, "master" if heroes_move else "heroes") / 100 * sum(fresh) / (len(fresh) or 1)
    burdens = [
        (1 if unit.side == "heroes" else -1) * status_cost(book, unit, status, last - state.turn)
        for unit in living
        for status, last in unit.statuses.items()
    ]
    return {
        "base": 1.0,
        "small_dungeon": float(state.sheet_count < 6),
        "heroes_move": float(heroes_move),
        "turns_left": log(turns),
        "hurry": cores / turns,
        "cores_left": log(cores),
        "chips_left": log(1 + len(state.chips)),
        "walk_to_chips": walk / 10,
        "walk_a_turn": walk / turns / 10,
        "heroes": len(party),
        "party_life": log(1 + sum(unit.hp for unit in party) / 100),
        "party_attack": sum(unit.atk for unit in party) / 100,
        "best_attack": max((unit.atk for unit in party), default=0) / 100,
        "party_cards": (sum(len(unit.cards) for unit in party) + sum(state.party.cards.values())) / 10,
        "gold": log(1 + state.party.gold / 10),
        "burdens": sum(burdens) / 100,
        "master_life": log(master.hp / 100 + 0.1),
        "monsters": sum(life_worth(book, unit, unit.hp) for unit in monsters) / 100,
        "mana": log(1 + state.secrets.mana / 10),
        "hand": sum(state.secrets.hand.values()) / 10,
        # The master's fall ends the match, so a threat to him counts in full until it is mortal.
        "threat_to_master": min(threat, _MORTAL_THREAT) if heroes_move else 0.0,
        "threat_to_party": 0.0 if heroes_move else log(1 + max(threat, 0)),
    }
