"""Fitted weights.

`python -m fusefuda.games.maidens_quest.tools.fit_chances` writes this file.
"""

from typing import Final

GETS_OUT: Final = {
    "base": 0.683,
    "captor.baron_mildew": 0.015,
    "captor.countess_gloam": -0.082,
    "captor.old_cinder": 0.044,
    "captor.prince_ever_after": 0.784,
    "captor.rat_queen": 0.165,
    "captor.the_hush": -0.123,
    "captor.the_orrery": -0.345,
    "captor.the_reflection": -0.111,
    "captor.warden_hasp": 0.334,
    "difficulty.advanced_exit": 0.495,
    "difficulty.advanced_rest": -0.983,
    "difficulty.easy": 2.055,
    "difficulty.extreme": -1.133,
    "difficulty.hard": -0.405,
    "difficulty.normal": 0.654,
    "exit": -0.224,
    "hearts": 0.426,
    "level": -0.233,
    "maiden.brannoch": 0.126,
    "maiden.kestrel": -0.136,
    "maiden.marisol": -0.143,
    "maiden.nonna": 0.134,
    "maiden.oriel": -0.14,
    "maiden.pim": 0.505,
    "maiden.tamsin": 0.281,
    "maiden.ysolt": 0.057,
    "obstacles": -0.939,
    "pass_left": 0.575,
    "passes": -0.452,
    "reserve": 0.476,
    "worth": 1.858,
}

OUTRANKS: Final = {
    "chase.exit": 0.007,
    "chase.hearts": 2.327,
    "chase.level": 0.308,
    "chase.obstacles": -1.328,
    "chase.out": 0.636,
    "chase.pass_left": 0.379,
    "chase.passes": -1.133,
    "chase.reserve": -0.07,
    "chase.worth": -0.22,
    "exit": 0.07,
    "hearts": 0.318,
    "level": 0.056,
    "obstacles": -0.431,
    "pass_left": 0.303,
    "passes": -0.318,
    "reserve": 0.33,
    "worth": 0.541,
}

ALL_GET_OUT: Final = {
    "alone": 0.803,
    "base": 0.516,
    "inside": 0.17,
}
