"""Monte Carlo tree search over what a seat knows, written once for every game."""

from cardtable.bots.mcts.hints import Hints

__all__ = ["Hints"]
