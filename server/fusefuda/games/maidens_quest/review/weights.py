"""Fitted weights.

`python -m fusefuda.games.maidens_quest.tools.fit_chances` writes this file.
"""

from typing import Final

GETS_OUT: Final = {
    "base": -0.197,
    "captor.baron_mildew": -0.084,
    "captor.countess_gloam": -0.123,
    "captor.mother_bramble": -0.126,
    "captor.old_cinder": -0.056,
    "captor.prince_ever_after": 0.815,
    "captor.rat_queen": 0.137,
    "captor.the_hush": -0.108,
    "captor.the_orrery": -0.375,
    "captor.the_reflection": -0.374,
    "captor.warden_hasp": 0.098,
    "difficulty.advanced_exit": 0.375,
    "difficulty.advanced_rest": -1.105,
    "difficulty.easy": 2.127,
    "difficulty.extreme": -1.23,
    "difficulty.hard": -0.813,
    "difficulty.normal": 0.448,
    "exit": -0.225,
    "hearts": 1.012,
    "level": -0.148,
    "maiden.brannoch": 0.072,
    "maiden.kestrel": -0.353,
    "maiden.marisol": -0.272,
    "maiden.nonna": 0.133,
    "maiden.oriel": -0.135,
    "maiden.pim": 0.291,
    "maiden.tamsin": 0.096,
    "maiden.ysolt": -0.028,
    "obstacles": -0.665,
    "pass_left": 0.586,
    "passes": -0.495,
    "reserve": 0.476,
    "worth": 2.288,
}

OUTRANKS: Final = {
    "chase.exit": 0.287,
    "chase.hearts": 1.893,
    "chase.level": 0.22,
    "chase.obstacles": -0.88,
    "chase.out": 0.467,
    "chase.pass_left": 0.666,
    "chase.passes": -0.806,
    "chase.reserve": -0.057,
    "chase.worth": -0.473,
    "exit": 0.142,
    "hearts": -0.24,
    "level": 0.317,
    "obstacles": -1.04,
    "pass_left": 0.227,
    "passes": -0.554,
    "reserve": 0.608,
    "worth": 0.22,
}

ALL_GET_OUT: Final = {
    "alone": 0.761,
    "base": 0.883,
    "inside": -0.174,
}
