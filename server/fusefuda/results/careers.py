"""A career is all that one profile id has played. Joined profiles keep theirs apart, and read them as one.

So a join moves nothing, and cannot lose or double a result that is being counted at that moment.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fusefuda.profiles.records import PROFILE_LIFETIME, Found, ids_of
from fusefuda.results.ratings import Skill, Step
from fusefuda.results.stored import decoded
from fusefuda.store.interface import Store
from fusefuda_protocol.results import GameResults, PastMatch, Results, Tally, Verdict

NAMESPACE: Final = "careers"
MATCHES_KEPT: Final = 200
_IDS_KEPT: Final = 1000


class Share(Struct, frozen=True, omit_defaults=True):
    """One player's part of a result. `others` has the profile, or "", of each name in `match.others`."""

    match: PastMatch
    others: tuple[str, ...] = ()
    step: Step | None = None


class Career(Struct, frozen=True, omit_defaults=True):
    """`tallies` goes by game, then by side or "". `counted` has the ids of the latest results."""

    shares: tuple[Share, ...] = ()
    tallies: dict[str, dict[str, dict[Verdict, int]]] = {}
    skills: dict[str, Skill] = {}
    counted: tuple[str, ...] = ()

    def skill(self, game: str) -> Skill:
        return self.skills.get(game, Skill())

    def adding(self, result_id: str, share: Share) -> "Career":
        game, side, verdict = share.match.game, share.match.side or "", share.match.result
        sides = self.tallies.get(game, {})
        tally = sides.get(side, {})
        return Career(
            (*self.shares, replace(share, step=None))[-MATCHES_KEPT:],
            self.tallies | {game: sides | {side: tally | {verdict: tally.get(verdict, 0) + 1}}},
            self.skills | ({game: self.skill(game).after(share.step)} if share.step else {}),
            (*self.counted, result_id)[-_IDS_KEPT:],
        )


async def read(store: Store, owner: str) -> tuple[Career, bytes | None]:
    stored = await store.get(NAMESPACE, owner)
    return Career() if stored is None else decoded(stored, Career), stored


async def write(store: Store, owner: str, stored: bytes | None, career: Career) -> bool:
    """False if it has changed since it was read."""
    return await store.swap(NAMESPACE, owner, stored, msgspec.json.encode(career), PROFILE_LIFETIME)


async def careers_of(store: Store, found: Found) -> dict[str, Career]:
    """By profile id, the profile's present id first."""
    return {owner: (await read(store, owner))[0] for owner in await ids_of(store, found)}


def leading(careers: Mapping[str, Career], game: str) -> tuple[str, Skill]:
    """The career whose rating stands: the one with the most rated matches of that game."""
    owner = max(careers, key=lambda each: careers[each].skill(game).matches)
    return owner, careers[owner].skill(game)


async def skill_of(store: Store, found: Found, game: str) -> Skill:
    return leading(await careers_of(store, found), game)[1]


def summary(careers: Mapping[str, Career], listed_as: Mapping[str, str]) -> Results:
    """`listed_as` has her name on each leaderboard that she chose, by game."""
    totals: dict[str, dict[str, Counter[Verdict]]] = {game: {} for game in listed_as}
    for career in careers.values():
        for game, sides in career.tallies.items():
            for side, tally in sides.items():
                totals.setdefault(game, {}).setdefault(side, Counter()).update(tally)
    games = []
    for game, by_side in sorted(totals.items()):
        _, skill = leading(careers, game)
        tallies = [Tally(n["win"], n["draw"], n["loss"], side or None) for side, n in sorted(by_side.items())]
        rating = skill.rating if skill.matches else None
        provisional = rating is not None and skill.provisional
        games.append(GameResults(game, tallies, skill.matches, rating, provisional, listed_as.get(game)))
    matches = [share.match for career in careers.values() for share in reversed(career.shares)]
    return Results(games, sorted(matches, key=lambda match: -match.at)[:MATCHES_KEPT])
