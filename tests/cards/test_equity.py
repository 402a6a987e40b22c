from itertools import combinations

import numpy as np
import pytest

from cardtable.cards import DECK, parse_cards
from cardtable.cards.equity import equity, range_of
from cardtable.cards.poker import hand_value
from cardtable.errors import CardtableError

ACES, FLOP, TURN = parse_cards("As Ah"), parse_cards("Kd 9d 4c"), parse_cards("Kd 9d 4c 8s")


def holdings(*texts):
    return range_of(*map(parse_cards, texts))


def test_a_river_is_counted_exactly():
    cards, board = parse_cards("Kh Qs"), parse_cards("Kd 9d 4c 8s 2d")
    mine = hand_value(cards + board)
    theirs = [hand_value(two + board) for two in combinations(set(DECK) - {*cards, *board}, 2)]
    win, tie = sum(value < mine for value in theirs) / 990, theirs.count(mine) / 990
    assert equity(cards, board) == pytest.approx((win + tie / 2, win, tie, 0))


def test_weights_and_outs():
    # The flush draw has nine diamonds, and the set loses to two aces.
    ranges = [3 * holdings("Qd 2d") + holdings("Kc Kh")]
    assert equity(ACES, TURN, ranges).share == pytest.approx(0.75 * 35 / 44 + 0.25 * 2 / 44)


def test_a_tie_is_shared_among_all_who_tie():
    result = equity(parse_cards("2c 3d"), parse_cards("As Ks Qs Js Ts"), 3)
    assert result == pytest.approx((0.25, 0, 1, 0))


@pytest.mark.parametrize(("opponents", "known"), [(1, 0.852), (8, 0.346)])
def test_aces_before_the_flop(opponents, known):
    result = equity(ACES, (), opponents, samples=25_000)
    assert 0 < result.error < 0.004
    assert result.share == pytest.approx(known, abs=4 * result.error)


def test_samples_agree_with_the_count_when_ranges_clash():
    ranges = [holdings("Kc Kh", "7c 2h"), holdings("Kc Ks", "Kh Ks", "Qd Jd")]
    exact = equity(ACES, FLOP, ranges)
    sampled = equity(ACES, FLOP, ranges, exact_up_to=0, samples=20_000)
    assert exact.error == 0 < sampled.error
    assert sampled.share == pytest.approx(exact.share, abs=4 * sampled.error)


def test_a_range_beside_any_two_cards():
    ranges = [None, holdings("Qd Jd")]
    exact, sampled = equity(ACES, TURN, ranges), equity(ACES, TURN, ranges, exact_up_to=0)
    assert exact.error == 0
    assert sampled.share == pytest.approx(exact.share, abs=4 * sampled.error)


def test_the_seed_decides_the_sample():
    first, again, other = (equity(ACES, samples=500, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((parse_cards("As ??"),), "two known cards"),
        ((ACES, parse_cards("As 2c 3c")), "all different"),
        ((ACES, (), 0), "1 to 22 opponents"),
        ((ACES, (), [np.ones(5)]), "1,326 weights"),
        ((ACES, (), [np.full(1326, np.nan)]), "1,326 weights"),
        ((ACES, (), [holdings("As Kd")]), "already dealt"),
        ((ACES, (), [holdings("Kc Kd")] * 2), "same cards"),
        ((ACES, TURN, [holdings("Qc Qd")] * 2), "same cards"),
    ],
)
def test_impossible_questions_are_refused(arguments, cause):
    with pytest.raises(CardtableError, match=cause):
        equity(*arguments)
