"""Standing orders answer every trap at once, and tell the heroes no more than what springs."""

from functools import partial

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fusefuda.bots import sight_of
from fusefuda.conformance import check_mode
from fusefuda.engine import REVEALED, SPECTATOR, Dice
from fusefuda.games.dungeon_desu.state import PARTY
from fusefuda.games.dungeon_desu.tools import hand_overs
from fusefuda.library import Library
from fusefuda.rooms.rules import deadlines, lobby, options, play
from fusefuda.rooms.rules.devices import Arrival
from fusefuda.rooms.rules.ledger import EXTRAS_BUDGET
from fusefuda.rooms.rules.live import Context, LiveRoom
from fusefuda.rooms.rules.presence import Presence
from fusefuda.rooms.rules.room import Member, Room, Settings
from fusefuda.rooms.rules.settle import settle
from tests.games.dungeon_desu.rich_match import eagerly
from tests.games.dungeon_desu.table import CLASSIC, GAME, HEROES, MASTER, PACK, TEAMMATE, Sitting, dungeon
from tests.games.dungeon_desu.test_bot import check_imagined, either_level, play_turn

TRAPS = [name for name, card in PACK.cards.items() if card.type == "trap"]
HANDS = st.lists(st.sampled_from(TRAPS), max_size=4)
LISTS = st.lists(st.sampled_from(TRAPS), unique=True).map(tuple)
ORDERS = st.dictionaries(st.sampled_from(PARTY), LISTS)
seeded = settings(max_examples=60, deadline=None, derandomize=True)


def step_on_trap(table, hero="warrior", at="b1"):
    """The card that springs, and the reason that the master is given."""
    table.move(hero, at)
    (followed,) = table.heard(MASTER, "orders_followed")
    assert [event["card"] for event in table.heard(kind="trap_sprung")] == [
        *filter(None, [followed.get("card")])
    ]
    return followed.get("card"), followed["variant"]


def plans(table):
    return table.view(MASTER)["trap_plans"]


def all_shown(table, viewer):
    prompt = table.told(viewer) if viewer in table.prompts else None
    around = [
        list(table.prompts),
        GAME.explain_wait(table.state, viewer),
        GAME.name_turn(table.state, viewer),
    ]
    return msgspec.msgpack.encode([table.view(viewer), prompt, around, table.step.undoable])


# Following orders


@pytest.mark.parametrize(
    ("orders", "result"),
    [
        ({"warrior": ("bomb", "poison_arrow", "pitfall")}, ("poison_arrow", "listed")),
        ({"warrior": ("bomb",)}, (None, "no_card")),
        ({"warrior": ()}, (None, "none")),
        ({"mage": ()}, ("pitfall", "default")),
    ],
)
def test_the_first_listed_card_in_hand_springs_and_the_heroes_play_on(orders, result):
    table = dungeon("W ^", hand=["poison_arrow", "pitfall"], orders=orders)
    assert step_on_trap(table) == result
    assert table.asked == {HEROES: "heroes_turn"} and not table.step.undoable


def test_a_list_moves_on_when_a_card_runs_out():
    table = dungeon(
        "W ^ ^ ^", hand=["poison_arrow", "pitfall"], orders={"warrior": ("poison_arrow", "pitfall")}
    )
    assert [step_on_trap(table, at=at)[0] for at in ("b1", "c1", "d1")] == ["poison_arrow", "pitfall", None]


@pytest.mark.parametrize(
    ("row", "hero", "hand", "card"),
    [
        ("H ^", "hero", ["bear_trap", "poison_arrow"], "poison_arrow"),
        ("H ^", "hero", ["bear_trap"], None),
        ("P ^", "priest", ["devils_liquor"], None),
        ("W ^", "warrior", ["devils_liquor"], "devils_liquor"),
        ("W ^ D", "warrior", ["bomb", "poison_arrow"], "poison_arrow"),
        ("W ^ s", "warrior", ["bomb"], "bomb"),
        ("W ^ s/. s", "warrior", ["bomb"], None),
    ],
)
def test_the_default_wastes_no_card_makes_no_queen_and_spares_its_own_side(row, hero, hand, card):
    table = dungeon(*row.split("/"), hand=hand, orders={})
    assert step_on_trap(table, hero) == (card, "default" if card else "kept")


@pytest.mark.parametrize(("hp", "card"), [(51, "bomb"), (50, "pitfall")])
def test_a_listed_bomb_may_hurt_the_master_but_never_kills_her(hp, card):
    table = dungeon("W ^ D", hand=["bomb", "pitfall"], orders={"warrior": ("bomb", "pitfall")})
    table.set("master", hp=hp)
    assert step_on_trap(table) == (card, "listed") and not table.outcome


@pytest.mark.parametrize(
    ("rows", "hit"),
    [
        (("M W ^ . P", ". . H"), {"mage", "warrior", "priest"}),
        (("M W ^ # P H",), {"warrior", "mage"}),
        ((". W ^ # P", ". . H", ". . M"), {"warrior", "hero", "mage"}),
    ],
)
def test_a_boulder_takes_the_whole_line_that_has_most_heroes(rows, hit):
    table = dungeon(*rows, hand=["boulder"], orders={})
    step_on_trap(table, at="c1")
    assert {name for name in PARTY if table.lost(name)} == hit


def test_a_trap_that_fells_the_last_hero_ends_the_match_in_the_same_step():
    table = dungeon("W ^", hand=["pitfall"], orders={})
    table.kill("hero", "mage", "priest")
    table.set("warrior", hp=50)
    table.move("warrior", "b1")
    assert table.outcome.reason == "party_wiped" and table.state.last_blow.how == "trap"


@seeded
@given(hand=HANDS, orders=ORDERS, hero=st.sampled_from(PARTY))
def test_what_the_editor_says_will_spring_does(hand, orders, hero):
    table = dungeon(f"{hero[0].upper()} ^", hand=hand, orders=orders)
    promised = plans(table)[hero].get("card")
    assert step_on_trap(table, hero)[0] == promised


# Giving orders


def test_an_edit_starts_from_the_list_that_is_shown():
    table = dungeon(turn="altar", hand=["poison_arrow", "bear_trap", "pitfall", "war_drum"], orders={})
    assert plans(table)["hero"] == {
        "variant": "default", "cards": ["pitfall", "poison_arrow"], "futile": ["bear_trap"], "card": "pitfall"
    }  # fmt: skip
    table.do("list_trap", hero="mage", card="poison_arrow")
    dear, cheap = sorted((PACK.cards["pitfall"], PACK.cards["bear_trap"]), key=lambda card: -card.price)
    assert table.log(MASTER) == [
        f"In secret: the traps for Mage are Poison Arrow, {dear.name.en}, {cheap.name.en}, in that order."
    ]
    table.do("unlist_trap", hero="party", card="bear_trap")
    table.do("reset_orders", hero="priest", orders="none")
    table.do("reset_orders", hero="warrior", orders="default")
    assert table.state.secrets.orders == {"mage": ("poison_arrow", "pitfall"), "priest": ()}
    assert table.view(REVEALED)["secrets"]["orders"] == {"mage": ["poison_arrow", "pitfall"], "priest": []}


def test_ending_the_turn_warns_of_a_new_card_that_no_list_names():
    table = dungeon(turn="master", mana=9, hand=["pitfall"], orders={})
    table.do("list_trap", hero="party", card="pitfall")
    assert "warning" not in table.told().choices["end_turn"].about
    table.do("buy", card="bomb")
    assert table.told().choices["end_turn"].about == {"warning": "idle_traps", "cards": ["bomb"]}
    table.do("reset_orders", hero="mage", orders="default")
    assert "warning" not in table.told().choices["end_turn"].about


@pytest.mark.parametrize("on", [False, True])
def test_the_option_is_public_and_leaves_no_trace_when_off(on):
    table = Sitting(master=MASTER, standing_orders=on)
    table.do("ready")
    assert bool(table.heard(kind="orders_in_use")) == ("standing_orders" in table.view()) == on
    table.do("ready")
    assert (b"orders" in table.bytes_for(MASTER)) == (b"trap_plans" in table.bytes_for(MASTER)) == on


# Secrecy


@pytest.mark.parametrize(
    "order",
    [
        {"kind": "list_trap", "hero": "party", "card": "poison_arrow"},
        {"kind": "unlist_trap", "hero": "mage", "card": "pitfall"},
        {"kind": "reset_orders", "hero": "hero", "orders": "none"},
    ],
)
def test_giving_an_order_shows_the_heroes_nothing_and_can_be_taken_back(order):
    table = dungeon(turn="master", hand=["poison_arrow", "pitfall"], orders={})
    before = [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)]
    table.do(**order)
    assert table.state.secrets.orders and table.step.undoable
    assert [table.bytes_for(viewer) for viewer in (HEROES, SPECTATOR)] == before
    assert table.heard(HEROES) == table.heard(SPECTATOR) == []


@seeded
@given(hand=HANDS, one=ORDERS, other=ORDERS, hp=st.sampled_from([10, 200]))
def test_two_masters_who_differ_only_in_their_orders_show_the_same_bytes_but_for_what_springs(
    hand, one, other, hp
):
    tables = [dungeon("W ^ . D", ". . M", players=3, hand=hand, orders=orders) for orders in (one, other)]
    viewers = (HEROES, TEAMMATE, SPECTATOR)
    for table in tables:
        table.set("warrior", hp=hp)
    assert len({tuple(all_shown(table, viewer) for viewer in viewers) for table in tables}) == 1
    cards = {step_on_trap(table)[0] for table in tables}
    shown = {
        msgspec.msgpack.encode([(all_shown(table, viewer), table.heard(viewer)) for viewer in viewers])
        for table in tables
    }
    assert len(shown) == len(cards)


def test_every_reason_to_spring_nothing_looks_the_same():
    masters = {"none": ("pitfall", {"hero": ()}), "no_card": ("war_drum", {}), "kept": ("bear_trap", {})}
    shown = set()
    for reason, (card, orders) in masters.items():
        table = dungeon("H ^", hand=[card], orders=orders)
        assert step_on_trap(table, "hero") == (None, reason)
        shown.add(msgspec.msgpack.encode([all_shown(table, HEROES), table.heard(HEROES), table.dice.draws]))
    assert len(shown) == 1


def test_a_scramble_redraws_the_orders_for_all_but_the_master():
    state = dungeon(orders={"mage": ()}).state

    def redrawn(viewer):
        return {repr(GAME.scramble(state, viewer, Dice.seeded(seed)).secrets.orders) for seed in range(6)}

    assert len(redrawn(HEROES)) > 1 and redrawn(MASTER) == {"{'mage': ()}"}


def test_matches_in_a_hall_full_of_traps_conform_and_spring_every_card():
    def start(_, dice):
        orders = {name: tuple(dice.sample(TRAPS, len(TRAPS))) for name in PARTY[1:]}
        rows = ("H ^ ^ W", "^ ^ ^ ^", "M ^ ^ P")
        return replace(dungeon(*rows, hand=TRAPS, orders=orders).state, turn_limit=2)

    mode = {"master": MASTER, "standing_orders": True}
    coverage = check_mode(
        GAME, mode, matches=10, seed=0, every=50, start=start, policy=partial(eagerly, GAME)
    )
    assert [card for card in TRAPS if not coverage.tallies[f"trap.{card}"]] == []


@pytest.mark.parametrize("card", TRAPS)
def test_a_listed_card_does_and_tells_what_it_would_if_the_master_were_asked(card):
    asked, ordered = (
        dungeon("W ^ M", hand=[card], **more) for more in ({}, {"orders": {"warrior": (card,)}})
    )
    asked.move("warrior", "b1")
    heard = asked.heard(HEROES)
    line = {"direction": "east", "from": "a1"} if GAME.book.effect_of(card).aim == "line" else {}
    asked.do("spring", card=card, **line)
    assert step_on_trap(ordered) == (card, "listed")
    assert ordered.heard(HEROES) == heard + asked.heard(HEROES)
    assert ordered.view(HEROES) == asked.view(HEROES) | {"standing_orders": True}


# Bots and hand-overs


@pytest.mark.parametrize("turn", ["master", "heroes"])
def test_a_state_with_orders_can_be_imagined(turn):
    check_imagined(dungeon(turn=turn, hand=["bomb"], orders={"mage": ("bomb",)}).state)


@either_level
def test_a_bot_master_ends_her_turn_and_leaves_the_orders_alone(level):
    table = dungeon("W ^ . . s", turn="altar", hand=["pitfall"], orders={"mage": ()})
    assert play_turn(table, level)[-1] == {"kind": "end_turn"}
    assert table.state.secrets.orders == {"mage": ()}


@either_level
def test_bot_heroes_play_through_a_trap(level):
    table = dungeon("H ^ *", "# # #", hand=["poison_arrow"], orders={})
    play_turn(table, level)
    assert table.asked == {MASTER: "altar"} and table.lost("hero") and not table.state.secrets.hand


@pytest.mark.parametrize("players", [2, 3])
def test_a_slow_match_changes_hands_once_for_each_sides_turn(players):
    match = hand_overs.play(CLASSIC, 1, sheets=4, players=players, **CLASSIC.slow_room_options)
    assert {"altar", "call", "chest"} <= {question.key for question in match.questions}
    assert match.hand_overs == match.turns - 1 > 8 and not match.interruptions


def test_without_orders_it_changes_hands_at_every_trap_too():
    match = hand_overs.play(CLASSIC, 1, sheets=4)
    assert set(match.interruptions) == {"trap"}
    assert match.hand_overs >= match.turns - 1 + len(match.interruptions)


def test_in_a_slow_room_each_turn_has_one_deadline_which_no_order_moves():
    library, now = Library([CLASSIC]), 0
    chosen = options.at_pace(CLASSIC, {"master": MASTER, "sheets": 4, "turn_limit": 4}, None, 1)
    values, pack = options.resolve(library, CLASSIC.id, chosen)
    live = LiveRoom(Room("AAAAAA", CLASSIC.id, 1, "00" * 32, Settings(values, pack, pace=1)), CLASSIC)
    for name in ("Ann", "Ben"):
        context = Context(now, Presence(), {}, EXTRAS_BUDGET, library)
        live = settle(live, lobby.join(live, Arrival(Member(name, token=name)), context), now, True)
    dice, turns, orders_given = Dice.seeded(1), {}, 0
    while live.prompts:
        now += 60_000
        seat, prompt = next(iter(live.prompts.items()))
        if live.room.match is None:
            action = {"kind": "ready"}
        else:
            turn = CLASSIC.name_turn(live.match.state, seat)
            turns.setdefault(turn, set()).update(deadlines.running(live).items())
            action = CLASSIC.advise(sight_of(CLASSIC, live.match.state, seat, prompt, []), dice)
            if "list_trap" in prompt.choices and dice.below(2):
                action, orders_given = next(prompt.choices["list_trap"].actions()), orders_given + 1
        live = settle(live, play.act(live, seat, live.room.asks[seat].id, action), now, True)
    assert orders_given and live.match.state.supply.returned_chips
    assert [len(each) for each in turns.values()] == [1] * 10
    assert len(set.union(*turns.values())) == 10


def test_a_tied_throw_begins_a_new_turn_and_a_sealed_one_does_not():
    table = Sitting()
    names = [GAME.name_turn(table.state, HEROES)]
    for seat in (MASTER, HEROES):
        table.do("throw", by=seat, shape="rock")
        names.append(GAME.name_turn(table.state, HEROES))
    assert names[0] == names[1] != names[2]
