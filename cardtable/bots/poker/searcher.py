"""`mcts` in the games where it learns its opponents."""

from random import Random
from typing import Any

from cardtable.bots.mcts import Hints
from cardtable.bots.mcts.player import Mcts
from cardtable.bots.poker.search import PokerHints
from cardtable.bots.registry import knowledge
from cardtable.engine import View


class PokerMcts(Mcts):
    __doc__ = Mcts.__doc__

    def hints(self, view: View, rng: Random) -> Hints[Any, Any]:
        hints = super().hints(view, rng)
        if isinstance(hints, PokerHints):
            hints.memory = self.memory
        return hints

    def learn(self, view: View) -> None:
        """It learns its opponents' habits just as `bayes` does."""
        known = knowledge(view.game)
        reader = known.find(known.players["bayes"])()
        reader.memory = self.memory
        reader.learn(view)
