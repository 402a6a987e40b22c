"""Stud's `steady`."""

from random import Random

from cardtable.bots.poker.price import pot_odds
from cardtable.bots.stud.odds import HAND_SIZE, chance_best, prospects
from cardtable.bots.stud.shares import Guess, Reading, shares
from cardtable.cards.poker import category_of, hand_name, hand_value, low_name, with_article
from cardtable.engine import Action, Decision, Player
from cardtable.games.poker.actions import CALL, CHECK, FOLD
from cardtable.games.stud import BOTH, HIGH, LOW, StudView

# Shares of the pot, measured from an equal share towards all of it.
_BET_EDGE, _EDGE_PER_RAISE = 0.08, 0.07
# A call must pay a little more than its price while more bets can follow.
_CAUTION = 0.03
_BLUFFS, _TRAPS = 0.12, 0.1
# Going both ways rests on a guess at the others' declarations, so it needs a clear lead.
_BOTH_MARGIN = 0.15


class Steady(Player):
    """Weighs its share of the pot against the price, varies its bets, and bluffs now and then."""

    games = ("stud",)

    def decide(self, view: StudView, rng: Random) -> Decision:
        if not view.opponents:
            return Decision(BOTH, "Everyone else has folded, so I claim both halves.")
        expected = shares(view, [_read(view, seat) for seat in view.opponents])
        if view.declaring:
            return _declare(view, expected)
        one_way = max(expected[HIGH], expected[LOW])
        share = (one_way + expected[None]) / 2
        action, why = _bet(view, share, rng)
        return Decision(action, f"{_holding(view)}, and expect about {share:.0%} of the pot. {why}")


def _read(view: StudView, seat: int) -> Reading:
    """People mostly go the way that looks best to them, lean to high with a pair, and raise good hands."""
    raises = sum(bet.seat == seat and bet.action.kind == "raise" for bet in view.history)
    guesses = []
    for value, chance, high, low in prospects(view, seat):
        strength = max(high, low) if view.rules.declare else high
        weight = chance * (0.4 + strength) ** min(raises, 3)
        goes_high = 0.05 + 0.7 * (high + 0.01) / (high + low + 0.02) + 0.2 * bool(category_of(value))
        guesses.append(Guess(value, weight * goes_high, weight * (1 - goes_high)))
    return guesses


def _holding(view: StudView) -> str:
    name = with_article(hand_name(hand_value(view.cards)))
    return f"I have {name}" + (" so far" if len(view.cards) < HAND_SIZE else "")


def _bet(view: StudView, share: float, rng: Random) -> tuple[Action, str]:
    offer, price, fair = view.offered("raise"), pot_odds(view), 1 / len(view.live)
    edge = (share - fair) / (1 - fair)
    if offer and edge > _BET_EDGE + _EDGE_PER_RAISE * view.round.raises:
        if not view.to_call and _others_to_act(view) and rng.random() < _TRAPS:
            return CHECK, "That is worth a bet, but this time I check to hide my strength."
        verb = "raise" if view.to_call else "bet"
        why = f"That is more than an equal share ({fair:.0%}), so I {verb} to build the pot."
        return _sized(view, offer, 0.5 + 1.5 * edge, rng), why
    if offer and not view.to_call and _looks_strong(view) and rng.random() < _BLUFFS:
        return _sized(view, offer, 1, rng), "My face-up cards could be hiding a winner, so I bluff."
    if not view.to_call:
        return CHECK, "That is too little to bet on, so I check."
    needed = price + _CAUTION * ((offer is not None) + HAND_SIZE - len(view.cards))
    if share >= needed:
        return CALL, f"Calling {view.to_call:,} pays if I get {price:.0%}, so I call."
    if share >= price:
        return FOLD, f"A call needs {price:.0%}, and more bets may follow, so I fold."
    return FOLD, f"Calling {view.to_call:,} pays only if I get {price:.0%}, so I fold."


def _others_to_act(view: StudView) -> bool:
    acted = {bet.seat for bet in view.history if bet.street == view.street}
    return not acted.issuperset(view.opponents)


def _sized(view: StudView, offer: Action, pots: float, rng: Random) -> Action:
    """About so many times the pot, in round numbers, with enough noise that the size gives little away."""
    step = view.rules.min_raise
    return offer.sized(step * round((view.pot + view.to_call) * pots * rng.uniform(0.6, 1.5) / step))


def _looks_strong(view: StudView) -> bool:
    """Whether my face-up cards are the best on show in a way that can win."""
    showing = [hand_value(view.hands[seat][1:]) for seat in view.live]
    mine = hand_value(view.cards[1:])
    return mine == max(showing) or (view.rules.declare and mine == min(showing))


def _declare(view: StudView, expected: dict[Action | None, float]) -> Decision:
    side, other = (HIGH, LOW) if expected[HIGH] >= expected[LOW] else (LOW, HIGH)
    options = {str(way): expected[way] * view.pot - view.paid[view.seat] for way in (HIGH, LOW, BOTH)}
    value = hand_value(view.cards)
    if expected[BOTH] > expected[side] + _BOTH_MARGIN:
        why = "I think I beat each opponent on the side that they will choose, so I go both ways"
        return Decision(BOTH, f"{_holding(view)}. {why}, for about {expected[BOTH]:.0%} of the pot.", options)
    name, word = (hand_name(value), "high") if side == HIGH else (low_name(value), "low")
    chance = chance_best(view, side == HIGH)
    reason = (
        f"I have {with_article(name)}, and my chance of the best {word} is {chance:.0%}. "
        f"Allowing for how the others may declare, {word} is worth {expected[side]:.0%} of the pot "
        f"and the other way {expected[other]:.0%}."
    )
    return Decision(side, reason, options)
