"""A small table to play a rule on: draw the corner of a dungeon, load the dice, act, and look."""

from collections import Counter, deque
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from fusefuda.engine import SPECTATOR, Dice, Table, heard_by
from fusefuda.games.dungeon_desu import DungeonDesu
from fusefuda.games.dungeon_desu.play import Play
from fusefuda.games.dungeon_desu.rules.statuses import inflict
from fusefuda.games.dungeon_desu.rules.turns import begin_turn
from fusefuda.games.dungeon_desu.setup.options import DungeonOptions
from fusefuda.games.dungeon_desu.squares import SQUARE_AT, in_reading_order
from fusefuda.games.dungeon_desu.state import CORES, PARTY, counted
from fusefuda.games.dungeon_desu.wire import Dungeon, Secrets, Supply
from fusefuda.library import builtin_game, texts_of
from fusefuda_protocol.texts import Texts

CLASSIC = builtin_game(DungeonDesu)
PACK_TEXT = files("fusefuda.games.dungeon_desu").joinpath("content/pack.toml").read_text("utf-8")
MASTER, HEROES, TEAMMATE = "p1", "p2", "p3"
HERO_HP = 200


def with_levers(pack=CLASSIC.pack, chip_distance=30, chests=4, **rules):
    """The classic game with its levers pinned and its heroes sturdy, so that tuning breaks no rule test."""
    pinned = {"monster_cap": 8, "mana_income_cap": 4, "gold_income_cap": 4, "purchases_per_turn": 2}
    pinned |= {
        "sheet_size": 4,
        "spare_blocks": 3,
        "spare_trap_chips": 3,
        "starting_gold": 0,
        "poison_turns": 3,
        "breather_hp": 0,
    }
    size = {"chests": chests, "trap_chips": 10, "chip_distance": chip_distance, "turn_limit": 20}
    sturdy = {kind: replace(unit, hp=HERO_HP) for kind, unit in pack.units.items() if unit.role != "monster"}
    return DungeonDesu(
        replace(
            pack,
            rules=replace(pack.rules, **(pinned | rules)),
            sizes={sheets: replace(each, **size) for sheets, each in pack.sizes.items()},
            units=pack.units | sturdy,
        )
    )


GAME = with_levers()
PACK = GAME.pack


@cache
def texts_for(language):
    return Texts(language, msgspec.to_builtins(texts_of(GAME)))


def active(name):
    return (PACK.skills.get(name) or PACK.cards[name]).active


def passive(name):
    return (PACK.skills.get(name) or PACK.cards[name]).passive


class LoadedDice(Dice):
    """Rolls what it was given, and then threes."""

    def __init__(self, seed):
        super().__init__(Dice.seeded(seed)._key)
        self.faces = deque()

    def roll(self, sides=6):
        self.draws += 1
        return self.faces.popleft() if self.faces else 3


class Sitting:
    """Plays only what a prompt offers, and audits every state."""

    def __init__(self, game=GAME, seed=0, **options):
        self.game, self.dice = game, LoadedDice(seed)
        options = DungeonOptions(**options)
        seats = tuple(f"p{number + 1}" for number in range(options.players))
        self._keep(game.setup(Table(seats, options), self.dice))

    def _keep(self, step):
        self.state, self.step = step.state, step
        self.game.audit(self.state)

    # Acting

    def do(self, kind, by=None, dice=(), **fields):
        action = {"kind": kind, **{name.rstrip("_"): value for name, value in fields.items()}}
        seats = [
            seat for seat, prompt in self.prompts.items() if by in (None, seat) and prompt.offered(action)
        ]
        assert seats, f"{action} is not offered"
        self.dice.faces = deque(dice)
        self._keep(self.game.apply(self.state, seats[0], action, self.dice))
        assert not self.dice.faces, "fewer dice were rolled than the test expects"

    def move(self, unit, to, dice=()):
        self.do("move", unit=unit, to=to, dice=dice)

    def attack(self, unit, target, dice=()):
        self.do("attack", unit=unit, target=target, dice=dice)

    def skill(self, unit, skill, **fields):
        self.do("skill", unit=unit, skill=skill, **fields)

    def resign(self, seat):
        self._keep(self.game.resign(self.state, seat, self.dice))

    def end_turn(self, dice=()):
        self.do("end_turn", dice=dice)

    def next_turn(self, times=1):
        """Pass until the side that is to play now plays again."""
        phase, turn = self.state.phase, self.state.turn + times
        while (self.state.phase, self.state.turn) != (phase, turn):
            self.do("pray" if self.state.altar == "open" else "end_turn")

    # Arranging

    def set(self, unit, **fields):
        changed = self.game.book.refitted(replace(self.state.units[unit], **fields))
        self.state = replace(self.state, units=self.state.units | {unit: changed})

    def kill(self, *units):
        for unit in units:
            self.set(unit, hp=0, at="", steps=0)

    def wear(self, unit, *cards):
        self._draw(cards)
        self.set(unit, cards=cards)
        self.set(unit, hp=self[unit].max_hp)

    def give(self, *cards, gold=0, materials=()):
        self._draw(cards)
        party = self.state.party
        party = replace(
            party,
            gold=party.gold + gold,
            cards=dict(Counter(party.cards) + Counter(cards)),
            materials=dict(Counter(party.materials) + Counter(materials)),
        )
        self.state = replace(self.state, party=party)

    def afflict(self, unit, status, turns=3):
        play = Play(self.game.book, self.state, self.dice)
        inflict(play, unit, status, turns)
        self.state = play.state

    def _draw(self, cards):
        for card in cards:
            self.state = replace(self.state, deck=counted(self.state.deck, card, -1))

    # Looking

    def __getitem__(self, unit):
        return self.state.units[unit]

    @property
    def prompts(self):
        return {} if self.outcome else self.game.prompts(self.state)

    @property
    def asked(self):
        return {seat: prompt.key for seat, prompt in self.prompts.items()}

    @property
    def choices(self):
        return {name: choice for prompt in self.prompts.values() for name, choice in prompt.choices.items()}

    def told(self, seat=None):
        """The prompt as a person gets it."""
        seat = seat or next(iter(self.prompts))
        return self.game.forecast_prompt(self.state, seat, self.prompts[seat])

    def results(self, choice):
        return self.told().choices[choice].about.get("results", {})

    def log(self, viewer=SPECTATOR, language="en"):
        return [texts_for(language).event(event) for event in self.heard(viewer)]

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    @property
    def party(self):
        return self.state.party

    @property
    def mana(self):
        return self.state.secrets.mana

    def picks(self, choice, field=None):
        if choice not in self.choices:
            return set()
        pick = self.choices[choice].pick
        return set(pick[field] if field else next(iter(pick.values())))

    def orders(self, unit):
        """What kinds of thing a unit can be told to do."""
        kinds = {choice.do["kind"] for choice in self.choices.values() if choice.do.get("unit") == unit}
        return kinds & {"move", "attack", "skill"}

    def lost(self, unit):
        return self[unit].max_hp - self[unit].hp

    def view(self, viewer=SPECTATOR):
        return msgspec.json.decode(msgspec.json.encode(self.game.view(self.state, viewer)))

    def bytes_for(self, viewer):
        return msgspec.msgpack.encode([self.game.view(self.state, viewer), self.prompts.get(viewer)])

    def heard(self, viewer=SPECTATOR, kind=None):
        """The events of the last action."""
        return [event for event in heard_by(viewer, self.step.events) if kind in (None, event["kind"])]


_UNITS = {"H": "hero", "W": "warrior", "M": "mage", "P": "priest", "D": "master"}
_CHIPS = {"^": "trap", "$": "chest", "*": "core"}
_PARKED = {"hero": "a8", "warrior": "b8", "mage": "c8", "priest": "d8", "master": "l8"}


def dungeon(
    *rows,
    turn="heroes",
    game=GAME,
    players=2,
    mana=0,
    hand=(),
    cores_destroyed=0,
    supply=None,
    orders=UNSET,
    **monsters,
):
    """Turn 1 in a hall of 12 by 8 squares, whose north-west corner, from a1, is drawn in `rows`.

    H, W, M and P are the party, D the master, # a block, ^ a trap, $ a chest, * a core, O a portal and
    E the entrance. `s` is a Slime, and `x="orc"` makes `x` an Orc. What is not drawn is parked along row 8.
    Everyone has rolled a 3. With `turn="altar"` the master has yet to pray, and with "master" that is past.
    `orders`, even empty, turns standing orders on.
    """
    table = Sitting(players=players, master=MASTER, standing_orders=orders is not UNSET)
    table.game = game
    drawn = {SQUARE_AT[x, y]: mark for y, row in enumerate(rows) for x, mark in enumerate(row.split())}
    marked = {mark: tuple(at for at in drawn if drawn[at] == mark) for mark in "#OE*"}
    places = _PARKED | {_UNITS[mark]: at for at, mark in drawn.items() if mark in _UNITS}
    units = {
        name: game.book.new_unit(name, "heroes" if name in PARTY else "master", at)
        for name, at in places.items()
    }
    for at, mark in drawn.items():
        if kind := {"s": "slime", **monsters}.get(mark):
            number = 1 + sum(unit.kind == kind for unit in units.values())
            units[f"{kind}#{number}"] = game.book.new_unit(kind, "master", at)
    chips = {at: _CHIPS[mark] for at, mark in drawn.items() if mark in _CHIPS}
    chips |= dict.fromkeys(("h8", "i8", "j8", "k8")[: CORES - cores_destroyed - len(marked["*"])], "core")
    heroes = table.state.seats[1:]
    state = replace(
        table.state,
        dungeon=Dungeon(
            4, ("a1", "e1", "i1", "a5", "e5", "i5"), marked["#"], marked["O"], (*marked["E"], "f8")[0]
        ),
        chips={at: chips[at] for at in in_reading_order(chips)},
        units=units,
        commanders={name: heroes[index % len(heroes)] for index, name in enumerate(PARTY)},
        cores_destroyed=cores_destroyed,
        secrets=Secrets(mana, dict(sorted(Counter(hand).items())), orders=orders),
        supply=Supply(hand_count=len(hand), **(supply or {})),
        turn=int(turn == "heroes"),
    )
    play = Play(game.book, state, table.dice)
    begin_turn(play, "heroes" if turn == "heroes" else "master")
    table.state = replace(play.state, altar="closed") if turn == "master" else play.state
    return table


def trapped(row, card, *rows, wearing=(), **setting):
    """The first hero in `row` steps east onto a trap, and the master plays `card`."""
    table = dungeon(row, *rows, hand=[card], **setting)
    marks = row.split()
    name = _UNITS[marks[marks.index("^") - 1]]
    table.wear(name, *wearing)
    table.move(name, SQUARE_AT[marks.index("^"), 0])
    table.do("spring", card=card)
    return table
