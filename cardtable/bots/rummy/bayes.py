"""The Bayes player."""

from collections.abc import Sequence
from random import Random

import numpy as np

from cardtable.bots.rummy.beliefs import Beliefs, grids, infer
from cardtable.bots.rummy.choices import Appraiser, Choice
from cardtable.bots.rummy.grid import RELATED, pairs_across, row
from cardtable.bots.rummy.model import shipped_model
from cardtable.bots.rummy.offers import layable, points_offered
from cardtable.bots.rummy.partners import opponents
from cardtable.bots.rummy.plans import hand_plan
from cardtable.bots.rummy.wording import move_phrase, play_name
from cardtable.cards import Card, card_symbol
from cardtable.engine import Decision, Player
from cardtable.games.rummy import RummyView
from cardtable.textfiles import counted

_BLIND_SPOT = 2.0
"""Points allowed for what the features miss. All the networks share that error, so their spread hides it."""
_SHARED = 0.75
"""The variance of the mean of four networks on overlapping halves is at most this share of theirs."""
_RIVALS = 4


class Bayes(Player):
    """Infers each opponent's cards from what they took, passed over and discarded, and makes the move that
    it expects to leave it furthest ahead.
    """

    games = ("rummy",)

    def decide(self, view: RummyView, rng: Random) -> Decision:
        model = shipped_model()
        beliefs = infer(view, model.log_ratios)
        choices = Appraiser(view, beliefs, model.panel).choices()
        best, margin = choices[0], _margin(choices)
        # A move is also charged with what it gives away, so that the best one has the highest value.
        options = {str(choice.action): round(choice.lead + best.theirs, 2) for choice in choices}
        reason = [
            *_about_move(view, beliefs, best),
            _forecast(view, best),
            *_runner_up(view, choices, margin),
        ]
        return Decision(best.action, " ".join(reason), options, grids(view, beliefs), margin=margin)


def _margin(choices: Sequence[Choice]) -> float:
    """Two standard errors of the gaps behind the best move, joined with what the networks cannot see."""
    if len(choices) == 1:
        return 0.0
    gaps = np.array([choices[0].leads - choice.leads for choice in choices[1 : 1 + _RIVALS]])
    return round(float(np.sqrt(4 * _SHARED * gaps.var(axis=1, ddof=1).mean() + _BLIND_SPOT**2)), 1)


def _about_move(view: RummyView, beliefs: Beliefs, best: Choice) -> list[str]:
    move = f"I {move_phrase(view, best.action)}."
    if best.action.kind == "discard":
        if len(view.cards) == 1:
            return [move, "That goes out."]
        return [move, *_about_discard(view, beliefs, best.action.cards[0]), *_held_back(view, best)]
    if best.plan and best.plan.plays:
        left = len(best.plan.rest) - 1
        then = f"keep {counted(left, 'card')}" if left > 0 else "go out"
        return [move, f"I plan to put down {counted(best.plan.points, 'point')} and {then}."]
    return [move]


def _about_discard(view: RummyView, beliefs: Beliefs, card: Card) -> list[str]:
    seat = opponents(view)[0]
    chances, fits = beliefs.chances[seat].tolist(), layable(meld.cards for meld in view.melds)
    piles = view.pile, (*view.pile, card)
    before, after = (points_offered(view.rules, pile, chances, fits) for pile in piles)
    outs = pairs_across(row(view.cards + view.pile), beliefs.stock)[card]
    hope = f"I expect {outs:.1f} cards" if outs >= 0.05 else "I expect no card"
    gift = counted(round(after - before), "point")
    sentences = [
        f"{hope} in the stock to meld it.",
        f"It adds about {gift} to what the pile offers {view.names[seat]}.",
    ]
    partner = int((beliefs.chances[seat] * RELATED[card]).argmax())
    if RELATED[card, partner] and chances[partner] >= 0.005:
        likeliest = f"{card_symbol(partner)}, at {chances[partner]:.0%}"
        sentences.append(f"Its likeliest partner in that hand is {likeliest}.")
    return sentences


def _held_back(view: RummyView, best: Choice) -> list[str]:
    plays = [play for play in hand_plan(view).plays if best.action.cards[0] not in play.cards]
    if not plays:
        return []
    return [f"I hold back {play_name(plays[0])}, as I expect to do better by playing it later."]


def _forecast(view: RummyView, best: Choice) -> str:
    others = view.names[opponents(view)[0]] if len(view.hands) == 2 else "the others on average"
    return f"I expect to score {round(best.mine)} in this hand, against {round(best.theirs)} for {others}."


def _runner_up(view: RummyView, choices: Sequence[Choice], margin: float) -> list[str]:
    """The next best move, other than the same plan in another order."""
    best = choices[0]
    for choice in choices[1:]:
        if not (best.plan and choice.action in best.plan.plays):
            gap = best.lead - choice.lead
            verdict = f"is {gap:.1f} points worse" if gap > margin else "may be just as good"
            return [f"Next best is to {move_phrase(view, choice.action)}, which {verdict}."]
    return []
