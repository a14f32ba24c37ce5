"""Matches that start with everything in reach, and a player eager to try it all."""

from msgspec.structs import replace

from fusefuda.engine import Dice, Table
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions

RICH_OPTIONS = {"players": 3, "master": "p1", "turn_limit": 4}
_APPETITE = {
    "change_job": 40,
    "ready": 40,
    "craft": 12,
    "summon": 8,
    "skill": 5,
    "attack": 3,
    "move": 3,
    "spring": 5,
    "equip": 3,
}


def enrich(game, state, dice):
    """From the master's draft to a party with every material, facing a master with every card."""
    state = game.apply(state, "p1", {"kind": "ready"}, dice).state
    cores = [at for at, chip in state.chips.items() if chip == "core"][: dice.below(4)]
    hand = dict.fromkeys(sorted(game.book.market), 1)
    materials = dict.fromkeys(sorted(game.pack.materials), 1) | {
        "sticky_fluid": 12,
        "pixie_wing": 2,
        "poison_fluid": 3,
    }
    return replace(
        state,
        chips={at: chip for at, chip in state.chips.items() if at not in cores},
        cores_destroyed=len(cores),
        party=replace(state.party, gold=30, materials=materials),
        secrets=replace(state.secrets, mana=70, hand=hand),
        supply=replace(state.supply, hand_count=len(hand)),
    )


def eagerly(game, state, seat, prompt, dice):
    """At random, but drawn to chips, recipes and the cards that open a job."""
    wanted = {(job.promotes, job.needs) for job in game.book.jobs.values()}
    for action in (
        each
        for name, choice in prompt.choices.items()
        if name.startswith("equip")
        for each in choice.actions()
    ):
        if (state.units[action["unit"]].kind, action["card"]) in wanted and dice.below(2):
            return action
    choices = [each for each in prompt.choices.values() for _ in range(_APPETITE.get(each.do["kind"], 1))]
    choice = dice.choice(choices)
    chips = [square for square in choice.pick.get("to", ()) if square in state.chips]
    picks = {**choice.pick, "to": chips} if chips else choice.pick
    return {**choice.do, **{field: dice.choice(values) for field, values in picks.items()}}


def rich_steps(game, seed):
    """Each step of one rich match, with the prompt that it answered."""
    dice = Dice.seeded(seed)
    state = enrich(
        game, game.setup(Table(("p1", "p2", "p3"), DungeonOptions(**RICH_OPTIONS)), dice).state, dice
    )
    while not game.outcome(state):
        seat, prompt = dice.choice(list(game.prompts(state).items()))
        step = game.apply(state, seat, eagerly(game, state, seat, prompt, dice), dice)
        yield prompt, step
        state = step.state
