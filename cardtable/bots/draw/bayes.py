"""The Bayes player."""

from random import Random

import numpy as np

from cardtable.bots.draw.kinds import card_chances, kind_of, kinds, mean_drawn, possible
from cardtable.bots.draw.learning import learned, recall, remember
from cardtable.bots.draw.outlook import STAY, Outlook, Past, outlook_of, past_of
from cardtable.bots.draw.wording import Reading, explain
from cardtable.cards import HIDDEN
from cardtable.cards.equity import Floats
from cardtable.engine import Action, Decision, Player
from cardtable.games.draw import DrawView

_MARGIN = 0.03


class Bayes(Player):
    """Infers the opponent's cards from its changes and bets, learns its habits from every hand, and makes the
    move of best expected value.
    """

    games = ("draw",)

    def decide(self, view: DrawView, rng: Random) -> Decision:
        seen = view.cards + view.discards
        if HIDDEN in seen:
            return Decision(view.safe_action, "This record does not show my cards, so I risk nothing.")
        name = view.names[1 - view.seat]
        notes = recall(self.memory, name)
        outlook, past = outlook_of(view, notes.habits), past_of(view)
        reading = _read(view, outlook, past)
        options = _changes(view, outlook, past) if view.changing else _bets(view, outlook, past, reading)
        best = max(options, key=options.__getitem__)
        chances = card_chances(outlook.range(past), seen).tolist()
        return Decision(
            best,
            explain(view, options, reading),
            {str(action): value for action, value in options.items()},
            {f"{name}'s hand": {card: chance for card, chance in enumerate(chances) if chance}},
            margin=_MARGIN * (view.pot + view.rules.bet),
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
    wins = np.sign(order[kind_of(view.cards)] - order) / 2 + 0.5
    ahead = float(held @ wins)
    if view.changing or not outlook.first:
        return Reading(ahead, 0, ahead)
    calling = held * outlook.staying((*past, STAY))
    calls = float(calling.sum())
    return Reading(ahead, 1 - calls, float(calling @ wins) / calls)


def _changes(view: DrawView, outlook: Outlook, past: Past) -> dict[Action, float]:
    seen, reach = view.cards + view.discards, float(outlook.range(past).sum())
    options = {}
    for action in view.legal:
        kept = [card for card in view.cards if card not in action.cards]
        options[action] = mean_drawn(outlook.values((*past, len(action.cards))), kept, seen) / reach
    return options


def _bets(view: DrawView, outlook: Outlook, past: Past, reading: Reading) -> dict[Action, float]:
    (fold, stay), turn = view.legal, outlook.steps[len(past)].turn
    if turn:
        shown = outlook.stakes[2] * (2 * reading.if_called - 1)
        value = reading.folds * outlook.stakes[1] + (1 - reading.folds) * shown
    else:
        value = float(outlook.values((*past, STAY))[kind_of(view.cards)] / outlook.range(past).sum())
    return {stay: value, fold: float(-outlook.stakes[turn])}
