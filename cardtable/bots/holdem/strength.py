"""How strong each of the 1,326 holdings looks on a board."""

from functools import cache, lru_cache

import numpy as np

from cardtable.bots.holdem.reading import tops
from cardtable.bots.poker.questions import card_features
from cardtable.cards import Cards, suit_of
from cardtable.cards.batch import Ints
from cardtable.cards.equity import HOLDINGS, Floats

_RANK_SETS = 1 << (HOLDINGS[:, 0] >> 2) | 1 << (HOLDINGS[:, 1] >> 2)
_IN_SUIT = np.array([np.equal(HOLDINGS & 3, suit).sum(axis=1) for suit in range(4)])
_CHANCE_PER_OUT = {3: 0.036, 4: 0.021}


def top_card(holdings: Ints) -> Floats:
    """The higher card's rank, about zero on average."""
    return (np.maximum(holdings[..., 0], holdings[..., 1]) >> 2) / 6 - 1.3


@lru_cache(maxsize=16)
def holding_features(board: Cards) -> Floats:
    """The made hand's standing with its draws allowed for, the draws alone, and the top card."""
    made = 1 - tops(board)
    hits = _outs(board) * _CHANCE_PER_OUT[len(board)] if len(board) in _CHANCE_PER_OUT else 0
    draws = (1 - made) * hits
    return card_features(made + draws, 4 * draws, top_card(HOLDINGS))


def _outs(board: Cards) -> Ints:
    """About how many cards complete each holding's straight or flush."""
    ranks, table = sum({1 << (card >> 2) for card in board}), _straight_ranks()
    straight = np.maximum(table[_RANK_SETS | ranks] - table[ranks], 0)
    flush = np.zeros(len(HOLDINGS), bool)
    for suit in range(4):
        if (shown := sum(suit_of(card) == suit for card in board)) in (2, 3):
            flush |= _IN_SUIT[suit] == 4 - shown
    outs: Ints = np.where(flush, 9 + 3 * straight, 4 * straight)
    return outs


@cache
def _straight_ranks() -> Ints:
    """For each set of ranks, how many others would make it a straight."""
    sets = np.arange(1 << 13)
    with_low_ace = sets << 1 | sets >> 12
    made = np.any([with_low_ace >> low & 31 == 31 for low in range(10)], axis=0)
    counts: Ints = np.sum([made[sets | 1 << rank] for rank in range(13)], axis=0) * ~made
    return counts
