"""The share of the pot that each declaration can expect, given a reading of every opponent.

Opponents are taken to be independent, a tie counts as half a win, and side pots are not told apart.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from cardtable.bots.stud.odds import finishes, spread
from cardtable.engine import Action
from cardtable.games.stud import BOTH, HIGH, LOW, StudView


class Guess(NamedTuple):
    """A hand, and the weights of an opponent's holding it and going high, low or both ways."""

    value: int
    high: float
    low: float
    both: float = 0


Reading = Sequence[Guess]


class _Threat(NamedTuple):
    """An opponent's chances against one hand of mine."""

    high: float
    low: float
    """That it takes this half from me."""
    spoils: float
    """That it beats me on a side that it declares."""


def shares(view: StudView, readings: Sequence[Reading]) -> dict[Action | None, float]:
    """The share for each declaration, and under None for the best one once all my cards are dealt."""
    readings = [_scaled(reading) for reading in readings]
    hands = spread(finishes(view.cards, tuple(view.unseen)))
    if not view.rules.declare:
        share = sum(chance * prod(_under(reading, value) for reading in readings) for value, chance in hands)
        return {None: share, HIGH: share, LOW: 0, BOTH: 0}
    survival = [_survival(reading, readings) for reading in readings]
    totals: dict[Action | None, float] = dict.fromkeys((None, HIGH, LOW, BOTH), 0)
    for value, chance in hands:
        high, low, both = _declared(view, value, readings, survival)
        for side, share in ((None, max(high, low, both)), (HIGH, high), (LOW, low), (BOTH, both)):
            totals[side] += chance * share
    return totals


def _scaled(reading: Reading) -> Reading:
    total = sum([high + low + both for _, high, low, both in reading])
    return [Guess(value, high / total, low / total, both / total) for value, high, low, both in reading]


def _above(value: int, other: int) -> float:
    return 1 if value > other else 0 if value < other else 0.5


def _under(reading: Reading, mine: int) -> float:
    return sum([(high + low + both) * _above(mine, value) for value, high, low, both in reading])


def _survival(reading: Reading, readings: Sequence[Reading]) -> list[float]:
    """For each guess, the chance that no other opponent would spoil its going both ways."""
    others = [other for other in readings if other is not reading]
    return [
        prod([_harmless(other, guess.value) for other in others]) if guess.both else 0 for guess in reading
    ]


def _harmless(reading: Reading, mine: int) -> float:
    return sum([high if value < mine else low for value, high, low, _ in reading])


def _threat(reading: Reading, survival: Sequence[float], mine: int) -> _Threat:
    takes_high = takes_low = spoils = 0.0
    for (value, high, low, both), survives in zip(reading, survival, strict=True):
        above = _above(value, mine)
        takes_high += above * (high + both * survives)
        takes_low += (1 - above) * (low + both * survives)
        spoils += above * high + (1 - above) * low + both
    return _Threat(takes_high, takes_low, spoils)


def _declared(
    view: StudView, mine: int, readings: Sequence[Reading], survival: Sequence[Sequence[float]]
) -> tuple[float, float, float]:
    """What one finished hand expects by going high, low and both ways."""
    threats = [_threat(*pair, mine) for pair in zip(readings, survival, strict=True)]
    carried = 1 / len(view.names) if view.rules.unclaimed == "carry" else None
    scoop = prod([1 - threat.spoils for threat in threats])
    results, both = [], scoop
    for side in (0, 1):
        wins = prod([1 - threat[side] for threat in threats])
        # The chances that the other half has no claimant, and that I win mine as well.
        claims = [
            _claims_other(reading, survives, mine, side)
            for reading, survives in zip(readings, survival, strict=True)
        ]
        empty = prod([1 - one_way - two_way for one_way, two_way, _ in claims])
        alone = prod([beaten for *_, beaten in claims])
        results.append((wins + (alone if carried is None else carried * empty)) / 2)
        if carried is not None:
            both += carried * max(empty - alone, 0) / 2
    return results[0], results[1], both


def _claims_other(reading: Reading, survival: Sequence[float], mine: int, side: int) -> tuple[float, ...]:
    """If I go high (0) or low (1): its chances to go the other way, to win both ways, and to lose to me."""
    one_way = two_way = beaten = 0.0
    for (value, high, low, both), survives in zip(reading, survival, strict=True):
        ahead, same, other = (_above(mine, value), low, high) if side else (_above(value, mine), high, low)
        one_way += other
        two_way += both * survives * ahead
        beaten += (same + both) * (1 - ahead)
    return one_way, two_way, beaten
