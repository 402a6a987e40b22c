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


class _Rival(NamedTuple):
    """An opponent's chances against one hand of mine that goes one way."""

    beats: float
    """That it goes my way alone, with a better hand."""
    loses: float
    """That it goes my way alone, with a worse one."""
    avoids: float
    """That it goes the other way alone."""
    scoops: float
    """That it goes both ways, and wins them."""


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
        for_high, for_low = (
            [_rival(*pair, value, up) for pair in zip(readings, survival, strict=True)]
            for up in (True, False)
        )
        high, low = _one_way(view, for_high), _one_way(view, for_low)
        both = _both_ways(view, for_high, for_low)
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


def _rival(reading: Reading, survival: Sequence[float], mine: int, for_high: bool) -> _Rival:
    beats = loses = avoids = scoops = 0.0
    for (value, high, low, both), survives in zip(reading, survival, strict=True):
        ahead, same, other = (
            (_above(value, mine), high, low) if for_high else (_above(mine, value), low, high)
        )
        beats += same * ahead
        loses += same * (1 - ahead)
        avoids += other
        scoops += both * survives * ahead
    return _Rival(beats, loses, avoids, scoops)


def _one_way(view: StudView, rivals: Sequence[_Rival]) -> float:
    my_half = prod([1 - rival.beats - rival.scoops for rival in rivals])
    if view.rules.unclaimed == "carry":
        other_half = prod([1 - rival.avoids - rival.scoops for rival in rivals]) / len(view.names)
    else:
        other_half = prod([1 - rival.avoids - rival.scoops - rival.beats for rival in rivals])
    return (my_half + other_half) / 2


def _both_ways(view: StudView, for_high: Sequence[_Rival], for_low: Sequence[_Rival]) -> float:
    """The chance of winning both halves, and my part of what nobody claims if I miss."""
    scoop = prod([high.loses + low.loses for high, low in zip(for_high, for_low, strict=True)])
    if view.rules.unclaimed != "carry":
        all_miss = prod([1 - rival.beats - rival.loses - rival.avoids for rival in for_high])
        return scoop + all_miss / len(view.live)
    halves = sum(
        prod([1 - rival.avoids for rival in rivals]) - prod([rival.loses for rival in rivals])
        for rivals in (for_high, for_low)
    )
    return scoop + halves / 2 / len(view.names)
