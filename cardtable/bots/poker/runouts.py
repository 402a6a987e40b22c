"""Samples of the cards to come."""

from collections.abc import Sequence

import numpy as np

from cardtable.cards import Card
from cardtable.cards.batch import Ints


def runouts(cards: Sequence[Card], places: int, passes: int, rng: np.random.Generator) -> Ints:
    """Rows of different cards. Each pass puts every card once in every place, to steady a small sample."""
    if not places:
        return np.empty((1, 0), np.intp)
    turns = np.arange(len(cards))[:, None]
    rings = [
        np.tile(rng.permutation(cards), 2)[turns + rng.permutation(len(cards))[:places]]
        for _ in range(passes)
    ]
    return np.concatenate(rings)
