"""What bots know about stud."""

from cardtable.bots.registry import Knowledge

KNOWLEDGE = Knowledge(
    __name__,
    players={
        "steady": "steady:Steady",
        "bayes": "bayes:Bayes",
        "mcts": "search:PokerMcts",
        "caller": "stubborn:StudCaller",
        "raiser": "stubborn:StudRaiser",
    },
    search="search:StudHints",
)
