"""The selection rules: which move a node tries next."""

from collections.abc import Callable, Sequence
from functools import partial
from math import exp, log, sqrt
from random import Random
from typing import Literal, TypeAlias

RuleName: TypeAlias = Literal["uct", "epsilon", "roulette"]
Rule: TypeAlias = Callable[[Sequence[float], Sequence[int], float, Random], int]
"""From each move's value and visits, and the spread of payoffs, to a move's place. All have been tried."""

DEFAULTS: dict[RuleName, float] = {"uct": 2.0, "epsilon": 0.6, "roulette": 0.6}


def uct(c: float, values: Sequence[float], visits: Sequence[int], scale: float, rng: Random) -> int:
    """The highest value, plus a bonus that shrinks as a move is tried."""
    bonus = c * scale * sqrt(log(sum(visits)))
    bounds = [value + bonus / sqrt(count) for value, count in zip(values, visits, strict=True)]
    return bounds.index(max(bounds))


def greedy(epsilon: float, values: Sequence[float], visits: Sequence[int], scale: float, rng: Random) -> int:
    """The highest value, or with the chance `epsilon` any move."""
    return rng.randrange(len(values)) if rng.random() < epsilon else values.index(max(values))


def roulette(c: float, values: Sequence[float], visits: Sequence[int], scale: float, rng: Random) -> int:
    """A spin of a wheel on which a move's slice shrinks by e for each `c` spreads that it trails."""
    top, heat = max(values), c * scale
    if not heat:
        return values.index(top)
    return rng.choices(range(len(values)), [exp((value - top) / heat) for value in values])[0]


def make_rule(name: RuleName, parameter: float | None = None) -> Rule:
    rule = {"uct": uct, "epsilon": greedy, "roulette": roulette}[name]
    return partial(rule, DEFAULTS[name] if parameter is None else parameter)
