"""Rummy 500."""

from cardtable.engine import Game
from cardtable.games.rummy.melds import Meld
from cardtable.games.rummy.rules import RummyRules
from cardtable.games.rummy.state import RummyState, RummyView

GAME = Game("rummy", "Rummy 500", range(2, 9), RummyRules, RummyState, "points")

__all__ = ["GAME", "Meld", "RummyRules", "RummyState", "RummyView"]
