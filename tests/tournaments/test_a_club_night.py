"""Seventeen players, four rounds and two nodes, of which one is killed."""

import asyncio
import csv
import io
from collections import Counter, defaultdict

from openskill.models import PlackettLuce

from tests.conftest import running_nodes
from tests.support.player import http
from tests.support.waiting import eventually
from tests.tournaments.club import Event

PLAYERS = range(1, 18)


class Scorer:
    """Keeps the score by hand, from the outcomes that the players saw. It uses no code of the server."""

    def __init__(self):
        self.model = PlackettLuce()
        self.skills = {player: self.model.rating() for player in PLAYERS}
        self.matches, self.byes, self.beat, self.met = (
            Counter(),
            Counter(),
            defaultdict(list),
            defaultdict(list),
        )

    def won(self, winner, loser, rated=True):
        self.beat[winner].append(loser)
        self.met[winner].append(loser)
        self.met[loser].append(winner)
        if rated:
            self.matches.update((winner, loser))
            teams = self.model.rate([[self.skills[winner]], [self.skills[loser]]])
            (self.skills[winner],), (self.skills[loser],) = teams

    def standings(self):
        points = {player: len(self.beat[player]) + self.byes[player] for player in PLAYERS}
        merits = {
            each: (points[each], sum(map(points.get, self.met[each])), sum(map(points.get, self.beat[each])))
            for each in PLAYERS
        }
        return sorted(
            (1 + sum(other > own for other in merits.values()), each, *own) for each, own in merits.items()
        )

    def ratings(self):
        return {
            each: (count, round(1500 + 40 * (self.skills[each].mu - 25)))
            for each, count in self.matches.items()
        }


def ratings_at(event):
    results = {
        each: http(f"{event.url}/api/profile/results", {"key": event.key(each)})[1] for each in PLAYERS
    }
    return {
        player: (game["rated_matches"], game["rating"])
        for player, own in results.items()
        for game in own["games"]
        if game["rated_matches"]
    }


async def play_out(table, pair, scorer):
    outcome, _ = await asyncio.gather(*(each.play((table["first"], table["second"])) for each in pair))
    winner, loser = ("first", "second") if outcome["winners"] == ["p1"] else ("second", "first")
    scorer.won(table[winner], table[loser])
    await asyncio.gather(*(each.leave() for each in pair))


async def test_standings_and_ratings_follow_from_the_outcomes():
    with running_nodes("redis") as nodes:
        survivor, doomed = urls = list(nodes.urls)
        event, scorer, leaver = Event(survivor, 17, rounds=4, rated=True, no_show_after=8), Scorer(), 7
        for number in range(1, 5):
            if number == 3:
                assert event.ask("withdraw", leaver)["you"]["status"] == "withdrawn"
            shown = event.ask("start", url=urls[1], round=number)["event"]["shown"]
            tables = shown["tables"]
            scorer.byes.update(shown["byes"])
            seated = [each[who] for each in tables for who in ("first", "second")]
            assert sorted(seated + shown["byes"]) == [
                each for each in PLAYERS if number < 3 or each != leaver
            ]
            if number == 1:
                lonely = tables.pop()
                assert await (await event.sit(lonely["second"], lonely, doomed)).act(kind="ready") is None
                scorer.won(lonely["second"], lonely["first"], rated=False)
            pairs = await asyncio.gather(*(event.begin(each, urls) for each in tables))
            if number == 2:
                # Half of the matches end just before the node dies, and the others go on without it.
                await asyncio.gather(*(play_out(tables.pop(), pairs.pop(), scorer) for _ in range(4)))
                nodes.servers[1].kill()
                urls[1] = survivor
                for table, (_, cut_off) in zip(tables, pairs, strict=True):
                    await cut_off.join(survivor, table["code"])
            await asyncio.gather(*(play_out(*each, scorer) for each in zip(tables, pairs, strict=True)))
            view = await event.round_over()
            await eventually(lambda: {p: each[0] for p, each in ratings_at(event).items()} == scorer.matches)
            if number == 2:
                urls[1] = nodes.servers[1].start().url

        columns = ("rank", "player", "points", "buchholz", "sonneborn_berger")
        assert view["phase"] == "over"
        assert [tuple(map(row.get, columns)) for row in view["standings"]] == scorer.standings()
        assert ratings_at(event) == scorer.ratings()
        assert all(len(set(others)) == len(others) for others in scorer.met.values())
        sheet = csv.DictReader(io.StringIO(http(f"{urls[1]}/api/events/{event.code}/standings.csv")[1][1:]))
        assert [tuple(float(row[each]) for each in columns) for row in sheet] == scorer.standings()

        was = view["shown"]["tables"][0]["result"]
        corrected = event.ask("correct", round=4, table=1, result="second" if was == "first" else "first")
        assert corrected["event"]["standings"] != view["standings"]
        assert ratings_at(event) == scorer.ratings()
