"""What the betting suggests about the opponents' cards, and my share of the pot against that."""

from functools import cache, lru_cache

import numpy as np

from cardtable.bots.holdem.spot import in_pots, rivals
from cardtable.bots.holdem.starting import starting_top
from cardtable.cards import Cards
from cardtable.cards.batch import hand_values
from cardtable.cards.equity import HOLDINGS, Floats, equity, free_of
from cardtable.games.holdem import HoldemView
from cardtable.games.poker.betting import Bet

_BOARD_SIZES = (0, 3, 4, 5)
# Ranges are slow to deal together, so only the most telling few are read; the rest count as any two cards.
_MOST_READ = 3
_RIVER_DEALS = 990


@cache
def _starting_tops() -> Floats:
    return np.array([starting_top(cards) for cards in HOLDINGS.tolist()])


@lru_cache(maxsize=16)
def tops(board: Cards) -> Floats:
    """For each holding, the share of holdings that are better on this board as it stands; ties count half."""
    if not board:
        return _starting_tops()
    free = free_of(board)
    values = hand_values(np.hstack([HOLDINGS[free], np.full((int(free.sum()), len(board)), board)]))
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    shares = np.ones(len(HOLDINGS))
    shares[free] = 1 - (counts.cumsum() - counts / 2)[places] / len(values)
    return shares


def top_range(view: HoldemView, share: float) -> Floats:
    """The best starting hands that an opponent could hold, up to a share of all hands."""
    ranks = tops(())
    best_left = ranks[free_of(view.cards + view.board)].min()
    return np.less_equal(ranks, max(share, best_left)).astype(np.float64)


def _mostly_top(top: Floats, width: float, stray: float) -> Floats:
    """Weights that fall away softly past the best `width` of hands. `stray` allows for bluffs and draws."""
    weights: Floats = 1 / (1 + np.square(np.square(top / width))) + stray * width
    return weights


def _likelihood(view: HoldemView, bet: Bet, raises_before: int) -> Floats:
    """How readily an ordinary player makes this move with each holding."""
    top = tops(view.board[: _BOARD_SIZES[bet.street - 1]])
    preflop, narrowing = bet.street == 1, min(raises_before, 3)
    if bet.action.kind == "check":
        return 1 - 0.5 * _mostly_top(top, 0.15, 0)
    if bet.action.kind == "call":
        return _mostly_top(top, (0.9 if preflop else 0.8) / 1.5**narrowing, 0.3)
    pots = min(in_pots(bet), 8)
    if preflop:
        return _mostly_top(top, 1.2 / len(view.stacks) / 2.5**narrowing / max(1, pots / 2), 0.1)
    return _mostly_top(top, 0.42 / 2**narrowing / (1 + pots / 2), 0.35)


def read_range(view: HoldemView, seat: int, trust: float = 1) -> Floats:
    """The weight of each holding for a seat, from its moves. With a `trust` of 0 they tell nothing."""
    weights, raises = np.ones(len(HOLDINGS)), [0] * (len(_BOARD_SIZES) + 1)
    for bet in view.history:
        if bet.seat == seat:
            weights *= _likelihood(view, bet, raises[bet.street])
            weights /= weights.max()
        raises[bet.street] += bet.action.kind == "raise"
    mixed: Floats = trust * weights / weights.mean() + (1 - trust)
    return mixed


def read_equity(view: HoldemView, trust: float, samples: int, seed: int) -> float:
    """My expected share of the pot against my rivals, reading their cards from their moves."""
    raised = [bet.seat for bet in view.history if bet.action.kind == "raise"]
    seats = sorted(rivals(view), key=lambda seat: -raised.count(seat))
    ranges = [
        read_range(view, seat, trust) if place < _MOST_READ else None for place, seat in enumerate(seats)
    ]
    return share_against(view, ranges, samples, seed)


def share_against(view: HoldemView, ranges: list[Floats | None], samples: int, seed: int) -> float:
    if not ranges:
        return 1
    return equity(view.cards, view.board, ranges, samples=samples, exact_up_to=_RIVER_DEALS, seed=seed).share
