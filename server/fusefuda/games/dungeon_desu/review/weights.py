"""Fitted weights.

`python -m fusefuda.games.dungeon_desu.tools.fit_chances` writes this file.
"""

from typing import Final

HEROES_WIN: Final = {
    "base": -0.275,
    "best_attack": 0.21,
    "burdens": -0.307,
    "chips_left": -0.292,
    "cores_left": -0.325,
    "gold": -0.014,
    "hand": -0.148,
    "heroes": 0.545,
    "heroes_move": -0.138,
    "hurry": -1.63,
    "mana": -0.159,
    "master_life": -1.008,
    "monsters": -0.213,
    "party_attack": 0.812,
    "party_cards": 0.284,
    "party_life": 0.313,
    "small_dungeon": 0.482,
    "threat_to_master": 0.216,
    "threat_to_party": -0.579,
    "turns_left": 0.032,
    "walk_a_turn": -0.633,
    "walk_to_chips": -0.377,
}
