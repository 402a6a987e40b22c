"""Means and intervals from the sums of blocks. Blocks are independent; the hands within one need not be."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)
_Z = NormalDist().inv_cdf(0.975)


def student(freedom: int) -> float:
    """The 97.5% point of Student's t: tabled, then by Fisher's expansion (Abramowitz and Stegun 26.7.5)."""
    if freedom <= len(_FEW):
        return _FEW[freedom - 1]
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


class Estimate(NamedTuple):
    mean: float
    ci95: float | None
    """Half the width of the 95% interval; None until there are two blocks."""

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.ci95 is not None and abs(self.mean) > self.ci95


class Sums:
    """Whole numbers only, so that no rounding builds up and no block need be kept."""

    def __init__(self, players: int) -> None:
        self.blocks = self.count = 0
        self._totals = [0] * players
        # Each product of two totals over its block's length: blocks are weighed by their lengths.
        self._products: dict[int, list[list[int]]] = {}

    def add(self, count: int, totals: Sequence[int]) -> None:
        self.blocks += 1
        self.count += count
        products = self._products.setdefault(count, [[0] * len(totals) for _ in totals])
        for one, total in enumerate(totals):
            self._totals[one] += total
            for other, theirs in enumerate(totals):
                products[one][other] += total * theirs

    def estimate(self, weights: Mapping[int, int], scale: int = 1) -> Estimate:
        """Of a weighted sum of players' totals, over `scale`: `{0: 1, 1: -1}` is a paired difference."""
        if not self.count:
            return Estimate(0.0, None)
        total = sum(weight * self._totals[one] for one, weight in weights.items())
        mean = total / (self.count * scale)
        if self.blocks < 2:
            return Estimate(mean, None)
        squares = sum(
            Fraction(
                sum(a * b * rows[one][other] for one, a in weights.items() for other, b in weights.items()),
                count,
            )
            for count, rows in self._products.items()
        )
        variance = (squares - Fraction(total**2, self.count)) / (self.blocks - 1)
        return Estimate(mean, student(self.blocks - 1) * sqrt(variance / self.count) / scale)
