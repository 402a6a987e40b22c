"""What the search remembers. Moves are always compared on the same deals, so that luck cancels."""

from array import array
from collections.abc import Hashable, Sequence
from itertools import accumulate
from math import inf, sqrt
from operator import mul

from cardtable.engine import Action

_SLOPE_SAMPLE, _ERROR_SAMPLE = 256, 5000
_STEEPEST = 2


class Twig:
    """A move near the root, counted only to be shown."""

    __slots__ = ("label", "next", "seat", "total", "visits")

    def __init__(self, seat: int, label: str) -> None:
        self.seat, self.label, self.visits, self.total = seat, label, 0, 0.0
        self.next: dict[Hashable, Twig] = {}


class Arm:
    """A move at the root. Every arm's first playout is of the first deal, and so on."""

    def __init__(self, action: Action, seat: int) -> None:
        self.action, self.twig, self.visits = action, Twig(seat, action), 0
        self.payoffs = array("d")
        self.totals = array("d", [0.0])
        """The sum of the payoffs after each number of visits."""
        self._slopes: dict[Arm, tuple[int, float]] = {}

    def extend(self, payoffs: list[float]) -> None:
        self.payoffs.fromlist(payoffs)
        self.totals.extend(accumulate(payoffs, initial=self.totals.pop()))
        self.visits += len(payoffs)

    def value(self, leader: "Arm") -> float:
        """Its mean, corrected by how lucky its deals were for the most visited arm."""
        visits = self.visits
        luck = leader.totals[visits] / visits - leader.totals[-1] / leader.visits
        return self.totals[-1] / visits - (luck and self._slope(leader) * luck)

    def _slope(self, other: "Arm") -> float:
        """How far its payoff follows the other's: 0 for a fold, which no deal affects."""
        count = min(self.visits, other.visits, _SLOPE_SAMPLE)
        fitted, slope = self._slopes.get(other, (0, 0.0))
        if count >= 2 * fitted:
            mine, theirs = self.payoffs[:count], other.payoffs[:count]
            width = variance(theirs)
            slope = min(max(covariance(mine, theirs) / width, 0), _STEEPEST) if width else 0
            self._slopes[other] = count, slope
        return slope

    def error(self, other: "Arm") -> float:
        """The standard error of the gap between two arms."""
        fewer, more = sorted((self, other), key=lambda arm: arm.visits)
        count = min(fewer.visits, _ERROR_SAMPLE)
        if count < 2:
            return inf
        slope = fewer._slope(more) if fewer.visits < more.visits else 1
        rest = [
            mine - slope * theirs for mine, theirs in zip(fewer.payoffs[:count], more.payoffs, strict=False)
        ]
        shared = (1 - slope) ** 2 * variance(more.payoffs[:_ERROR_SAMPLE])
        return sqrt(variance(rest) / (fewer.visits - 1) + shared / (more.visits - 1))


def covariance(ones: Sequence[float], others: Sequence[float]) -> float:
    """Of a whole population. Differences from the first pair make it exactly 0 for a constant."""
    ones, others = [one - ones[0] for one in ones], [other - others[0] for other in others]
    return (sum(map(mul, ones, others)) - sum(ones) * sum(others) / len(ones)) / len(ones)


def variance(numbers: Sequence[float]) -> float:
    return max(covariance(numbers, numbers), 0)


class Node:
    """A choice below the root. It has a favourite move, and knows how far each other one trails it."""

    __slots__ = ("actions", "favourite", "gaps", "passes", "squares", "visits")

    def __init__(self, actions: Sequence[Action]) -> None:
        """The first action is the first favourite."""
        self.actions, self.favourite, self.passes = actions, 0, 1
        self.visits = [1] + [0] * (len(actions) - 1)
        self.gaps = [0.0] * len(actions)
        self.squares = [0.0] * len(actions)

    def compare(self, place: int, usual: int, gap: float, trust: float) -> None:
        """Note by how much a move beat the favourite on one deal, and promote it once its lead is clear."""
        if usual != self.favourite:  # The trial itself came back through this node, and changed it.
            return
        self.visits[place] = visits = self.visits[place] + 1
        self.gaps[place] = lead = self.gaps[place] + (gap - self.gaps[place]) / visits
        self.squares[place] += gap * gap
        if lead > 0 and lead * visits > trust * sqrt(self.squares[place]):
            old, self.favourite = self.favourite, place
            self.gaps = [other - lead for other in self.gaps]
            self.visits[old], self.squares[old] = visits, self.squares[place]
