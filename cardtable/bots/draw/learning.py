"""Learning an opponent's type from each finished hand, and keeping it as plain data.

`memory` is `{"version": 1, "opponents": {NAME: NOTES}}`. The notes hold `hands`, the log posterior over types
for the `styles` and for each spot under `stays`, and the `habits` that play now rests on. The numbers follow
the order of the types in `habits.py`, so a change to those needs a new version.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from cardtable.bots.draw.habits import (
    BANDS,
    SPOTS,
    STAY_PRIORS,
    STAY_TYPES,
    STRANGER,
    STYLE_PRIOR,
    STYLE_TYPES,
    Habits,
    Spot,
    expected_habits,
    keeping,
)
from cardtable.bots.draw.kinds import KINDS, before_draw, kind_of
from cardtable.bots.draw.outlook import Outlook, Past, outlook_of, past_of
from cardtable.cards import HIDDEN
from cardtable.cards.equity import Floats
from cardtable.games.draw import DrawView

VERSION = 1
MOST_OPPONENTS = 50
_FICKLE = 0.004  # The chance that a player takes up a new type after any one sighting.
_DRIFT = 0.1  # Habits are revised only when one has moved this far, since new ones need a new outlook.
_DAMAGED = (KeyError, TypeError, ValueError, AttributeError, OverflowError)
_NAMED = {str(spot): spot for spot in SPOTS}


class Notes(NamedTuple):
    hands: int = 0
    habits: Habits = STRANGER
    styles: Floats = STYLE_PRIOR
    stays: dict[Spot, Floats] = {}  # noqa: RUF012 - never changed in place


def _opponents(memory: dict[str, Any]) -> dict[str, Any]:
    known = memory.get("opponents")
    return known if memory.get("version") == VERSION and isinstance(known, dict) else {}


def _numbers(data: object, size: int, least: float, most: float) -> Floats:
    numbers = np.array(data, float)
    if numbers.shape != (size,) or not least <= numbers.min() <= numbers.max() <= most:
        raise ValueError
    return numbers


def _posterior(data: object, size: int) -> Floats:
    return np.exp(_numbers(data, size, -100, 0))


@lru_cache(maxsize=64)
def _checked(habits: Habits) -> Habits:
    return tuple(_numbers(habits, len(STRANGER), 1e-5, 1).tolist())


def habits_of(memory: dict[str, Any], name: str) -> tuple[int, Habits]:
    """How many hands a player has been watched for, and its habits: the part of its notes that play needs."""
    try:
        notes = _opponents(memory)[name]
        return max(int(notes["hands"]), 0), _checked(tuple(notes["habits"]))
    except _DAMAGED:
        return 0, STRANGER


def recall(memory: dict[str, Any], name: str) -> Notes:
    """What is known of a player. Notes that are damaged, or of another version, count as none."""
    try:
        notes = _opponents(memory)[name]
        stays = {_NAMED[spot]: _posterior(logs, len(STAY_TYPES)) for spot, logs in notes["stays"].items()}
        return Notes(*habits_of(memory, name), _posterior(notes["styles"], len(STYLE_TYPES)), stays)
    except _DAMAGED:
        return Notes()


def remember(memory: dict[str, Any], name: str, notes: Notes) -> None:
    """Keep the notes, unless the memory was written by another version."""
    if memory.setdefault("version", VERSION) != VERSION:
        return
    known = memory["opponents"] = _opponents(memory)
    known.pop(name, None)
    known[name] = {
        "hands": notes.hands,
        "habits": list(notes.habits),
        "styles": np.log(notes.styles).round(4).tolist(),
        "stays": {str(spot): np.log(chances).round(4).tolist() for spot, chances in notes.stays.items()},
    }
    if len(known) > MOST_OPPONENTS:
        del known[next(iter(known))]


def learned(notes: Notes, view: DrawView) -> Notes:
    """The notes after one more finished hand."""
    by_style, by_spot = _likelihoods(outlook_of(view, notes.habits), view)
    styles, stays = _updated(notes.styles, STYLE_TYPES @ by_style, STYLE_PRIOR), dict(notes.stays)
    for spot, likelihood in by_spot.items():
        prior = STAY_PRIORS[SPOTS.index(spot)]
        stays[spot] = _updated(stays.get(spot, prior), likelihood, prior)
    now = expected_habits(styles, stays)
    moved = np.abs(now - notes.habits).max() > _DRIFT or (notes.hands + 1).bit_count() == 1
    return Notes(
        notes.hands + 1, tuple(now.round(5).clip(1e-5).tolist()) if moved else notes.habits, styles, stays
    )


def _updated(belief: Floats, likelihood: Floats, prior: Floats) -> Floats:
    joint = belief * likelihood
    return joint * ((1 - _FICKLE) / float(joint.sum())) + _FICKLE * prior


def _likelihoods(outlook: Outlook, view: DrawView) -> tuple[Floats, dict[Spot, Floats]]:
    """How well each style, and each type at each spot, explains the hand.

    It works back from the end, so that the cards shown also tell of what was held at the first bet. A fold
    shows nothing, and is weighed over all that might have been held.
    """
    past, shown = past_of(view), view.hands[1 - view.seat]
    later = np.ones((1, KINDS))  # The chance of all that followed, for each kind, and later for each style.
    if len(view.live) == 2 and HIDDEN not in shown:
        later = (np.arange(KINDS) == kind_of(shown))[None] * 1.0
    by_spot = {}
    for place in range(len(past) - (1 - view.seat in view.live), outlook.first, -1):
        before, step = past[:place], outlook.steps[place]
        if step.mine:
            continue
        if step.changes:
            ways = keeping(1, outlook.counts(before, True))[past[place]]
            later = np.einsum("swk,wk->sk", ways, before_draw(later[0], past[place]))
        else:
            stayed = place < len(past)
            by_spot[outlook.spot(before)] = _by_type(outlook, before, later, stayed)
            later = later * (outlook.staying(before) if stayed else 1 - outlook.staying(before))
    return (outlook.by_style(past[:2]) * later).sum(axis=1), by_spot


def _by_type(outlook: Outlook, past: Past, later: Floats, stayed: bool) -> Floats:
    held = (
        outlook.range(past) * later[0]
        if len(later) == 1
        else outlook.styles @ (outlook.by_style(past) * later)
    )
    by_band = np.bincount(outlook.bands(past).ravel(), np.concatenate([held, held]), 2 * BANDS)
    stays: Floats = STAY_TYPES @ by_band / held.sum()
    return stays if stayed else 1 - stays
