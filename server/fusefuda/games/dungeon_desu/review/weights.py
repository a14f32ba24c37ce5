"""Fitted weights.

`python -m fusefuda.games.dungeon_desu.tools.fit_chances` writes this file.
"""

from typing import Final

HEROES_WIN: Final = {
    "base": -0.183,
    "best_attack": 0.165,
    "burdens": -0.341,
    "chips_left": -0.102,
    "cores_left": -0.735,
    "gold": -0.012,
    "hand": -0.701,
    "heroes": 0.72,
    "heroes_move": -0.248,
    "hurry": -1.045,
    "mana": -0.338,
    "master_life": -1.0,
    "master_near": 0.12,
    "monsters": -0.309,
    "party_attack": 0.824,
    "party_cards": 0.535,
    "party_life": 0.053,
    "small_dungeon": 0.582,
    "threat_to_master": 0.514,
    "threat_to_party": -0.6,
    "turns_left": 0.077,
    "walk_a_turn": -1.707,
    "walk_to_chips": -0.436,
}
