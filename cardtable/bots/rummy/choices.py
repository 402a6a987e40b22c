"""Each move's expected result, from the plans that it leads to and the best discard after each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.bots.rummy.beliefs import Beliefs
from cardtable.bots.rummy.grid import Array, points_row
from cardtable.bots.rummy.outlook import Outlook
from cardtable.bots.rummy.partners import discards, opponents
from cardtable.bots.rummy.plans import POSITIONS, Plan, best_plan, opening_plans, pile_plans
from cardtable.engine import Action
from cardtable.games.rummy import RummyView
from cardtable.games.rummy.actions import STOP, TAKE, discard
from cardtable.games.rummy.state import held_points

_OPENINGS = 12


class Choice(NamedTuple):
    """A move, with the payoffs expected for this seat and for the average opponent."""

    action: Action
    mine: float
    theirs: float
    plan: Plan | None = None

    @property
    def lead(self) -> float:
        return self.mine - self.theirs


class Appraiser:
    """Values the moves of one position."""

    def __init__(self, view: RummyView, beliefs: Beliefs, weights: dict[str, Array]) -> None:
        self.view, self.beliefs, self.weights = view, beliefs, weights
        seats = opponents(view)
        self.their_played = sum(view.played[seat] for seat in seats) / len(seats)
        self.their_held = float(sum(beliefs.hands.values(), np.zeros(52)) @ points_row(view.rules)) / len(
            seats
        )

    def choices(self) -> list[Choice]:
        """From the best to the worst."""
        found = (self._plays() or self._discards()) if self.view.drawn else self._draws()
        return sorted(found, key=lambda choice: -choice.lead)

    def _payoffs(self, plans: Sequence[Plan], depths: Sequence[int]) -> Array:
        """Both payoffs, by plan and discard. A plan that leaves one card or none goes out."""
        view = self.view
        piles = [view.pile[: len(view.pile) - depth] for depth in depths]
        payoffs = Outlook(view, self.beliefs, plans, piles).to_come(self.weights)
        out = [len(plan.rest) <= 1 for plan in plans]
        payoffs[0, out], payoffs[1, out] = 0, -self.their_held
        payoffs[0] += np.array([[view.played[view.seat] + plan.points] for plan in plans])
        payoffs[1] += self.their_played
        return payoffs

    def _best(self, plans: Sequence[Plan], depths: Sequence[int], barred: Sequence[int | None]) -> Array:
        """Both payoffs by plan, after the best discard that is allowed."""
        payoffs, allowed = self._payoffs(plans, depths), np.zeros((len(plans), 52), dtype=bool)
        for place, plan in enumerate(plans):
            allowed[place, [card for card in plan.rest if card != barred[place]] or list(plan.rest)] = True
        cards = np.where(allowed, payoffs[0] - payoffs[1], -np.inf).argmax(axis=1)
        return payoffs[:, range(len(plans)), cards].T

    def _discards(self) -> list[Choice]:
        payoffs = self._payoffs([Plan((), 0, self.view.cards)], [0])[:, 0]
        return [Choice(discard(card), *payoffs[:, card].tolist()) for card in discards(self.view)]

    def _plays(self) -> list[Choice]:
        if not (plans := opening_plans(self.view, _OPENINGS)):
            return []
        best = self._best(plans, [0] * len(plans), [self.view.barred] * len(plans)).tolist()
        return [
            Choice(plan.plays[0], mine, theirs, plan)
            for plan, (mine, theirs) in zip(plans, best, strict=True)
        ]

    def _draws(self) -> list[Choice]:
        view, stock = self.view, self.beliefs.stock
        takes = [(plan.plays[0], plan) for plan in pile_plans(view)]
        if TAKE in view.legal:
            takes.append((TAKE, self._with(view.pile[-1])))
        cards = np.flatnonzero(stock).tolist() if view.stock else []
        plans = [plan for _, plan in takes] + [self._with(card) for card in cards]
        depths = [max(action.amount, 1) for action, _ in takes] + [0] * len(cards)
        barred = [view.pile[-1] if action == TAKE else None for action, _ in takes] + [None] * len(cards)
        best = self._best(plans, depths, barred) if plans else np.zeros((0, 2))
        found = [Choice(action, *best[place].tolist(), plan) for place, (action, plan) in enumerate(takes)]
        if not cards:
            return [*found, self._stop()]
        return [*found, Choice(view.safe_action, *(stock[cards] @ best[len(takes) :] / stock.sum()).tolist())]

    def _with(self, card: int) -> Plan:
        view = self.view
        return best_plan(view.rules, (*view.cards, card), view.melds, positions=POSITIONS // 20)

    def _stop(self) -> Choice:
        view = self.view
        mine = view.played[view.seat] - held_points(view.rules, view.cards)
        return Choice(STOP, mine, self.their_played - self.their_held)
