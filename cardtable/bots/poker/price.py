"""What staying in a hand costs."""

from cardtable.games.poker.view import PokerView


def pot_in_reach(view: PokerView) -> int:
    """The pot with my call in it, less the chips that my stack is too short to win."""
    most = view.paid[view.seat] + view.stacks[view.seat]
    return view.pot + view.to_call - sum(max(paid - most, 0) for paid in view.paid)


def pot_odds(view: PokerView) -> float:
    """The share of the pot that a call must win to pay."""
    return view.to_call / pot_in_reach(view) if view.to_call else 0
