"""Quick moves for playouts. Each depends only on the public history and the cards of the seat that moves."""

from bisect import bisect
from functools import cache, lru_cache
from random import Random

import numpy as np

from cardtable.bots.draw.habits import Counts, keeping, prospects
from cardtable.bots.draw.kinds import WAYS, kind_of, kinds, like_example
from cardtable.bots.draw.odds import showdown_chances
from cardtable.bots.draw.outlook import Outlook, Past
from cardtable.cards import Cards
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats
from cardtable.engine import Action
from cardtable.games.draw import change

_THROWN = tuple(tuple(place for place in range(3) if place not in kept) for ways in WAYS for kept in ways)


class Playbook:
    """The searcher plays for the best chance at a showdown, and its opponent by the outlook's habits."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        # Each depends on the public history alone, so it is worked out once for all searches.
        self.cover, self.staying = cache(self._cover), cache(outlook.staying)
        self.last_bets = cache(self._last_bets)
        self._my_ways, self._their_ways = cache(self._best_ways), cache(self._habitual_ways)

    def my_change(self, past: Past, cards: Cards) -> Action:
        return _changing(cards, self._my_ways(past).item(kind_of(cards)))

    def their_change(self, past: Past, cards: Cards, rng: Random) -> Action:
        return _changing(cards, bisect(self._their_ways(past)[kind_of(cards)].tolist(), rng.random()))

    def _best_ways(self, past: Past) -> Ints:
        return _best_ways(self._outlook.steps[len(past)].turn, self._outlook.counts(past, False))

    def _habitual_ways(self, past: Past) -> Floats:
        """For each kind, the running total of the chance of each way but the last."""
        outlook, turn = self._outlook, self._outlook.steps[len(past)].turn
        styles = outlook.styles[:, None] * (outlook.by_style(past) if turn else 1)
        ways = np.concatenate(keeping(turn, outlook.counts(past, True)), axis=1)
        totals = (styles[:, None] * ways).sum(axis=0).cumsum(axis=0)
        shares: Floats = (totals[:-1] / totals[-1]).T
        return shares

    def _cover(self, past: Past) -> Floats:
        """For each kind, the chance of winning over the price, for the seat that must bet or call."""
        step = self._outlook.steps[len(past)]
        chances = showdown_chances(self._outlook.counts(past, not step.mine), step.turn == 0)
        return chances[kinds().example] / self._outlook.price(step.turn)

    def _last_bets(self, past: Past) -> Floats:
        """For each kind of the searcher's, its mean payoff when only the last betting is to come."""
        return self._outlook.values(past) / float(self._outlook.range(past).sum())


@cache
def _best_ways(turn: int, theirs: Counts) -> Ints:
    best: Ints = np.concatenate(prospects(turn, theirs)).argmax(axis=0)
    return best


@lru_cache(maxsize=1024)
def _changing(cards: Cards, way: int) -> Action:
    ordered = like_example(cards)
    return change([ordered[place] for place in _THROWN[way]])
