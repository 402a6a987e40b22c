"""Hold'em's `bayes`."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from cardtable.bots.holdem import posterior, spot
from cardtable.bots.holdem.deals import deal
from cardtable.bots.holdem.starting import starting_name
from cardtable.bots.poker.bayes import PokerBayes
from cardtable.bots.poker.deals import Deals
from cardtable.cards import Card
from cardtable.cards.equity import HOLDINGS, Floats
from cardtable.engine import Decision
from cardtable.games.holdem import HoldemView


class Bayes(PokerBayes[HoldemView]):
    """Works out what each opponent may hold from how it bets, learns its habits, and prices every move."""

    games = ("holdem",)
    _prior = staticmethod(posterior.prior)
    _questions = staticmethod(posterior.questions)
    _possible = staticmethod(posterior.possible)
    _deal = staticmethod(deal)

    def _belief(self, name: str, posterior: Floats) -> tuple[str, Mapping[Card, float]]:
        """The chance that each card is one of the two, so that they add up to 2."""
        chances = np.bincount(HOLDINGS.ravel(), posterior.repeat(2)).tolist()
        return f"{name}'s cards", {card: min(chance, 1) for card, chance in enumerate(chances) if chance}

    def _holding(self, view: HoldemView) -> str:
        return spot.holding(view) if spot.cards_known(view) else starting_name(view.cards)

    def _choose(self, view: HoldemView, deals: Deals, rng: np.random.Generator) -> Decision:
        decision = super()._choose(view, deals, rng)
        # A dead ante is part of the hand's payoff, though `paid` leaves it out.
        dead = view.starting_stacks[view.seat] - view.stacks[view.seat] - view.paid[view.seat]
        return replace(decision, options={action: value - dead for action, value in decision.options.items()})
