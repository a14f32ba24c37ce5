"""Every way for a match to end, and how to bring it about."""

from typing import NamedTuple

from tests.sweep.length import LONG
from tests.sweep.rehearsal import Rehearsal

DUNGEON, MAIDEN = "dungeon-desu", "maidens-quest"
MOST_SEEDS = 500


class Ending(NamedTuple):
    """`winners` is how many seats win. The search begins at `seed`, where it last succeeded."""

    game: str
    options: dict
    reason: str
    winners: int
    styles: tuple = ()
    seed: int = 0

    def __str__(self):
        mode = self.options.get("mode") or f"{self.options['players']}-players"
        return f"{self.game}-{mode}-{self.reason}-{self.winners}-win"

    def search(self):
        """A rehearsal that ends so."""
        for seed in range(self.seed, self.seed + MOST_SEEDS):
            match = Rehearsal(self.game, self.options, seed, self.styles).play_out()
            if (match.outcome.reason, len(match.outcome.winners)) == (self.reason, self.winners):
                return match
        raise AssertionError(f"None of {MOST_SEEDS} seeds reaches {self}.")


def _dungeon(players, **more):
    return {"players": players, "sheets": 4, "master": "p1"} | more


def _quest(mode, difficulty="easy"):
    return {"mode": mode, "difficulty": difficulty}


def _dungeon_endings(players):
    heroes = players - 1
    return [
        Ending(DUNGEON, _dungeon(players), "cores_destroyed", heroes, ("idly",), 5),
        Ending(DUNGEON, _dungeon(players), "master_slain", heroes, ("badly",), 3),
        Ending(DUNGEON, _dungeon(players), "party_wiped", 1, ("well", *["badly"] * heroes), 5),
        Ending(DUNGEON, _dungeon(players, turn_limit=1), "time_up", 1),
    ]


BY_THE_RULES = [
    *_dungeon_endings(2),
    *(_dungeon_endings(3) + _dungeon_endings(5) if LONG else []),
    Ending(MAIDEN, _quest("solo"), "captor_defeated", 1, seed=9),
    Ending(MAIDEN, _quest("solo"), "escaped", 1, seed=30),
    Ending(MAIDEN, _quest("solo"), "survived", 1, seed=34),
    Ending(MAIDEN, _quest("solo", "extreme"), "out_of_health", 0, seed=7),
    Ending(MAIDEN, _quest("solo", "hard"), "time_up", 0, seed=1),
    Ending(MAIDEN, _quest("race"), "captor_defeated", 1, seed=30),
    Ending(MAIDEN, _quest("race"), "escaped", 1, seed=14),
    Ending(MAIDEN, _quest("race"), "survived", 1, seed=17),
    Ending(MAIDEN, _quest("race"), "survived", 2, seed=26),
    Ending(MAIDEN, _quest("race", "extreme"), "out_of_health", 0, seed=10),
    Ending(MAIDEN, _quest("race", "hard"), "time_up", 0),
    Ending(MAIDEN, _quest("coop"), "captor_defeated", 2),
    Ending(MAIDEN, _quest("coop"), "escaped", 2, seed=17),
    Ending(MAIDEN, _quest("coop"), "survived", 2, seed=14),
    Ending(MAIDEN, _quest("coop", "extreme"), "out_of_health", 0),
    Ending(MAIDEN, _quest("coop", "hard"), "time_up", 0, seed=1),
]


def resign(table, seat):
    table.sockets[seat].send(t="resign")
    table.sockets[seat].sync()


def stay_away(table, seat):
    other = table.sockets[next(each for each in table.rehearsal.seats if each != seat)]
    while seat not in table.rehearsal.position.prompts:
        table.play(table.rehearsal.next_seat())
    table.sockets[seat].connection.close()
    other.until(lambda: "win" in other.view.get("can", {}).get("claim", {}).get(seat, ()))
    other.send(t="claim", seat=seat, how="win")
    other.sync()
    table.join(seat)


def run_out_of_time(table, seat):
    """The others move only when the seat waits for them, or to earn the increment that keeps them safe."""
    match, watcher = table.rehearsal, table.spectator
    while True:
        clocks = watcher.sync()["room"]["clocks"]
        table.follow_forfeits(watcher)
        if match.position.match.resigned:
            return
        asked = match.position.prompts
        pressed = [
            each for each in asked if each != seat and (seat not in asked or clocks[each]["left"] < 60_000)
        ]
        if pressed:
            table.play(pressed[0])
        else:
            watcher.receive()


class Forfeit(NamedTuple):
    game: str
    options: dict
    how: object
    seat: str = "p1"

    def __str__(self):
        return f"{self.game}-{self.options.get('mode', self.seat)}-{self.how.__name__}"

    @property
    def room(self):
        return {"clock": {"bank": 1, "increment": 600}} if self.how is run_out_of_time else {}

    def rehearsals(self):
        styles = ("idly", "idly") if self.game == DUNGEON else ()
        return (Rehearsal(self.game, self.options, seed, styles) for seed in range(10))


# Nobody can claim the win from a partner, or from herself, so absence ends no co-op or solo quest.
FORFEITS = [
    *(
        Forfeit(DUNGEON, _dungeon(2), how, seat)
        for how in (resign, stay_away, run_out_of_time)
        for seat in (("p1", "p2") if LONG else ("p1",) if how is stay_away else ("p2",))
    ),
    *(Forfeit(MAIDEN, _quest("race"), how) for how in (resign, stay_away, run_out_of_time)),
    *(Forfeit(MAIDEN, _quest(mode), how) for mode in ("solo", "coop") for how in (resign, run_out_of_time)),
]
