"""The shell game with other ways of being seated."""

from typing import Literal

from msgspec.structs import replace

from tests.support.example_game import Options, ShellGame


class ForFour(Options, frozen=True):
    players: Literal[4] = 4


class Sided(ShellGame):
    """`rounds` is even if the seats have changed sides."""

    sides = ("hider", "seeker")

    def assign_sides(self, options, sides):
        return replace(options, rounds=4 if sides.get("p1") == "seeker" or sides.get("p2") == "hider" else 5)

    def side(self, state, seat):
        return self.sides[(seat == "p1") != state.rounds % 2]
