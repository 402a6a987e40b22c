"""Stud's `bayes`."""

from collections.abc import Mapping
from random import Random

import numpy as np

from cardtable.bots.poker.bayes import PokerBayes
from cardtable.bots.poker.deals import Deals
from cardtable.bots.poker.planning import Planner
from cardtable.bots.stud import deals, posterior
from cardtable.bots.stud.odds import HAND_SIZE
from cardtable.bots.stud.posterior import WAYS
from cardtable.cards import Card
from cardtable.cards.equity import Floats
from cardtable.cards.poker import HandCategory, category_of, hand_name, hand_value, low_name, with_article
from cardtable.engine import Action, Decision
from cardtable.games.stud import BOTH, HIGH, LOW, StudView

_GOING = {HIGH: "high", LOW: "low", BOTH: "both ways"}


class Bayes(PokerBayes[StudView]):
    """Works out each opponent's hole card from how it bets, learns its habits, and prices every move."""

    games = ("stud",)
    _prior = staticmethod(posterior.prior)
    _questions = staticmethod(posterior.questions)
    _possible = staticmethod(posterior.possible)
    _deal = staticmethod(deals.deal)

    def decide(self, view: StudView, rng: Random) -> Decision:
        if view.opponents:
            return super().decide(view, rng)
        half = view.pot / 2 * (1 - 1 / len(view.names)) if view.rules.unclaimed == "carry" else 0
        whole = view.pot - view.paid[view.seat]
        options = {str(way): whole - (0 if way == BOTH else half) for way in WAYS}
        return Decision(BOTH, "Everyone else has folded, so I claim both halves.", options, margin=0)

    def _choose(
        self, view: StudView, deals: Deals, rng: np.random.Generator
    ) -> tuple[Action, str, dict[Action, float]]:
        if not view.declaring:
            return super()._choose(view, deals, rng)
        pot, won = Planner(view, deals, rng).showdown()
        values = {way: chips - view.paid[view.seat] for way, chips in zip(WAYS, won, strict=True)}
        best, *others = sorted(WAYS, key=lambda way: -values[way])
        first, second, third = (f"{won[WAYS.index(way)] / max(pot, 1):.0%}" for way in (best, *others))
        why = (
            f"From what the others may hold and how they would declare it, going {_GOING[best]} is worth "
            f"{first} of the pot, against {second} for {_GOING[others[0]]} and {third} for {_GOING[others[1]]}."
        )
        return best, why, values

    def _belief(self, name: str, posterior: Floats) -> tuple[str, Mapping[Card, float]]:
        return f"{name}'s hole card", {
            card: chance for card, chance in enumerate(posterior.tolist()) if chance
        }

    def _holding(self, view: StudView) -> str:
        value = hand_value(view.cards)
        if len(view.cards) < HAND_SIZE:
            return f"{with_article(hand_name(value))} so far"
        as_low = view.rules.declare and category_of(value) is HandCategory.HIGH_CARD
        return low_name(value) if as_low else with_article(hand_name(value))
