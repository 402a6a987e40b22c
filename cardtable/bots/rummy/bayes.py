"""The Bayes player."""

from collections.abc import Sequence
from random import Random

from cardtable.bots.rummy.beliefs import Beliefs, infer
from cardtable.bots.rummy.choices import Appraiser, Choice
from cardtable.bots.rummy.grid import RELATED, pairs_across, row
from cardtable.bots.rummy.model import shipped_model
from cardtable.bots.rummy.offers import layable, points_offered
from cardtable.bots.rummy.partners import opponents
from cardtable.bots.rummy.wording import counted, play_phrase, take_phrase
from cardtable.cards import Card, card_symbol
from cardtable.engine import Action, Decision, Player
from cardtable.games.rummy import RummyView


class Bayes(Player):
    """Infers each opponent's cards from what they took, passed over and discarded, and makes the move that
    it expects to leave it furthest ahead.
    """

    games = ("rummy",)

    def decide(self, view: RummyView, rng: Random) -> Decision:
        model = shipped_model()
        beliefs = infer(view, model.log_ratios)
        choices = Appraiser(view, beliefs, model.weights(len(view.hands))).choices()
        best = choices[0]
        # Each other move is also charged with what it would give away, so the best one has the highest value.
        options = {str(choice.action): round(choice.lead + best.theirs, 2) for choice in choices}
        hands = {
            f"{view.names[seat]}'s hand": {
                card: chance for card, chance in enumerate(found.tolist()) if chance
            }
            for seat, found in beliefs.chances.items()
        }
        return Decision(best.action, _reason(view, beliefs, choices), options, hands)


def _phrase(view: RummyView, action: Action) -> str:
    if action.kind == "discard":
        return f"discard {card_symbol(action.cards[0])}"
    if action.cards:
        return take_phrase(action) if action.amount else play_phrase(action)
    if action.kind == "take":
        return f"take {card_symbol(view.pile[-1])} from the pile"
    return "draw from the stock" if action.kind == "draw" else "stop the hand"


def _reason(view: RummyView, beliefs: Beliefs, choices: Sequence[Choice]) -> str:
    best = choices[0]
    sentences = [f"I {_phrase(view, best.action)}."]
    if best.action.kind == "discard":
        last = len(view.cards) == 1
        sentences += ["That goes out."] if last else _about_discard(view, beliefs, best.action.cards[0])
    elif best.plan and best.plan.plays:
        left = len(best.plan.rest) - 1
        then = f"keep {counted(left, 'card')}" if left > 0 else "go out"
        sentences.append(f"I plan to put down {counted(best.plan.points, 'point')} and {then}.")
    others = view.names[opponents(view)[0]] if len(view.hands) == 2 else "the others on average"
    sentences.append(
        f"I expect to score {round(best.mine)} in this hand, against {round(best.theirs)} for {others}."
    )
    if len(choices) > 1:
        gap = best.lead - choices[1].lead
        worse = f"{gap:.1f} points worse" if gap >= 0.05 else "just as good"
        sentences.append(f"Next best is to {_phrase(view, choices[1].action)}, which is {worse}.")
    return " ".join(sentences)


def _about_discard(view: RummyView, beliefs: Beliefs, card: Card) -> list[str]:
    seat = opponents(view)[0]
    chances, fits = beliefs.chances[seat].tolist(), layable(meld.cards for meld in view.melds)
    before, after = (
        points_offered(view.rules, pile, chances, fits) for pile in (view.pile, (*view.pile, card))
    )
    outs = pairs_across(row(view.cards + view.pile), beliefs.stock)[card]
    sentences = [
        f"I expect {outs:.1f} cards in the stock to meld it."
        if outs >= 0.05
        else "No one card in the stock melds it.",
        f"It adds about {counted(round(after - before), 'point')} to what the pile offers {view.names[seat]}.",
    ]
    partner = int((beliefs.chances[seat] * RELATED[card]).argmax())
    if RELATED[card, partner] and chances[partner] >= 0.005:
        sentences.append(
            f"Its likeliest partner in that hand is {card_symbol(partner)}, at {chances[partner]:.0%}."
        )
    return sentences
