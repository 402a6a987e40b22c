"""What a position at the end of a turn is worth: points still to come, as a weighted sum of its features.

Many plans, and every discard after each, are valued at once. A feature's array has a row for each plan and a
column for each discard, or can be stretched to that shape.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cardtable.bots.rummy.beliefs import Beliefs
from cardtable.bots.rummy.grid import (
    ONE,
    OTHER,
    REAL,
    RELATED,
    Array,
    pairs_across,
    pairs_in,
    points_row,
    row,
)
from cardtable.bots.rummy.offers import layable
from cardtable.bots.rummy.partners import opponents
from cardtable.bots.rummy.plans import Plan, melds_after
from cardtable.cards import Cards
from cardtable.games.rummy import RummyView

Features = dict[str, Array]


def _total(values: Array) -> Array:
    return values.sum(axis=-1, keepdims=True)


class Outlook:
    """The positions that plans lead to. `piles` has the pile that each plan leaves."""

    def __init__(
        self, view: RummyView, beliefs: Beliefs, plans: Sequence[Plan], piles: Sequence[Cards]
    ) -> None:
        self.view, self.beliefs, self.plans, self.piles = view, beliefs, plans, piles
        self.points = points_row(view.rules) / 10
        self.next = beliefs.chances[opponents(view)[0]]
        self.hand, self.fits, self.depth = np.zeros((3, len(plans), 52))
        on_table = row(layable(meld.cards for meld in view.melds))
        for place, (plan, pile) in enumerate(zip(plans, piles, strict=True)):
            for card in plan.rest:
                self.hand[place, card] += 1
            self.fits[place] = row(layable(melds_after(view.melds, plan))) if plan.plays else on_table
            self.depth[place, list(pile)] = range(len(pile), 0, -1)
        self.pile = np.minimum(self.depth, 1)
        self.size = _total(self.hand) - 1

    def stage(self) -> Array:
        """How near the end is, in several senses. Every feature has a weight for each."""
        view, mine = self.view, 1 / np.maximum(self.size[:, 0], 1)
        theirs = 1 / min(len(view.hands[seat]) for seat in opponents(view))
        stock = 1 / (1 + view.stock / len(view.hands))
        crowd = 2 / len(view.hands) * (len(view.hands) > 2)
        return np.stack(np.broadcast_arrays(1.0, mine, mine**0.5, theirs, theirs**0.5, stock, crowd), axis=1)

    def features(self) -> Features:
        return {**self._mine(), **self._theirs(), **self.threats}

    def _mine(self) -> Features:
        held, points = np.minimum(self.hand, 1), self.points
        pool = np.maximum(held, self.pile)
        ready = np.minimum(pairs_in(pool), 1)
        stock = self.beliefs.stock
        hope = (1 - ready) * (1 - 0.6 ** pairs_across(pool, stock))
        each = {
            "cards": np.ones(52),
            "points": points,
            "ready": ready,
            "ready points": ready * points,
            "hope": hope,
            "hope points": hope * points,
            "paired": (1 - ready) * (1 - 0.6 ** pairs_across(held, stock)),
            "outs in the next hand": (1 - ready) * (1 - 0.6 ** pairs_across(pool, self.next)),
            "live partners": (1 - ready) * (1 - hope) * pairs_in(stock),
            "lay-off on their meld": pairs_in(self.next),
            "lay-off one card away": self.fits * stock @ RELATED,
        }
        kept = {name: _total(self.hand * values) - values for name, values in each.items()}
        safe = 1 - self.threats["chance that the pile is taken"]
        reach = np.minimum(self.depth, 12) * np.minimum(held @ RELATED, 1)
        return kept | {
            "one": np.ones(1),
            "ready and safe": kept["ready points"] * safe,
            "discard ready": ready * points * safe,
            "discard hope": hope * points * safe,
            "discard's partners": held @ RELATED,
            "pile in reach": (reach * ready).max(axis=1, keepdims=True) * safe / 4,
            "pile in hope": _total(reach * hope) * safe / 4,
            "pile points ready": _total(self.pile * ready * points) * safe,
            "lay-offs in stock": _total(self.fits * stock) / (1 + self.view.stock) * 10,
        }

    def _theirs(self) -> Features:
        hands = list(self.beliefs.hands.values())
        average, stock = sum(hands) / len(hands), self.beliefs.stock
        hope = pairs_across(self.next, stock)
        return {
            "their cards": _total(np.asarray(average)) / 4,
            "their points": _total(average * self.points) / 4,
            "their hope": _total(self.next * hope * self.points) / 4,
            "their lay-offs": _total(self.fits * average * self.points),
            "their hope of the discard": hope * self.points,
            "discard's live partners": pairs_in(stock + self.next) * self.points / 2,
            "pile lay-offs": _total(self.fits * self.pile * self.points),
            "pile size": np.minimum(_total(self.pile), 20) / 4,
            "stock size": np.array([min(self.view.stock / len(self.view.hands), 15) / 4]),
        }

    @cached_property
    def threats(self) -> Features:
        """What the next player can do with the pile."""
        found = {pile: self._threat(pile) for pile in dict.fromkeys(self.piles)}
        chance, points, depth, top = np.stack([found[pile] for pile in self.piles], axis=1)
        return {
            "chance that the pile is taken": chance,
            "points offered": points,
            "depth offered": depth / 4,
            "chance that the discard melds": top,
        }

    def _threat(self, pile: Cards) -> Array:
        held = np.maximum(self.next, np.eye(52))
        top = 1 - (1 - self.next[ONE] * self.next[OTHER] * REAL).prod(axis=0)
        missed, points, deepest = 1 - top, top * self.points, top
        for depth, card in enumerate(reversed(pile), 2):
            usable = 1 - (1 - held[:, ONE[:, card]] * held[:, OTHER[:, card]] * REAL[:, card]).prod(axis=1)
            missed, points = missed * (1 - usable), points + usable * self.points[card]
            deepest = deepest + usable * (min(depth, 12) - deepest)
            held[:, card] = 1
        return np.array([1 - missed, points, deepest, top])

    def to_come(self, weights: dict[str, Array]) -> Array:
        """By plan and discard, what this seat and the average opponent will add to the points now played."""
        features = self.features()
        stacked = np.empty((len(self.plans), len(features), 52))
        for place, values in enumerate(features.values()):
            stacked[:, place] = values
        table = np.array([weights[name] for name in features])
        by_plan = np.einsum("ps,fws->pwf", self.stage(), table)
        worth: Array = (by_plan @ stacked).transpose(1, 0, 2)
        return worth
