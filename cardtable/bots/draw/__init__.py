"""What bots know about draw."""

from cardtable.bots.registry import Knowledge

KNOWLEDGE = Knowledge(
    __name__,
    players={
        "steady": "steady:Steady",
        "caller": "stubborn:DrawCaller",
        "raiser": "stubborn:DrawRaiser",
        "textbook": "textbook:Textbook",
        "bayes": "bayes:Bayes",
    },
    search="search:DrawHints",
)
