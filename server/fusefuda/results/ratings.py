"""The arithmetic of ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from openskill.models import PlackettLuce

_START: Final = 1500
_POINTS_PER_MU: Final = 40
_SETTLED_AFTER: Final = 10
_MODEL: Final = PlackettLuce()


class Step(Struct, frozen=True, array_like=True):
    """What one match does to a skill. Steps give the same result in any order."""

    mu_added: float
    sigma_factor: float


class Skill(Struct, frozen=True, array_like=True):
    """`mu` starts at 0, not at OpenSkill's 25.

    The model adds up a team's `mu`, so from 25 it would take three newcomers to be far stronger than one,
    though a game with uneven sides is made to be fair.
    """

    mu: float = 0.0
    sigma: float = _MODEL.sigma
    matches: int = 0

    @property
    def rating(self) -> int:
        return round(_START + _POINTS_PER_MU * self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < _SETTLED_AFTER

    def after(self, step: Step) -> "Skill":
        return Skill(self.mu + step.mu_added, self.sigma * step.sigma_factor, self.matches + 1)


def steps(teams: Sequence[Sequence[Skill]], ranks: Sequence[int]) -> list[list[Step]]:
    """Each player's step, team by team. A lower rank is better."""
    before = [[_MODEL.rating(each.mu, each.sigma) for each in team] for team in teams]
    after = _MODEL.rate(before, ranks=[float(rank) for rank in ranks])
    return [
        [Step(new.mu - old.mu, new.sigma / old.sigma) for old, new in zip(team, rated, strict=True)]
        for team, rated in zip(teams, after, strict=True)
    ]
