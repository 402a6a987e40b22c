"""The 22,100 hands as 1,755 kinds, which differ in more than the names of their suits.

A *range* gives each kind its share of the probability. A *way* is a choice of which cards to keep.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

import numpy as np

from cardtable.bots.draw.odds import every_hand
from cardtable.cards import Cards, rank_of, suit_of
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats

KINDS = 1755
WAYS = tuple(tuple(combinations(range(3), 3 - count)) for count in range(4))
"""For each number of cards changed, the places in a kind's example that may be kept."""

_RANKS, _SUITS = np.divmod(np.arange(52), 4)
_TWOS = 2 * (13 * np.maximum.outer(_RANKS, _RANKS) + np.minimum.outer(_RANKS, _RANKS))
_TWOS += np.equal.outer(_SUITS, _SUITS)
"""A number for any two cards, from their ranks and whether they are of one suit."""
_TWOS_ALIKE = np.bincount(_TWOS[np.triu_indices(52, 1)], minlength=_TWOS.max() + 1).clip(1)
_NONE = np.zeros(1)
"""The value of the kind numbered `KINDS`, which no hand has."""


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
    holding: Floats
    """By card and kind: how many hands of that kind hold the card."""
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
    rows = (np.arange(KINDS)[None], twos[:, example], _RANKS[cards.T], np.zeros((1, KINDS), np.int64))
    keeps = tuple(np.ascontiguousarray(kept) for kept in rows)
    landing = tuple(size / np.bincount(kept.ravel(), np.tile(size, len(kept)))[kept] for kept in keeps)
    holding = np.array([np.bincount(row.ravel(), minlength=KINDS + 1)[:KINDS] / 2 for row in of_cards])
    return Kinds(
        of_hand, of_cards, example, cards, size.astype(float), holding, hands.order[example], keeps, landing
    )


def kind_of(cards: Cards) -> int:
    return kinds().of_cards.item(cards)


def like_example(cards: Cards) -> Cards:
    """The cards in the order of their kind's example: rising, but a pair's suited card first."""
    low, middle, high = sorted(cards)
    if rank_of(low) == rank_of(middle) and suit_of(middle) == suit_of(high):
        return middle, low, high
    if rank_of(middle) == rank_of(high) and suit_of(low) == suit_of(high):
        return low, high, middle
    return low, middle, high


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
    table, out = kinds(), np.array(seen, np.int64)
    # A hand with two seen cards is taken off twice and found twice below; with three, thrice and six times.
    back = np.empty((len(out), len(out), 52))
    back[:] = 1 / 3 + _unseen(seen) / 6
    again = np.bincount(table.of_cards[out[:, None], out].ravel(), back.ravel(), KINDS + 1)[:KINDS]
    hands: Floats = np.rint(table.size - table.holding[out].sum(axis=0) + again)
    return hands


def _unseen(seen: Cards) -> Floats:
    free = np.ones(52)
    free[list(seen)] = 0
    return free


def mean_drawn(values: Sequence[Floats], cards: Cards, seen: Cards) -> dict[Cards, float]:
    """For each set of my cards that I may throw, the mean value over every draw from those not seen.

    `values` has a row of values by kind for each number of cards that may be changed.
    """
    cube, free, left = kinds().of_cards, _unseen(seen), 52 - len(seen)
    low, middle, high = rising = sorted(cards)
    by_one = np.concatenate([values[1], _NONE]).take(cube[[middle, low, low], [high, high, middle]]) @ free
    by_two = np.concatenate([values[2], _NONE]).take(cube[rising]) @ free @ free
    means: dict[Cards, float] = {(): values[0].item(kind_of(cards))}
    means.update(zip([(low,), (middle,), (high,)], (by_one / left).tolist(), strict=True))
    thrown = [(middle, high), (low, high), (low, middle)]
    means.update(zip(thrown, (by_two / (left * (left - 1))).tolist(), strict=True))
    if len(values) > 3:
        means[low, middle, high] = float(values[3] @ possible(seen)) / comb(left, 3)
    return means


class Grid:
    """A range card by card."""

    def __init__(self, range_: Floats) -> None:
        self._each = np.concatenate([range_ / kinds().size, _NONE])
        twos = np.bincount(kinds().keeps[1].ravel(), np.concatenate([range_] * 3), len(_TWOS_ALIKE))
        self._with_two = (twos / _TWOS_ALIKE)[_TWOS]
        np.fill_diagonal(self._with_two, 0)

    def chances(self, seen: Cards) -> Floats:
        """The chance that each card is in the hand, which can hold none of those seen."""
        out, free = np.array(seen), _unseen(seen)
        # Hands with the card, less those with a seen card too; those with two were taken off twice.
        twice = self._each.take(kinds().of_cards[out[:, None], out]).sum(axis=(0, 1)) / 2
        held: Floats = np.maximum(self._with_two @ (free - 0.5) + twice, 0) * free
        return held * (3 / float(held.sum()))
