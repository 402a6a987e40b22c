"""The Bayes player."""

from random import Random

import numpy as np

from cardtable.bots.draw.kinds import kind_of, kinds, mean_drawn, possible
from cardtable.bots.draw.learning import habits_of, learned, recall, remember
from cardtable.bots.draw.outlook import STAY, Outlook, Past, outlook_of, past_of
from cardtable.bots.draw.wording import Reading, explain, is_bluff
from cardtable.cards import HIDDEN
from cardtable.cards.equity import Floats
from cardtable.engine import Action, Decision, Player
from cardtable.games.draw import DrawView

_DOUBT = 0.05  # How far the gap between two plain moves varies among sound opponents, as a share of the pot.
_ACQUAINTED = 30  # The hands after which half the doubt about whether an opponent can be bluffed is gone.


class Bayes(Player):
    """Infers the opponent's cards from its changes and bets, learns its habits from every hand, and makes the
    move of best expected value.
    """

    games = ("draw",)

    def decide(self, view: DrawView, rng: Random) -> Decision:
        if HIDDEN in view.cards + view.discards:
            return Decision(view.safe_action, "This record does not show my cards, so I risk nothing.")
        hands, habits = habits_of(self.memory, view.names[1 - view.seat])
        outlook, past = outlook_of(view, habits), past_of(view)
        reading = _read(view, outlook, past)
        options = _changes(view, outlook, past) if view.changing else _bets(view, outlook, past, reading)
        return Decision(
            max(options, key=options.__getitem__),
            explain(view, options, reading),
            {str(action): value for action, value in options.items()},
            outlook.beliefs(view, past),
            margin=_margin(view, options, reading, hands),
        )

    def learn(self, view: DrawView) -> None:
        name = view.names[1 - view.seat]
        remember(self.memory, name, learned(recall(self.memory, name), view))


def posterior(view: DrawView, outlook: Outlook, past: Past) -> Floats:
    """The chance of each kind of hand for the opponent, who can hold no card that I have seen."""
    held = outlook.range(past) * possible(view.cards + view.discards) / kinds().size
    return held / float(held.sum())


def _read(view: DrawView, outlook: Outlook, past: Past) -> Reading:
    held, order = posterior(view, outlook, past), kinds().order
    edges = np.sign(order[kind_of(view.cards)] - order).astype(float)
    ahead = float(held @ edges + 1) / 2
    if view.changing or not outlook.first:
        return Reading(ahead, 0, ahead)
    calling = held * outlook.staying((*past, STAY))
    calls = float(calling.sum())
    return Reading(ahead, 1 - calls, (float(calling @ edges) / calls + 1) / 2)


def _changes(view: DrawView, outlook: Outlook, past: Past) -> dict[Action, float]:
    values = [outlook.values((*past, count)) for count in range(view.most_changed + 1)]
    means, reach = (
        mean_drawn(values, view.cards, view.cards + view.discards),
        float(outlook.range(past).sum()),
    )
    return {action: means[action.cards] / reach for action in view.legal}


def _bets(view: DrawView, outlook: Outlook, past: Past, reading: Reading) -> dict[Action, float]:
    (fold, stay), turn = view.legal, outlook.steps[len(past)].turn
    if turn:
        shown = outlook.stakes[2] * (2 * reading.if_called - 1)
        value = reading.folds * outlook.stakes[1] + (1 - reading.folds) * shown
    else:
        value = float(outlook.values((*past, STAY))[kind_of(view.cards)] / outlook.range(past).sum())
    return {stay: value, fold: float(-outlook.stakes[turn])}


def _margin(view: DrawView, options: dict[Action, float], reading: Reading, hands: int) -> float:
    """The sums are exact, but the opponent is a guess, and what a bluff gains rests on that guess alone."""
    ranked = sorted(options, key=options.__getitem__, reverse=True)
    plain = next(action for action in ranked if not is_bluff(view, action, reading))
    bluffing = options[ranked[0]] - options[plain]
    return _DOUBT * (view.pot + view.rules.bet) + bluffing * _ACQUAINTED / (_ACQUAINTED + hands)
