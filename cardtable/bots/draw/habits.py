"""The ways in which an opponent might play, and how likely each is in a stranger.

In each hand an opponent changes cards in one of four *styles*. It stays in or folds by how its chance of
winning compares with the price. A *type* is one mix of styles, or one curve of staying against that chance.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from cardtable.bots.draw.kinds import KINDS, WAYS, after_draw, before_draw, kinds
from cardtable.bots.draw.odds import showdown_chances
from cardtable.bots.draw.strategy import textbook_keep
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats
from cardtable.games.draw.state import MOST_CHANGED

Counts = tuple[int, ...]
"""How many cards a seat has changed each time."""

STYLES = ("textbook", "best chance", "stands", "random")
_APART = 1.0  # The odds that a spot has a type of its own, against its sharing that of another.
_HAIR = 0.004  # Changes whose chances are this close are all made by somebody who plays for the best.


class Spot(NamedTuple):
    """A place where the opponent stays in or folds. Each has its own curve."""

    bets: bool
    last: bool
    stood: Literal["", "it", "I"]
    """Standing is the great bluff: whether it bets after standing throughout, or I have just stood."""

    def __str__(self) -> str:
        place = f"{'last' if self.last else 'first'} {'bet' if self.bets else 'call'}"
        return f"{place}, {self.stood} stood" if self.stood else place


SPOTS = tuple(
    spot
    for bets, last in product((False, True), repeat=2)
    for spot in (Spot(bets, last, ""), Spot(bets, last, "I"), Spot(bets, last, "it"))[: 2 + bets]
)

_EDGES = np.array([-2, -1.2, -0.6, 0, 0.5, 1, 1.5, 2.2, 3.2])
"""Bands of the log odds of winning, less the log odds that the price asks for."""
BANDS = len(_EDGES) + 1
_FLAT = {0.995: 0.74, 0.9: 0.12, 0.75: 0.06, 0.5: 0.06, 0.25: 0.01, 0.02: 0.01}
"""Rates of staying in whatever the cards, each with its share of such players."""
_BLUFFS = (0.02, 0.2, 0.45, 0.7)
_LIMITS = np.array([4, 8, 14, 30, 18, 13, 8, 4, 1]) / 100
"""The share of players who begin to stay in at each edge."""


def _stay_types() -> Floats:
    """A row for each type: its curve if it ignores my changes, beside its curve if it reads them."""
    nothing = np.zeros(BANDS)
    rows = [np.r_[np.full(BANDS, rate), nothing] for rate in _FLAT]
    for reads, limit, bluffs in product((False, True), range(1, BANDS), _BLUFFS):
        curve = np.where(np.arange(BANDS) >= limit, 0.995, bluffs)
        rows.append(np.r_[nothing, curve] if reads else np.r_[curve, nothing])
    return np.array(rows)


def _stay_prior(spot: Spot) -> Floats:
    """A stranger is taken to be wary of a player who stands, so that no bluff looks free."""
    flat = {"": 0.3, "I": 0.4, "it": 0.7}[spot.stood]
    reads = 0.3 if spot.stood == "I" else 0.55
    bluffs = [0.25, 0.25, 0.3, 0.2] if spot.bets or spot.stood else [0.6, 0.25, 0.1, 0.05]
    limited = np.einsum("r,l,b->rlb", [1 - reads, reads], _LIMITS, bluffs).ravel()
    return np.concatenate([flat * np.array(list(_FLAT.values())), (1 - flat) * limited])


def _style_types() -> tuple[Floats, Floats]:
    """A row of style shares for each type, and each type's prior."""
    stands = {0.002: 0.6, 0.06: 0.25, 0.2: 0.11, 0.5: 0.03, 0.98: 0.01}
    strays = {0.004: 0.6, 0.08: 0.3, 0.35: 0.07, 0.98: 0.03}
    bookish = {0.98: 0.5, 0.5: 0.2, 0.02: 0.3}
    rows, prior = [], []
    for stand, stray, book in product(stands, strays, bookish):
        sound = (1 - stand) * (1 - stray)
        rows.append([sound * book, sound * (1 - book), stand * (1 - stray), stray])
        prior.append(stands[stand] * strays[stray] * bookish[book])
    return np.array(rows), np.array(prior)


STAY_TYPES = _stay_types()
STAY_PRIORS = np.array([_stay_prior(spot) for spot in SPOTS])
STYLE_TYPES, STYLE_PRIOR = _style_types()

Habits = tuple[float, ...]
"""What is expected of one opponent: the share of each style, and then the two curves of each spot."""


def expected_habits(styles: Floats, stays: Mapping[Spot, Floats]) -> Floats:
    """The mean habits, given a posterior over types for the styles and for each spot that has been seen."""
    own, lift = STAY_PRIORS.copy(), np.zeros_like(STAY_PRIORS)
    for spot, posterior in stays.items():
        row = SPOTS.index(spot)
        own[row], lift[row] = posterior, posterior / STAY_PRIORS[row]
    # A player may well be of one type everywhere, so each spot leans toward what the others have shown.
    pooled = own * (_APART + lift.sum(axis=0) - lift)
    curves = pooled @ STAY_TYPES / pooled.sum(axis=1, keepdims=True)
    return np.concatenate([styles @ STYLE_TYPES, curves.ravel()])


STRANGER: Habits = tuple(expected_habits(STYLE_PRIOR, {}).round(5).tolist())


@lru_cache(maxsize=128)
def bands(mine: Counts, last: bool, price: float) -> Ints:
    """Where each kind falls on the opponent's two curves, once I have changed these numbers of cards."""
    chances = np.array([showdown_chances(read, not last)[kinds().example] for read in ((), mine)])
    limits = 1 / (1 + (1 / price - 1) * np.exp(-_EDGES))
    places: Ints = np.searchsorted(limits, chances, side="right") + np.array([[0], [BANDS]])
    return places


@cache
def _textbook_ways(turn: int) -> tuple[Floats, ...]:
    ways = tuple(np.zeros((len(places), KINDS)) for places in WAYS)
    for kind, cards in enumerate(kinds().cards.tolist()):
        kept = tuple(map(cards.index, textbook_keep(tuple(cards), second=bool(turn))[1]))
        count = 3 - len(kept)
        ways[count][WAYS[count].index(kept), kind] = 1
    return ways


def prospects(turn: int, others: Counts) -> list[Floats]:
    """For each number changed, way and kind: the chance at a showdown, given the other seat's changes."""
    chances = showdown_chances(others, turn == 0)[kinds().example]
    return [before_draw(chances, count) for count in range(MOST_CHANGED[turn] + 1)]


@cache
def keeping(turn: int, mine: Counts) -> tuple[Floats, ...]:
    """For each number changed: by style, way and kind, the chance that the opponent changes so."""
    chances = prospects(turn, mine)
    best = np.concatenate(chances).max(axis=0)
    liking = [np.exp((chance - best) / _HAIR) for chance in chances]
    total, ways = np.concatenate(liking).sum(axis=0), sum(map(len, chances))
    return tuple(
        np.stack(
            np.broadcast_arrays(_textbook_ways(turn)[count], liking[count] / total, count == 0, 1 / ways)
        )
        for count in range(len(chances))
    )


@cache
def first_ranges(mine: Counts, count: int) -> Floats:
    """For each style, the chance of changing `count` cards the first time and then holding each kind."""
    dealt = kinds().size / kinds().size.sum()
    return np.array([after_draw(dealt * ways, count) for ways in keeping(0, mine)[count]])
