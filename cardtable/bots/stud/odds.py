"""The hands that each seat may finish with, and the chance of having the best of them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import perm, prod
from random import Random
from typing import NamedTuple

from cardtable.cards import HIDDEN, Cards
from cardtable.cards.poker import hand_value
from cardtable.games.poker.view import unseen_among
from cardtable.games.stud import StudView

HAND_SIZE = 5
_SHUFFLES = 3
_MOST_PROSPECTS = 16


class Prospect(NamedTuple):
    """A hand that a seat may finish with, how likely it is, and its holder's chances of being best."""

    value: int
    chance: float
    high: float
    low: float


def known(cards: Cards) -> Cards:
    return tuple([card for card in cards if card != HIDDEN])


@lru_cache(maxsize=256)
def finishes(cards: Cards, unseen: Cards) -> tuple[int, ...]:
    """Equally likely values of these cards made up to five, in order: all of them, if one card is missing."""
    missing = HAND_SIZE - len(cards)
    if missing < 2:
        return tuple(
            sorted([hand_value((*cards, card)) for card in unseen]) if missing else [hand_value(cards)]
        )
    # Seeded by the cards, so that one position always gets one answer.
    rng, deck, values = Random(str(cards)), list(unseen), []
    for _ in range(_SHUFFLES):
        rng.shuffle(deck)
        # Sliding along a ring uses every card equally often, which steadies so small a sample.
        ring = (*deck, *deck[:missing])
        values += [hand_value(cards + ring[start : start + missing]) for start in range(len(deck))]
    return tuple(sorted(values))


def _beats(value: int, values: Sequence[int], high: bool) -> float:
    """The share of the ordered values that this one beats or ties."""
    count = bisect_right(values, value) if high else len(values) - bisect_left(values, value)
    return count / len(values)


def chance_best(view: StudView, high: bool) -> float:
    """My chance of the best hand one way, ties included, if unseen cards are equally likely anywhere."""
    unseen = tuple(view.unseen)
    rivals = [known(view.hands[seat]) for seat in view.opponents]
    mine = finishes(view.cards, unseen)
    if len(view.cards) < HAND_SIZE or any(len(cards) != HAND_SIZE - 1 for cards in rivals):
        others = [finishes(cards, unseen) for cards in rivals]
        return sum([prod([_beats(value, other, high) for other in others]) for value in mine]) / len(mine)
    sign = 1 if high else -1
    harmless = [
        sum([1 << card for card in unseen if sign * hand_value((*cards, card)) <= sign * mine[0]])
        for cards in rivals
    ]
    return _deals(harmless) / perm(len(unseen), len(rivals))


def _deals(choices: Sequence[int]) -> int:
    """The ways to take a different card from each of these bit sets."""
    if not choices:
        return 1
    *rest, last = choices
    # Deal the last one freely, then take away the deals in which it repeats one of the others.
    repeats = sum([_deals([*rest[:at], cards & last, *rest[at + 1 :]]) for at, cards in enumerate(rest)])
    return _deals(rest) * last.bit_count() - repeats


def spread(values: Sequence[int]) -> list[tuple[int, float]]:
    """Ordered values as a few (value, chance) pairs, evenly spaced if there are many different ones."""
    if len(set(values)) > _MOST_PROSPECTS:
        values = [
            values[len(values) * (2 * at + 1) // (2 * _MOST_PROSPECTS)] for at in range(_MOST_PROSPECTS)
        ]
    return [(value, count / len(values)) for value, count in Counter(values).items()]


def prospects(view: StudView, seat: int) -> tuple[Prospect, ...]:
    """What a seat may finish with. Its chances are those that the face-up cards would suggest to it."""
    return _prospects(view.hands, view.live, seat)


@lru_cache(maxsize=64)
def _prospects(hands: tuple[Cards, ...], live: tuple[int, ...], seat: int) -> tuple[Prospect, ...]:
    unseen = tuple(unseen_among(hands))
    rivals = [finishes(hands[other][1:], unseen) for other in live if other != seat]
    return tuple(
        Prospect(
            value,
            chance,
            prod([_beats(value, rival, True) for rival in rivals]),
            prod([_beats(value, rival, False) for rival in rivals]),
        )
        for value, chance in spread(finishes(known(hands[seat]), unseen))
    )


def extreme(cards: Cards, unseen: Sequence[int], high: bool) -> tuple[int, int]:
    """The best or worst value that face-up cards have with an unseen hole card, and that card."""
    return (max if high else min)([(hand_value((*cards, card)), card) for card in unseen])
