"""A small table for rule tests: lay a deck out, play, and look at what a player would see."""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import msgspec

from fusefuda.engine import Dice, Table, heard_by
from fusefuda.engine.referee import ActMove, Match, Referee, ResignMove, TakebackMove
from fusefuda.games.maidens_quest import MaidensQuest
from fusefuda.games.maidens_quest.rules.encounters import carry_on
from fusefuda.games.maidens_quest.rules.play import Play
from fusefuda.games.maidens_quest.state import Quest, State
from fusefuda.library import builtin_game, builtin_games, texts_of
from fusefuda_protocol.texts import Texts

CLASSIC = builtin_game(MaidensQuest)
AS_WRITTEN = builtin_games(MaidensQuest)["as-written"]
TOP_PASS = 7
"""The first pass at level 4."""
_REPEATED = "sword wand beads heart big_heart axe chest rat wolf moth lamp shield upgrade wild foresight"
_NEXT_STOP = " lamp . . . . ."


def small_pack_table(copies=None):
    """The small pack as plain data. `copies` gives a card namesakes: `sword2`, `sword3` and so on."""
    sections = tomllib.loads((Path(__file__).parent / "small_pack.toml").read_text())
    for section, cards in sections.items():
        for card in list(cards):
            cards[card]["name"] = {"en": card, "ja": card}
            if section in ("maidens", "captors"):
                cards[card]["blurb"] = cards[card]["name"]
            cards |= {f"{card}{number}": cards[card] for number in range(2, (copies or {}).get(card, 1) + 1)}
    return {"format": 1, "game": "maidens-quest", "id": "small", "name": {"en": "", "ja": ""}, **sections}


@cache
def small_game(*, namesakes=True, rules=None):
    """It is played by the classic pack's rules, unless others are given."""
    copies = {"blank": 30} | dict.fromkeys(_REPEATED.split(), 4) if namesakes else {}
    pack = msgspec.convert(small_pack_table(copies), MaidensQuest.pack_type)
    return MaidensQuest(msgspec.structs.replace(pack, rules=rules or CLASSIC.pack.rules))


@cache
def _texts(language):
    return Texts(language, msgspec.to_builtins(texts_of(CLASSIC)))


def say(key, facts, language="en"):
    return _texts(language).say(key, facts)


def tower(*layouts, passes=1, mode=None, difficulty="normal", instant_help=False, rules=None):
    """One layout a player, top card first. `sword/fine` gives a face, and `.` is a card with nothing on it.

    Without `REST` in it, a layout is followed by a lamp to stop at and enough cards to fan.
    """
    game = small_game(rules=rules)
    quests = {f"p{number}": _quest(game, layout, passes) for number, layout in enumerate(layouts, 1)}
    state = State(
        seats=tuple(quests),
        mode=mode or "solo",
        difficulty=difficulty,
        unlocks=dict.fromkeys(quests, ()),
        maidens=dict.fromkeys(quests, "heroine"),
        captor="tyrant",
        quests=quests,
        instant_help=instant_help,
    )
    events = []
    for seat in quests:
        play = Play(game.cards, state, seat, Dice.seeded(0))
        carry_on(play)
        state, events = play.new_state(), events + play.events
    referee = Referee(game, b"test")
    return Player(Sitting(referee, referee.position(Match(state.seats, state), events)), "p1")


def new_match(game, *, seed=0, unlocks=None, **options):
    chosen = msgspec.convert(options, game.options_type)
    seats = tuple(f"p{number}" for number in range(1, chosen.players + 1))
    referee = Referee(game, f"seed {seed}".encode())
    return Player(Sitting(referee, referee.start(Table(seats, chosen, unlocks or {}))), "p1")


def _quest(game, layout, passes):
    ahead, _, behind = (layout + _NEXT_STOP).partition("REST")
    seen, faces, parts = Counter(), {}, ([], [])
    for words, part in zip((ahead, behind), parts, strict=True):
        for word in words.split():
            kind, _, face = word.replace(".", "blank").partition("/")
            seen[kind] += 1
            card = kind if seen[kind] == 1 else f"{kind}{seen[kind]}"
            faces[card] = face or ("open" if "open" in game.cards[card] else next(iter(game.cards[card])))
            part.append(card)
    return Quest("heroine", dict(sorted(faces.items())), tuple(parts[0]), tuple(parts[1]), passes=passes)


class Sitting:
    def __init__(self, referee, position):
        self.referee = referee
        self.position = position
        self.log = list(position.events)

    def play(self, move):
        self.position = self.referee.play(self.position, move)
        self.log += self.position.events
        for quest in self.position.match.state.quests.values():
            in_hand = (quest.encounter.card, *quest.encounter.fan) if quest.encounter else ()
            assert sorted((*in_hand, *quest.ahead, *quest.behind)) == list(quest.faces)


class Player:
    def __init__(self, sitting, seat):
        self.sitting = sitting
        self.seat = seat
        self.game = sitting.referee.game

    def other(self, seat="p2"):
        return Player(self.sitting, seat)

    def do(self, *names):
        """Take choices by name. `upgrade:sword` will do for `upgrade:sword:whetstone`."""
        for name in names:
            fitting = [each for each in self.choices if each == name or each.startswith(f"{name}:")]
            assert fitting, f"{name} is not among {self.choices}"
            self.sitting.play(ActMove(self.seat, dict(self.prompt.choices[fitting[0]].do)))
        return self

    def resign(self):
        self.sitting.play(ResignMove(self.seat))

    def take_back(self):
        self.sitting.play(TakebackMove(self.seat))

    @property
    def state(self):
        return self.sitting.position.match.state

    @property
    def outcome(self):
        outcome = self.sitting.position.outcome
        return outcome and (outcome.winners, outcome.reason)

    @property
    def prompt(self):
        return self.sitting.position.prompts.get(self.seat)

    @property
    def choices(self):
        return list(self.prompt.choices) if self.prompt else []

    def offered(self, kind):
        """The cards that choices of this kind act on."""
        return [choice.do["card"] for choice in self.prompt.choices.values() if choice.do["kind"] == kind]

    def about(self, name):
        return self.prompt.choices[name].about

    @property
    def forecast(self):
        """The prompt as a person gets it."""
        return self.game.forecast_prompt(self.state, self.seat, self.prompt)

    def told(self, name):
        return next(each for full, each in self.forecast.choices.items() if f"{full}:".startswith(f"{name}:"))

    def reads(self, name):
        """A choice in English, with its notes."""
        choice = self.told(name)
        notes = [_texts("en").say(f"note.{note.partition('#')[0]}") for note in choice.about.get("notes", ())]
        return " | ".join([say(f"choice.{choice.do['kind']}", choice.do | choice.about), *notes])

    @property
    def log(self):
        return [say(f"event.{event['kind']}", event) for event in heard_by(self.seat, self.sitting.log)]

    @property
    def waits_for(self):
        wait = self.game.explain_wait(self.state, self.seat)
        return say(f"waiting.{wait['kind']}", wait)

    @property
    def account(self):
        return [say(f"outcome.{line['kind']}", line) for line in self.game.explain_outcome(self.state)]

    @property
    def view(self):
        return self.game.view(self.state, self.seat)

    @property
    def quest(self):
        return self.view["quests"][self.seat]

    @property
    def faces(self):
        return self.quest["cards"]

    @property
    def meeting(self):
        return self.quest["encounter"]["card"]

    @property
    def fan(self):
        return [shown["card"] for shown in self.quest["encounter"]["fan"]]

    def heard(self, kind):
        return [event for event in heard_by(self.seat, self.sitting.log) if event["kind"] == kind]

    @property
    def results(self):
        return [event["variant"] for event in self.heard("result") if event["seat"] == self.seat]

    @property
    def damage_taken(self):
        return sum(event["damage"] for event in self.heard("hurt") if event["seat"] == self.seat)
