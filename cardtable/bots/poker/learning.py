"""Learning an opponent from a finished hand, and keeping it in a player's memory."""

from collections.abc import Sequence
from dataclasses import replace
from math import log
from typing import Any

import numpy as np

from cardtable.bots.poker.model import SLIP, SPREADS, Habit, Opponent, Prior
from cardtable.bots.poker.questions import CARD_FEATURES, Question
from cardtable.cards.equity import Floats

FORMAT = 1
MOST_OPPONENTS = 40
# People change, so old evidence fades and neither kind of player is ever ruled out.
_FADE, _RATE_FADE, _SURE = 0.995, 0.98, 6.0
_FIRST_PRECISION = Habit().precision
_SIZES_WEIGHED = 20


def learned(
    opponent: Opponent, questions: Sequence[Question], possible: Floats, sizes: Sequence[float] = ()
) -> Opponent:
    """The model after a hand. `possible` weighs the holdings: one if it was shown. `sizes` are in pots."""
    held = np.flatnonzero(possible)
    questions = [
        each._replace(looks=each.looks._replace(features=each.looks.features.take(held, axis=1)))
        for each in questions
    ]
    tight, opponent = _tightness(opponent, questions, possible[held]), replace(opponent, tight=0)
    heeds, ignores = opponent.joint(questions, possible[held]) + 1e-300
    habits = dict(opponent.habits)
    for question in questions:
        habit = _updated(replace(opponent, habits=habits), question, heeds / heeds.sum())
        habits[question.topic] = habit
    size, raises = opponent.size, opponent.raises
    for pots in sizes:
        raises = min(raises + 1, _SIZES_WEIGHED)
        size += (log(pots) - size) / (raises + 2)
    heedless = min(max(log(ignores.sum() / heeds.sum()), -_SURE), _SURE)
    return Opponent(opponent.prior, habits, heedless, size, raises, opponent.hands + 1, tight)


def _tightness(opponent: Opponent, questions: Sequence[Question], possible: Floats) -> float:
    """The log odds of the ready-made tight curves against the opponent's own, after these answers."""
    styles, fits = (replace(opponent, tight=1), replace(opponent, tight=0)), np.array([possible, possible])
    for question in questions:
        if f"tight {question.looks.phase}" in opponent.prior:
            yes = np.array([style.says_yes(question) for style in styles])
            fits *= yes if question.answer else 1 - yes
            fits /= fits.sum()
    tight, own = fits.sum(axis=1) + 1e-300
    return min(max(opponent.tight + log(tight / own), -_SURE), _SURE)


def _updated(opponent: Opponent, question: Question, posterior: Floats) -> Habit:
    """One Newton step on the likelihood of an answer, averaged over what may have been held."""
    habit, cards = opponent.habit(question.topic), question.looks.features
    first = opponent.prior[question.looks.phase][question.topic]
    inputs = np.empty((len(SPREADS), len(posterior)))
    inputs[0] = first[:CARD_FEATURES] @ cards + first[CARD_FEATURES:] @ question.spot
    inputs[1 : 1 + CARD_FEATURES] = cards
    inputs[1 + CARD_FEATURES :] = question.spot[: len(SPREADS) - 1 - CARD_FEATURES, None]
    yes = opponent.says_yes(question)
    # Slips are left out here, or a habit far from the prior would pass for a run of them.
    yes = (yes - SLIP) / (1 - 2 * SLIP)
    slope, surprise = yes * (1 - yes), question.answer - yes
    # The second term keeps a surprise on the flat of the curve from throwing the step too far.
    curvature = posterior * (slope + 0.2 * surprise**2)
    total, mean = curvature.sum() + 1e-12, inputs @ curvature
    precision = _FADE * habit.precision + (1 - _FADE) * _FIRST_PRECISION + np.outer(mean, mean) / total
    bend = habit.bend + np.linalg.solve(precision, inputs @ (posterior * surprise))
    return Habit(bend, precision, _RATE_FADE * habit.yes + question.answer, _RATE_FADE * habit.asked + 1)


def recall(memory: dict[str, Any], name: str, prior: Prior) -> Opponent:
    """What a memory holds on a name. A stranger stands in for an entry that is missing or unsound."""
    try:
        entry = memory["opponents"][name] if memory["format"] == FORMAT else {}
        habits = {topic: _habit(**habit) for topic, habit in entry["habits"].items()}
        heedless, size, raises, tight = (float(entry[key]) for key in ("heedless", "size", "raises", "tight"))
        sound = (
            abs(heedless) <= _SURE
            and abs(tight) <= _SURE
            and abs(size) < 50
            and 0 <= raises <= _SIZES_WEIGHED
        )
        known = Opponent(prior, habits, heedless, size, raises, int(entry["hands"]), tight)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return Opponent(prior)
    return known if sound and known.hands >= 0 else Opponent(prior)


def _habit(bend: list[float], precision: list[float], yes: float, asked: float) -> Habit:
    size = len(SPREADS)
    habit = Habit(
        np.array(bend, float).reshape(size), np.array(precision, float).reshape(size, size), yes, asked
    )
    if not (0 <= yes <= asked < 1e6 and abs(habit.bend).max() < 1e3 and habit.precision.diagonal().min() > 0):
        raise ValueError("not a habit")
    return habit


def remember(memory: dict[str, Any], name: str, opponent: Opponent) -> None:
    """Keep the opponents met most lately. A memory from a later version is left as it is."""
    stored = memory.get("format")
    if isinstance(stored, int) and stored > FORMAT:
        return
    if stored != FORMAT or not isinstance(memory.get("opponents"), dict):
        memory.update(format=FORMAT, opponents={})
    habits = {
        topic: {
            "bend": habit.bend.round(5).tolist(),
            "precision": habit.precision.round(5).ravel().tolist(),
            "yes": round(habit.yes, 5),
            "asked": round(habit.asked, 5),
        }
        for topic, habit in opponent.habits.items()
    }
    numbers = {
        key: round(getattr(opponent, key), 5) for key in ("heedless", "size", "raises", "hands", "tight")
    }
    known = memory["opponents"]
    known.pop(name, None)
    known[name] = {**numbers, "habits": habits}
    for old in list(known)[:-MOST_OPPONENTS]:
        del known[old]
