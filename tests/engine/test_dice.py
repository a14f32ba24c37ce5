import hashlib
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from fusefuda.engine import Dice
from fusefuda.engine.dice import commitment, match_key


def chi_square(counts):
    expected = counts.total() / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_dice_are_what_the_manual_says_so_that_others_can_check_them():
    key = hashlib.blake2b(b'[["p1","abc"],["p2","\\u3042"]]', key=b"seed", digest_size=32).digest()
    assert match_key(b"seed", {"p2": "あ", "p1": "abc"}) == key
    draws = [hashlib.blake2b(n.to_bytes(8, "big"), key=key, digest_size=16).digest() for n in range(5)]
    dice = Dice(key)
    assert [dice.below(1000) for _ in draws] == [int.from_bytes(draw, "big") % 1000 for draw in draws]
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_seed_and_each_seats_entropy_change_the_key():
    given = [
        (b"a", {}),
        (b"b", {}),
        (b"a", {"p1": "xy"}),
        (b"a", {"p2": "xy"}),
        (b"a", {"p1": "x", "p2": "y"}),
    ]
    assert len({match_key(seed, entropy) for seed, entropy in given}) == len(given)


@given(st.binary(max_size=64), st.integers(0, 20))
def test_dice_resume_from_their_count_alone(key, drawn):
    dice = Dice(key)
    dice.shuffled(range(drawn))
    assert Dice(key, dice.draws).below(2**64) == dice.below(2**64)


@given(st.lists(st.integers(), unique=True), st.integers(0, 30))
def test_a_sample_holds_each_item_at_most_once(items, count):
    sample = Dice.seeded(count).sample(items, count)
    assert len(sample) == len(set(sample) & set(items)) == min(count, len(items))


def test_rolls_and_shuffles_are_even():
    dice = Dice.seeded(0)
    rolls = Counter(dice.roll() for _ in range(12_000))
    orders = Counter(tuple(dice.shuffled("abcd")) for _ in range(12_000))
    assert (sorted(rolls), len(orders)) == ([1, 2, 3, 4, 5, 6], 24)
    # Fair dice stay under these bounds 999 times in 1,000.
    assert chi_square(rolls) < 20.5
    assert chi_square(orders) < 49.7
