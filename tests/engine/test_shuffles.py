"""The quick shuffles give just what the plain ones would."""

from hashlib import shake_128
from random import Random

import pytest

from cardtable.engine.seeds import shuffle, shuffled


@pytest.mark.parametrize("size", [0, 1, 2, 52, 312])
@pytest.mark.parametrize("hand", [1, 499, 500, 10**9])
def test_a_seed_deals_the_same_cards_early_and_late_in_a_run(size, hand):
    keys = shake_128(f"shuffle 7 {hand}".encode()).digest(8 * size)
    plain = sorted(range(size), key=lambda place: int.from_bytes(keys[8 * place : 8 * place + 8], "little"))
    assert shuffled(range(size), 7, hand) == tuple(plain)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 32, 33, 52, 312])
def test_shuffling_in_place_agrees_with_the_standard_library(size):
    ours, theirs = list(range(size)), list(range(size))
    shuffle(ours, Random(size))
    Random(size).shuffle(theirs)
    assert ours == theirs
