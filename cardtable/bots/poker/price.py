"""What staying in a hand costs."""

from cardtable.games.poker.view import PokerView


def pot_odds(view: PokerView) -> float:
    """The share of the pot that a call must win to pay. Chips that a short stack cannot win are left out."""
    if not view.to_call:
        return 0
    stake = view.paid[view.seat] + view.to_call
    out_of_reach = sum(max(paid - stake, 0) for paid in view.paid)
    return view.to_call / (view.pot + view.to_call - out_of_reach)
