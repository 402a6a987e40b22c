"""The model of one opponent, and the posterior over its cards.

An opponent either heeds its cards or ignores them. One that heeds them answers each question by a logistic
curve: the prior's, bent by what has been learned of it. One that ignores them says yes at its own fixed rate,
which describes somebody who always raises, never does, or plays at random. A game's prior may also hold
ready-made curves for a tight player, whom bending would take too long to describe.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from math import exp, log, tanh
from typing import TypeAlias

import numpy as np

from cardtable.bots.poker.questions import CARD_FEATURES, Question
from cardtable.cards.equity import Floats

Prior: TypeAlias = Mapping[str, Mapping[str, Floats]]
"""By phase and topic, a weight for each card feature and then each spot feature."""

SLIP = 0.015
"""The chance of either answer whatever the cards, so that no move rules a holding out."""
# How far players differ: in sharpness, in each card feature's weight, and in the first four spot features'.
SPREADS = np.array([0.2, 0.25, 0.4, 0.7, 0.5, 0.7, 0.4, 0.8, 0.7, 0.6, 0.4])
_HANDS_TO_HALF_TRUST = 40
_FIRST_RATES = {"bet": 0.45, "fold": 0.2, "raise": 0.4, "big": 0.4, "huge": 0.3}
"""The topics on which cards may be ignored, and the rate of yes that is expected at first."""


@cache
def load_prior(package: str) -> Prior:
    """The `prior.json` of a game's package, which `benchmarks/poker_prior.py` fits."""
    phases = json.loads(files(package).joinpath("prior.json").read_text(encoding="utf-8"))["phases"]
    return {phase: {topic: np.array(row) for topic, row in rows.items()} for phase, rows in phases.items()}


def chance_of(logit: Floats) -> Floats:
    chance: Floats = 0.5 + (0.5 - SLIP) * np.tanh(logit / 2)
    return chance


@dataclass(frozen=True)
class Habit:
    """What is known of how a player answers one topic."""

    bend: Floats = field(default_factory=lambda: np.zeros(len(SPREADS)))
    """The mean of a Gaussian over its departures from the prior, in the order of `SPREADS`."""
    precision: Floats = field(default_factory=lambda: np.diag(SPREADS**-2))
    yes: float = 0
    asked: float = 0


_UNKNOWN = Habit()


@dataclass(frozen=True)
class Opponent:
    """With nothing but a prior, it is a stranger."""

    prior: Prior
    habits: Mapping[str, Habit] = field(default_factory=dict)
    heedless: float = log(0.01)
    """The log odds that it ignores its cards."""
    size: float = log(0.8)
    """The mean logarithm of its raises, in pots."""
    raises: float = 0
    hands: int = 0
    tight: float = log(0.04)
    """The log odds that the prior's `tight` curves, where it has any, describe it better than its own."""

    @property
    def trust(self) -> float:
        """How far to rely on this model, from 0 for a stranger to 1."""
        return max(self.hands / (self.hands + _HANDS_TO_HALF_TRUST), tanh(self.heedless / 2))

    def habit(self, topic: str) -> Habit:
        return self.habits.get(topic, _UNKNOWN)

    def weights(self, phase: str, topic: str) -> tuple[Floats, Floats]:
        """For the card features, and for the spot's."""
        if self.tight > 0 and topic in (ready := self.prior.get(f"tight {phase}", {})):
            return ready[topic][:CARD_FEATURES], ready[topic][CARD_FEATURES:]
        bend = self.habit(topic).bend
        weights = self.prior[phase][topic] * (1 + bend[0])
        weights[: len(bend) - 1] += bend[1:]
        return weights[:CARD_FEATURES], weights[CARD_FEATURES:]

    def says_yes(self, question: Question) -> Floats:
        """The chance with each holding, if it heeds its cards."""
        cards, spot = self.weights(question.looks.phase, question.topic)
        return chance_of(cards @ question.looks.features + spot @ question.spot)

    def rate(self, topic: str) -> float:
        """The chance of a yes, if it ignores its cards."""
        habit = self.habit(topic)
        return (habit.yes + _FIRST_RATES[topic]) / (habit.asked + 1)

    def joint(self, questions: Iterable[Question], possible: Floats) -> Floats:
        """The posterior over holdings: a row for heeding the cards, and one for ignoring them."""
        joint = np.array([possible, possible * exp(self.heedless)])
        for question in questions:
            yes = self.says_yes(question)
            blind = self.rate(question.topic) if question.topic in _FIRST_RATES else yes
            joint[0] *= yes if question.answer else 1 - yes
            joint[1] *= blind if question.answer else 1 - blind
            joint /= joint.sum()
        joint /= joint.sum()
        return joint
