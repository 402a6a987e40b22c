"""How every hole card would stand against the face-up cards, for all seats and many runouts at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.bots.poker.questions import CARD_FEATURES, card_features
from cardtable.cards import Cards
from cardtable.cards.batch import Ints, hand_values
from cardtable.cards.equity import Floats

UP_CARDS = 4
_PAIR = 1 << 20
_ABOVE_ANY_VALUE = 1 << 24


class Standing(NamedTuple):
    """Arrays by seat, runout and hole card, as each seat would reckon them without reading any bet."""

    values: Ints
    free: NDArray[np.bool_]
    """By runout and hole card alone: whether that card is still to be had."""
    high: Floats
    """The chance of the best high hand."""
    low: Floats
    shares: Floats
    """First by declaration: the share of the pot from going high, low and both ways."""

    def strength(self, declare: bool) -> Floats:
        """The share of the pot, bent so that an equal share is a half."""
        share = self.shares.max(axis=0) if declare else self.high
        strength: Floats = np.maximum(share, 0) ** (np.log(2) / np.log(max(len(self.values), 2)))
        return strength

    def safety(self, declare: bool) -> Floats:
        return np.maximum(self.high, self.low) if declare else self.high

    def declaring(self) -> Floats:
        """The features by which a player chooses its declaration."""
        high, low, both = self.shares
        lead = both - np.maximum(high, low)
        features = np.empty((CARD_FEATURES, *high.shape))
        features[0], features[1] = 2 * (self.high - self.low), np.tanh(10 * (self.high - self.low))
        features[2], features[3] = np.where(self.values >= _PAIR, 2, -2), np.tanh(10 * (high - low))
        features[4], features[5] = 4 * (high - low), 4 * np.maximum(lead, -0.25)
        return features


def betting_features(strength: Floats, safety: Floats) -> Floats:
    return card_features(strength, 2 * safety - 1.5, np.maximum(10 * safety - 9, 0))


def standing(ups: Sequence[Cards], coming: Sequence[Ints], out: Ints, declare: bool) -> Standing:
    """`coming` has each seat's further cards by runout, and `out` all the cards that a runout rules out."""
    free = np.ones((len(out), 52), bool)
    free[np.arange(len(out))[:, None], out] = False
    # A card that is out has no weight, but must still be ranked as some card that makes a real hand.
    holes = np.where(free, np.arange(52), free.argmax(axis=1)[:, None])
    values = np.array([_values(holes, up, more) for up, more in zip(ups, coming, strict=True)])
    weights = free / free.sum(axis=1, keepdims=True)
    ladders = _Ladders(values)
    below = ladders.below(np.broadcast_to(weights, values.shape))
    others = ~np.eye(len(ups), dtype=bool)[:, :, None, None]
    high, low = (np.prod(chance, axis=1, where=others) for chance in (below, 1 - below))
    if not declare:
        return Standing(values, free, high, low, high[None])
    # Rivals are expected to go the way that looks better to them, and to lean to high with a pair.
    goes_high = weights * (0.5 + 0.46 * np.tanh(2 * (high - low) + np.where(values >= _PAIR, 0.4, -0.3)))
    lower_highs = ladders.below(goes_high)
    highs = goes_high.sum(axis=2)[None, :, :, None]
    beats_high, beats_low = highs - lower_highs, below - lower_highs
    wins = [np.prod(1 - beats, axis=1, where=others) for beats in (beats_high, beats_low)]
    # A half that nobody claims comes back in part, through the carry.
    spare = [np.prod(np.broadcast_to(way, below.shape), axis=1, where=others) for way in (highs, 1 - highs)]
    both = np.prod(1 - beats_high - beats_low, axis=1, where=others)
    one_way = [(win + left / len(ups)) / 2 for win, left in zip(wins, spare, strict=True)]
    missed = (spare[0] + spare[1]) / 2 / len(ups) * (1 - both)
    return Standing(values, free, high, low, np.array([*one_way, both + missed]))


def _values(holes: Ints, up: Cards, more: Ints) -> Ints:
    hands = np.empty((*holes.shape, 1 + len(up) + more.shape[1]), np.intp)
    hands[:, :, 0], hands[:, :, 1 : 1 + len(up)], hands[:, :, 1 + len(up) :] = holes, up, more[:, None]
    return hand_values(hands)


class _Ladders:
    """Every seat's values in order within each runout, and where the others' values fall among them."""

    def __init__(self, values: Ints) -> None:
        seats, rows, holes = values.shape
        keys = (values + np.arange(rows)[:, None] * _ABOVE_ANY_VALUE).reshape(seats, -1)
        self._order = keys.argsort(axis=1)
        ladders = np.take_along_axis(keys, self._order, axis=1)
        self._places = [[ladder.searchsorted(keys, side) for side in ("left", "right")] for ladder in ladders]
        self._starts = np.arange(rows).repeat(holes) * holes

    def below(self, weights: Floats) -> Floats:
        """By seat and then rival: the rival's weight on lower values, with ties as a half."""
        below = []
        for own, order, (left, right) in zip(weights, self._order, self._places, strict=True):
            totals = np.concatenate([[0], own.ravel()[order].cumsum()])
            below.append((totals[left] + totals[right]) / 2 - totals[self._starts])
        return np.stack(below, axis=1).reshape(len(weights), *weights.shape)
