"""Drawing hidden cards by their posteriors, one deal at a time."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from random import Random

from cardtable.cards import Cards
from cardtable.cards.equity import Floats

_TRIES = 20


class Dealer:
    """Deals each seat a holding by its own weights, with no card in two hands."""

    def __init__(self, holdings: Sequence[Cards], weights: Mapping[int, Floats]) -> None:
        self._holdings = holdings
        self._totals: dict[int, list[float]] = {seat: own.cumsum().tolist() for seat, own in weights.items()}

    def deal(self, rng: Random) -> dict[int, Cards]:
        """A clash redeals every seat, which is exact; at a crowded table it soon redeals only the one."""
        dealt: dict[int, Cards] = {}
        clashes = 0
        while len(dealt) < len(self._totals):
            for seat, totals in self._totals.items():
                if seat in dealt:
                    continue
                cards = self._holdings[bisect(totals, rng.random() * totals[-1])]
                if any(card in other for other in dealt.values() for card in cards):
                    clashes += 1
                    dealt = dealt if clashes > _TRIES else {}
                    break
                dealt[seat] = cards
        return dealt
