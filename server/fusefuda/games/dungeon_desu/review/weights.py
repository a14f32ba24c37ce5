"""Fitted weights.

`python -m fusefuda.games.dungeon_desu.tools.fit_chances` writes this file.
"""

from typing import Final

HEROES_WIN: Final = {
    "base": -0.31,
    "best_attack": 0.295,
    "burdens": -0.297,
    "chips_left": -0.293,
    "cores_left": -0.334,
    "gold": -0.027,
    "hand": -0.151,
    "heroes": 0.549,
    "heroes_move": -0.138,
    "hurry": -1.54,
    "mana": -0.16,
    "master_life": -1.03,
    "monsters": -0.21,
    "party_attack": 0.733,
    "party_cards": 0.225,
    "party_life": 0.319,
    "small_dungeon": 0.492,
    "threat_to_master": 0.213,
    "threat_to_party": -0.579,
    "turns_left": 0.054,
    "walk_a_turn": -0.786,
    "walk_to_chips": -0.363,
}
