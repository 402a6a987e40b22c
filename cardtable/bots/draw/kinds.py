"""The 22,100 hands as 1,755 kinds, which differ in more than the names of their suits.

A *range* gives each kind its share of the probability. A *way* is a choice of which cards to keep.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from cardtable.bots.draw.odds import every_hand
from cardtable.cards import Card, Cards
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats

KINDS = 1755
WAYS = tuple(tuple(combinations(range(3), 3 - count)) for count in range(4))
"""For each number of cards changed, the places in a rising hand that may be kept."""

_RANKS, _SUITS = np.divmod(np.arange(52), 4)
_TWOS = 2 * (13 * np.maximum.outer(_RANKS, _RANKS) + np.minimum.outer(_RANKS, _RANKS))
_TWOS += np.equal.outer(_SUITS, _SUITS)
"""A number for any two cards, from their ranks and whether they are of one suit."""
_TWOS_ALIKE = np.bincount(_TWOS[np.triu_indices(52, 1)], minlength=_TWOS.max() + 1).clip(1)


class Kinds(NamedTuple):
    of_hand: Ints
    """The kind of each of the 22,100."""
    of_cards: Ints
    """The kind of any three cards, as a cube; `KINDS` where a card is repeated."""
    example: Ints
    """One of the 22,100 for each kind."""
    cards: Ints
    """The example's cards."""
    size: Floats
    order: Ints
    """Its place among the distinct values."""
    keeps: tuple[Ints, ...]
    """By number changed, way and kind: a number for what is kept."""
    landing: tuple[Floats, ...]
    """By the same: the chance that whoever keeps that draws this kind."""


@cache
def kinds() -> Kinds:
    hands = every_hand()
    twos = np.array([_TWOS[hands.cards[:, a], hands.cards[:, b]] for a, b in WAYS[1]])
    names = np.array([1 << 20, 1 << 10, 1]) @ np.sort(twos, axis=0)
    _, example, of_hand, size = np.unique(names, return_index=True, return_inverse=True, return_counts=True)
    of_cards = np.full((52, 52, 52), KINDS)
    for places in permutations(range(3)):
        of_cards[tuple(hands.cards[:, places].T)] = of_hand
    cards = hands.cards[example]
    keeps = (np.arange(KINDS)[None], twos[:, example], _RANKS[cards.T], np.zeros((1, KINDS), np.int64))
    keeps = tuple(np.ascontiguousarray(kept) for kept in keeps)
    landing = tuple(size / np.bincount(kept.ravel(), np.tile(size, len(kept)))[kept] for kept in keeps)
    return Kinds(of_hand, of_cards, example, cards, size * 1.0, hands.order[example], keeps, landing)


def kind_of(cards: Cards) -> int:
    return int(kinds().of_cards[cards])


def after_draw(keeping: Floats, count: int) -> Floats:
    """The range after changing `count` cards, from the probability of each way and kind."""
    kept, landing = kinds().keeps[count], kinds().landing[count]
    drawn: Floats = (np.bincount(kept.ravel(), keeping.ravel())[kept] * landing).sum(axis=0)
    return drawn


def before_draw(values: Floats, count: int) -> Floats:
    """For each way and kind, the mean of these values over what changing `count` cards may bring."""
    kept, landing = kinds().keeps[count], kinds().landing[count]
    return np.bincount(kept.ravel(), (landing * values).ravel()).astype(float, copy=False)[kept]


def possible(seen: Cards) -> Floats:
    """How many hands of each kind hold none of these cards."""
    free = every_hand().bits & sum(1 << card for card in seen) == 0
    return np.bincount(kinds().of_hand[free], minlength=KINDS).astype(float)


def mean_drawn(values: Floats, kept: Sequence[Card], seen: Cards) -> float:
    """The mean value of keeping these cards, over every draw from those that I have not seen."""
    if not kept:
        hands = possible(seen)
        return float(values @ hands / hands.sum())
    drawn = kinds().of_cards[tuple(kept)]
    for axis in range(drawn.ndim):
        drawn = drawn.take(_unseen(seen), axis)
    drawn = drawn[drawn < KINDS]
    return float(values[drawn].sum() / drawn.size)


def _unseen(seen: Cards) -> Ints:
    free = np.ones(52, bool)
    free[list(seen)] = False
    return free.nonzero()[0]


def card_chances(range_: Floats, seen: Cards) -> Floats:
    """The chance that each card is in a hand from this range, which can hold none of those seen."""
    table, out = kinds(), np.array(seen)
    each = np.append(range_ / table.size, 0)
    with_two = (np.bincount(table.keeps[1].ravel(), np.tile(range_, 3), len(_TWOS_ALIKE)) / _TWOS_ALIKE)[
        _TWOS
    ]
    np.fill_diagonal(with_two, 0)
    # Hands with the card, less those with a seen card too; those with two seen cards were taken off twice.
    twice = each[table.of_cards[out[:, None], out]].sum(axis=(0, 1)) / 2
    held: Floats = np.maximum(with_two.sum(axis=0) / 2 - with_two[out].sum(axis=0) + twice, 0)
    held[out] = 0
    return held * (3 / float(held.sum()))
