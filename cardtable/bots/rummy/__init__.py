"""What bots know about rummy."""

from cardtable.bots.registry import Knowledge

KNOWLEDGE = Knowledge(
    __name__,
    players={"melder": "simple:Melder", "steady": "simple:Steady", "bayes": "bayes:Bayes"},
    search="search:RummyHints",
)
