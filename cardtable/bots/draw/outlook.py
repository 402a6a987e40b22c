"""What the opponent holds, and what each of my hands is worth, at every point of a hand.

Only numbers of cards and bets are public, so the whole game has a few hundred public histories. Ranges are
carried forward through them by Bayes' rule, and values backward, taking my best move at each of my turns.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cardtable.bots.draw.habits import (
    SPOTS,
    STYLES,
    Counts,
    Habits,
    Spot,
    bands,
    first_ranges,
    keeping,
)
from cardtable.bots.draw.kinds import Grid, after_draw, before_draw, kinds
from cardtable.cards import Card
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats
from cardtable.games.draw import DrawView
from cardtable.games.draw.state import MOST_CHANGED

Past = tuple[int, ...]
"""The public history: for each step taken, the number of cards changed, or `STAY`."""
STAY = -1


class Step(NamedTuple):
    mine: bool
    changes: bool
    turn: int
    """0 for the first change and the bets after it, 1 for the second."""


@cache
def steps_of(first: bool, bet_after_first: bool) -> tuple[Step, ...]:
    """The steps of a hand that reaches a showdown, for the seat that speaks first or for the other."""
    rounds = [(True, 0), *[(False, 0)] * bet_after_first, (True, 1), (False, 1)]
    return tuple(Step(mine, changes, turn) for changes, turn in rounds for mine in (first, not first))


def past_of(view: DrawView) -> Past:
    """The history up to the step that is due, or to the one at which somebody folded."""
    stays = sum(bet.action.kind != "fold" for bet in view.history)
    return woven(view.changed[view.first], view.changed[1 - view.first], stays, view.rules.bet_after_first)


@cache
def woven(ahead: Counts, behind: Counts, stays: int, bet_after_first: bool) -> Past:
    """The history from the changes of the first seat and of the other, and the number of bets and calls."""
    early = min(stays, 2 * bet_after_first)
    return (*ahead[:1], *behind[:1], *(STAY,) * early, *ahead[1:], *behind[1:], *(STAY,) * (stays - early))


class Outlook:
    """One seat's prospects against one set of habits. Each part is worked out when it is first needed.

    Ranges and values are not divided by the chance of the history, so that branches simply add up.
    """

    def __init__(self, habits: Habits, first: bool, ante: int, bet: int, bet_after_first: bool) -> None:
        self.first, self.steps = first, steps_of(first, bet_after_first)
        self.styles = np.array(habits[: len(STYLES)])
        self._curves = dict(zip(SPOTS, np.reshape(habits[len(STYLES) :], (len(SPOTS), -1)), strict=True))
        self._bet = bet
        self.stakes = (ante, ante + bet * bet_after_first, ante + bet * (1 + bet_after_first))
        """What a fold costs in each round, and what a showdown does."""
        self._ranges: dict[Past, Floats] = {}
        self._values: dict[Past, Floats] = {}
        self._grids: dict[Past, Grid] = {}
        self._stays: dict[tuple[Spot, Counts], Floats] = {}

    def counts(self, past: Past, mine: bool) -> Counts:
        return tuple([move for move in past[mine != self.first :: 2] if move != STAY])

    def spot(self, past: Past) -> Spot:
        """Where the opponent stands, when it is to bet or call."""
        bets, last = not self.first, self.steps[len(past)].turn == 1
        if bets and not any(self.counts(past, False)):
            return Spot(bets, last, "it")
        return Spot(bets, last, "" if self.counts(past, True)[-1] else "I")

    def bands(self, past: Past) -> Ints:
        turn = self.steps[len(past)].turn
        return bands(self.counts(past, True), turn == 1, self.price(turn))

    def price(self, turn: int) -> float:
        """The share of the pot that a bet or a call must win to pay."""
        return self._bet / (2 * (self.stakes[turn] + self._bet))

    def staying(self, past: Past) -> Floats:
        """For each kind, the chance that the opponent now bets or calls with it."""
        key = self.spot(past), self.counts(past, True)
        if key not in self._stays:
            self._stays[key] = self._curves[key[0]][self.bands(past)].sum(axis=0)
        return self._stays[key]

    def by_style(self, past: Past) -> Floats:
        """A range for each style, between the opponent's two changes."""
        ranges = first_ranges(self.counts(past[: self.first], True), past[self.first])
        bet = 2 + self.first
        return ranges * self.staying(past[:bet]) if len(past) > bet and past[bet] == STAY else ranges

    def range(self, past: Past) -> Floats:
        """For each kind, the chance that the opponent has played so and holds it."""
        if past not in self._ranges:
            self._ranges[past] = self._range(past)
        return self._ranges[past]

    def _range(self, past: Past) -> Floats:
        if not past:
            return kinds().size / float(kinds().size.sum())
        before, step = past[:-1], self.steps[len(past) - 1]
        if step.mine:
            return self.range(before)
        if not step.changes:
            return self.range(before) * self.staying(before)
        if step.turn == 0:
            mixed: Floats = self.styles @ self.by_style(past)
            return mixed
        ways = keeping(1, self.counts(before, True))[past[-1]]
        held = self.styles[:, None] * self.by_style(before)
        return after_draw(np.einsum("sk,swk->wk", held, ways), past[-1])

    def beliefs(self, view: DrawView, past: Past) -> dict[str, dict[Card, float]]:
        """The chance that the opponent holds each card, for a decision."""
        if past not in self._grids:
            self._grids[past] = Grid(self.range(past))
        chances = self._grids[past].chances(view.cards + view.discards).tolist()
        return {f"{view.names[1 - view.seat]}'s hand": {card: p for card, p in enumerate(chances) if p}}

    def values(self, past: Past) -> Floats:
        """For each kind that I might hold, my payoff from the whole hand if I play on as well as I can."""
        if len(past) >= len(self.steps) - 1:
            return self._value(past)
        if past not in self._values:
            self._values[past] = self._value(past)
        return self._values[past]

    def _value(self, past: Past) -> Floats:
        if len(past) == len(self.steps):
            ties = np.bincount(kinds().order, self.range(past))
            below = ties.cumsum()
            edge: Floats = (2 * below - ties - below[-1]) * self.stakes[2]
            return edge[kinds().order]
        step = self.steps[len(past)]
        if step.changes:
            after = [self.values((*past, count)) for count in range(MOST_CHANGED[step.turn] + 1)]
            if not step.mine:
                return sum(after[1:], after[0])
            drawn = [before_draw(after[count], count) for count in range(1, len(after))]
            best: Floats = np.concatenate([after[0][None], *drawn]).max(axis=0)
            return best
        on, reach = (*past, STAY), float(self.range(past).sum())
        if step.mine:
            return np.maximum(self.values(on), -self.stakes[step.turn] * reach)
        return self.values(on) + self.stakes[step.turn] * (reach - float(self.range(on).sum()))


_outlook = lru_cache(maxsize=6)(Outlook)


def outlook_of(view: DrawView, habits: Habits) -> Outlook:
    rules = view.rules
    return _outlook(habits, view.seat == view.first, rules.ante, rules.bet, rules.bet_after_first)
