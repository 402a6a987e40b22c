"""What bots know about blackjack."""

from cardtable.bots.registry import Knowledge

KNOWLEDGE = Knowledge(
    __name__,
    players={
        "steady": "simple:Steady",
        "timid": "simple:Timid",
        "basic": "simple:Basic",
        "chart": "chart:Chart",
        "bayes": "bayes:Bayes",
    },
    search="search:BlackjackHints",
    stakes=("bet", "decline"),
    stakers=("bayes", "rule"),
)
