"""What bots know about hold'em."""

from cardtable.bots.registry import Knowledge

KNOWLEDGE = Knowledge(
    __name__,
    players={
        "steady": "steady:Steady",
        "bayes": "bayes:Bayes",
        "mcts": "search:PokerMcts",
        "caller": "stubborn:HoldemCaller",
        "raiser": "stubborn:HoldemRaiser",
    },
    search="search:HoldemHints",
)
