"""In seeded matches played at random, what a player was told is what then happens."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import pytest

from fusefuda.engine import SPECTATOR, Dice, Table, heard_by, replace
from fusefuda.games.dungeon_desu.board import board_of
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions
from fusefuda.games.dungeon_desu.squares import squares_along, squares_in
from fusefuda.games.dungeon_desu.state import PARTY
from fusefuda.games.dungeon_desu.telling.results import result_of
from tests.games.dungeon_desu.rich_match import eagerly, enrich
from tests.games.dungeon_desu.table import CLASSIC as GAME
from tests.games.dungeon_desu.table import MASTER, texts_for

MATCHES = 24


class Turn(NamedTuple):
    before: object
    seat: str
    prompt: object
    action: dict
    after: object
    events: list

    @property
    def choice(self):
        return self.prompt.choice_of(self.action)

    @property
    def result(self):
        value = self.action.get(next(iter(self.choice.pick), ""))
        return result_of(self.choice.about.get("results", {}), value)


@cache
def played(seed):
    """Every third match starts plainly. The others start rich, and half of those with one side frail."""
    dice, players = Dice.seeded(seed), 2 + seed % 2
    options = DungeonOptions(players=players, master=MASTER, sheets=4, turn_limit=5)
    state = GAME.setup(Table(("p1", "p2", "p3")[:players], options), dice).state
    if seed % 3:
        state = enrich(GAME, state, dice)
    if seed % 3 == 2:
        frail = PARTY if seed % 2 else ("master",)
        state = replace(state, units=state.units | {name: replace(state.units[name], hp=9) for name in frail})
    if seed == MATCHES - 1:
        # Random play seldom wipes out a party by a blow that was sure to do it, so here poison does.
        doomed = {name: replace(state.units[name], statuses={"poisoned": 3}) for name in PARTY}
        state = replace(state, units=state.units | doomed)
    turns = []
    while not GAME.outcome(state):
        seat, prompt = dice.choice(list(GAME.prompts(state).items()))
        action = eagerly(GAME, state, seat, prompt, dice)
        step = GAME.apply(state, seat, action, dice)
        turns.append(
            Turn(state, seat, GAME.forecast_prompt(state, seat, prompt), action, step.state, step.events)
        )
        state = step.state
    return turns


def all_turns():
    return [turn for seed in range(MATCHES) for turn in played(seed)]


def hp_of(state, name):
    return state.units[name].hp if name in state.units else 0


def test_every_sure_ending_was_marked_and_every_other_was_called_possible():
    met = Counter()
    for seed in range(MATCHES):
        last = played(seed)[-1]
        won = last.seat in last.after.winners
        others = [
            GAME.apply(GAME.scramble(last.before, last.seat, dice), last.seat, last.action, dice).state
            for dice in map(Dice.seeded, range(40))
        ]
        if sure := all(each.winners == last.after.winners for each in others):
            assert last.result.get("ends") == ("win" if won else "loss"), (seed, last.action)
            assert last.choice.ends or last.choice.pick
        else:
            assert last.result.get("may_win" if won else "may_lose"), (seed, last.action)
        met[last.after.ending, sure] += 1
    assert {ending for ending, sure in met if sure} >= {"time_up", "party_wiped", "master_slain"}


def test_a_result_leaves_out_no_change_and_its_deaths_and_statuses_come_true():
    met = Counter()
    for turn in all_turns():
        result, before, after = turn.result, turn.before, turn.after
        if before.phase not in ("master", "heroes") or result.get("chip"):
            continue
        promised = GAME.promised_changes(turn.choice, turn.action)
        was, now = GAME.read_gauges(before, turn.seat), GAME.read_gauges(after, turn.seat)
        for gauge in was:
            least, most = promised.get(gauge, (0, 0))
            assert least <= now.get(gauge, 0) - was[gauge] <= most, (turn.action, gauge)
        fallen = {name for name, unit in before.units.items() if unit.hp and not hp_of(after, name)}
        assert {*result.get("falls", ())} <= fallen <= {*result.get("falls", ()), *result.get("may_fall", ())}
        for name, statuses in result.get("statuses", {}).items():
            assert set(statuses) <= set(after.units[name].statuses)
        broken = [event.data["card"] for event in turn.events if event.data["kind"] == "card_broken"]
        assert set(result.get("breaks", ())) <= set(broken)
        met.update(list(result))
    assert {"hp", "gold", "mana", "falls", "statuses", "breaks"} <= set(met)


def test_a_unit_walks_the_path_that_was_shown():
    moves = [turn for turn in all_turns() if turn.action["kind"] == "move"]
    for turn in moves:
        routes = dict(zip(turn.choice.pick["to"], turn.choice.about["paths"].split(), strict=True))
        shown = squares_along(turn.before.units[turn.action["unit"]].at, routes[turn.action["to"]])
        assert shown == list(turn.events[0].data["path"]) and shown[-1] == turn.action["to"]
    assert len(moves) > 200


def test_no_unit_is_hit_on_a_square_that_was_not_called_threatened():
    """A card, a job or a broken block changes what a foe can do, so the forecast before it is dropped."""
    hits = 0
    for seed in range(MATCHES):
        told = {}
        for turn in played(seed):
            side, kind = turn.before.sides[turn.seat], turn.action["kind"]
            if "threats" in turn.prompt.about:
                told[side] = turn.prompt.about["threats"], turn.before.units
            other = "master" if side == "heroes" else "heroes"
            kinds = {event.data["kind"] for event in turn.events}
            if kinds & {"card_used", "equipped", "job_changed", "block_broken", "displaced", "summoned"}:
                told.pop(other, None)
            if kind in ("attack", "skill") and other in told:
                (threats, then), foe = told[other], turn.action["unit"]
                target = turn.before.units.get(turn.action.get("target"))
                if target and target.side == other and foe in then:
                    place = squares_in(board_of(turn.before.dungeon).floor).index(target.at)
                    assert int(threats[foe], 16) >> place & 1, (seed, turn.action)
                    hits += 1
    assert hits > 20


def test_a_choice_is_either_offered_or_explained():
    usual = {
        "master": ("summon", "buy", "place_block", "lay_chip", "swap_chips", "reshuffle", "end_turn"),
        "heroes": ("buy", "buy_material", "draw_skill", "craft"),
    }
    for turn in all_turns():
        if "off" in turn.prompt.about:
            off, choices = turn.prompt.about["off"], turn.prompt.choices
            assert all((name in off) != (name in choices) for name in usual[turn.before.phase])
            assert not off.keys() & choices.keys()
            assert all(texts_for("ja").has(f"off.{why}") for why in off.values())


class Accounts:
    """What a reader works out from the English log alone."""

    PURSES = (
        (r"starts with (\d+) gold|party gains (\d+) gold|\(\+(\d+) gold\)", "gold", 1),
        (r"party (?:pays|loses) (\d+) gold", "gold", -1),
        (r"master with (\d+) mana|gains (\d+) mana|\(\+(\d+) mana\)", "mana", 1),
        (r"(?:pays|for) (\d+) mana", "mana", -1),
    )

    def __init__(self, view):
        self.purses = {"gold": view["party"].gold if "party" in view else 0, "mana": 0}
        if "secrets" in view:
            self.purses["mana"] = view["secrets"].mana
        self.hp = {name_of(name): unit.hp for name, unit in view["units"].items()}
        self.hp = {name_of(name): GAME.pack.units[name].hp for name in (*PARTY, "master")} | self.hp
        self.full_hp = {unit.name.en: unit.hp for unit in GAME.pack.units.values()}

    def read(self, line):
        for pattern, purse, sign in self.PURSES:
            for found in re.finditer(pattern, line):
                self.purses[purse] += sign * int(found[found.lastindex])
        if found := re.match(r"(.+) (?:takes|loses) (\d+) (?:damage|HP).*\((\d+) HP left\)", line):
            # A unit that gets back up has more left than the blow would leave. The next line says why.
            left = self.hp[found[1]] - int(found[2])
            assert int(found[3]) == left or left <= 0, line
            self.hp[found[1]] = int(found[3])
        elif found := re.match(r"(.+) heals (\d+) \((\d+) HP", line):
            self.hp[found[1]] += int(found[2])
            assert self.hp[found[1]] == int(found[3]), line
        elif found := re.match(r"(.+) returns to life.*\((\d+) HP", line):
            self.hp[found[1]] = int(found[2])
        elif found := re.match(r"((.+) \d+) appears", line):
            self.hp[found[1]] = self.full_hp[found[2]]
        elif found := re.match(r"(.+) becomes (.+)!", line):
            self.hp[found[2]] = self.hp.pop(found[1])


def name_of(name):
    kind, _, number = name.partition("#")
    return f"{GAME.pack.units[kind].name.en} {number}".strip()


@pytest.mark.parametrize("viewer", [MASTER, "p2", SPECTATOR])
def test_gold_mana_and_hp_add_up_from_the_log_under_each_heros_present_name(viewer):
    heard = set()
    for seed in range(MATCHES):
        turns = played(seed)
        accounts = Accounts(GAME.view(turns[0].before, viewer))
        for turn in turns:
            for event in heard_by(viewer, turn.events):
                accounts.read(texts_for("en").event(event))
                heard.add(event["kind"])
            view = GAME.view(turn.after, viewer)
            if "party" in view:
                assert accounts.purses["gold"] == view["party"].gold, (seed, turn.action)
                hp = {
                    name_of(each.kind if name in PARTY else name): each.hp
                    for name, each in view["units"].items()
                }
                assert {name: left for name, left in accounts.hp.items() if left or name in hp} == hp
            if "secrets" in view:
                assert accounts.purses["mana"] == view["secrets"].mana, (seed, turn.action)
    assert {"hp_capped", "job_changed", "mana_gained", "gold_lost", "revived", "purses_filled"} <= heard
