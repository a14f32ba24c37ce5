"""Games that give `imagine` and no judgement."""

import sys

from fusefuda.library import builtin_game
from tests.support.example_game import FOLDER, SHELL
from tests.support.kuhn_poker import KuhnPoker

sys.path.append(str(FOLDER.with_name("liars-dice")))

from liars_dice import LiarsDice

LIARS_DICE = builtin_game(LiarsDice)
KUHN = KuhnPoker(SHELL.pack)
