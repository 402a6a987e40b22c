"""Coaching in a betting game."""

from cardtable.bots.poker.price import pot_odds
from cardtable.games.poker.view import PokerView


def odds_line(view: PokerView, chances: str) -> str:
    """The price of a call, if there is one to make, and then the seat's chances."""
    return f"A call needs {pot_odds(view):.0%} of the pot. {chances}" if view.offered("call") else chances
