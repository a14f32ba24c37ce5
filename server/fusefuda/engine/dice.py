"""Dice and shuffles from a keyed counter stream."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


def commitment(seed: bytes) -> str:
    """What a room shows of its seed until the match is over."""
    return hashlib.sha256(seed).hexdigest()


def match_key(seed: bytes, entropy: Mapping[str, str]) -> bytes:
    """Mix the server's seed with each seat's entropy, so that neither side alone picks the dice."""
    contributions = json.dumps(sorted(entropy.items()), separators=(",", ":"))
    return hashlib.blake2b(contributions.encode(), key=seed, digest_size=32).digest()


class Dice:
    """The only randomness that rules may use. Draw `n` depends on the key and on `n` alone."""

    __slots__ = ("_key", "draws")

    def __init__(self, key: bytes, draws: int = 0) -> None:
        self._key = key
        self.draws = draws

    @classmethod
    def seeded(cls, seed: int | str) -> "Dice":
        """Repeatable dice for tests, simulations and bots."""
        return cls(hashlib.sha256(str(seed).encode()).digest())

    def below(self, limit: int) -> int:
        """A number from 0 to `limit - 1`. With 128 bits a draw, the modulo's bias is immaterial."""
        digest = hashlib.blake2b(self.draws.to_bytes(8, "big"), key=self._key, digest_size=16).digest()
        self.draws += 1
        return int.from_bytes(digest, "big") % limit

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` of the items, in random order."""
        pool = list(items)
        for place in range(min(count, len(pool) - 1)):
            other = place + self.below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
