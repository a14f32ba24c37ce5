"""Replays of random matches, made without a server."""

import hashlib

from fusefuda.engine import Dice
from fusefuda.engine.dice import match_key
from fusefuda.engine.referee import ActMove, Referee, TakebackMove
from fusefuda.replays import MatchRecord, RecordedStep, build_replay
from fusefuda.simulation.match import table_for
from fusefuda.simulation.running import options_for


def random_record(game, options=None, seed=0):
    table = table_for(options_for(game, options or {}))
    server_seed = hashlib.sha256(f"server {seed}".encode()).digest()
    entropy = {seat: f"entropy of {seat}" for seat in table.seats}
    referee, dice = Referee(game, match_key(server_seed, entropy)), Dice.seeded(seed)
    position = referee.start(table)
    steps = [RecordedStep(None, position.match.state, position.events, game.revision)]
    while position.outcome is None:
        seat = dice.choice(list(position.prompts))
        prompt = position.prompts[seat]
        action = prompt.random_action(dice)
        if action["kind"] == "ready" and dice.below(2):
            action = next(dice.choice(list(prompt.choices.values())).actions())
        undo = position.match.undo_seat == seat and dice.below(2) == 0
        move = TakebackMove(seat) if undo else ActMove(seat, action)
        position = referee.play(position, move)
        steps.append(RecordedStep(move, position.match.state, position.events, game.revision))
    names = dict(zip(table.seats, ["Aki", "ゆう", "Cleo", "Dan", "Emi"], strict=False))
    return MatchRecord("ABC123", server_seed, entropy, table, names, position.outcome, steps)


def recorded(game, options=None, seed=0):
    return build_replay(game, random_record(game, options, seed))
