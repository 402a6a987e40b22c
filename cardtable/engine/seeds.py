"""Seeds. Shuffles and decisions are hashed apart, so nothing that a bot is given predicts a card."""

import secrets
from collections.abc import Sequence
from hashlib import shake_128
from struct import unpack

from cardtable.cards import Card, Cards


def new_seed() -> int:
    return secrets.randbits(63)


def derive(*parts: int | str) -> int:
    """A seed hashed from other seeds, counts and words."""
    return int.from_bytes(shake_128(repr(parts).encode()).digest(8))


def shuffled(cards: Sequence[Card], seed: int, hand: int) -> Cards:
    """The cards sorted by hashed keys: quicker than `random.shuffle`, and the same in every Python."""
    count = len(cards)
    keys = unpack(f"<{count}Q", shake_128(f"shuffle {seed} {hand}".encode()).digest(8 * count))
    return tuple([cards[place] for place in sorted(range(count), key=keys.__getitem__)])


def decision_seed(seed: int, hand: int, seat: int, step: int) -> int:
    return derive("decision", seed, hand, seat, step)
