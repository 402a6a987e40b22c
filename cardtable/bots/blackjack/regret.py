"""What a player's first decision of a hand costs against the best one."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from cardtable.bots.blackjack.solver import solve
from cardtable.engine import Player, Setup
from cardtable.engine.seeds import decision_seed, shuffled
from cardtable.games.blackjack import BlackjackRules, BlackjackView
from cardtable.games.blackjack.state import BlackjackState

_MOST_IDLE_DEALS = 1000


class Problem(NamedTuple):
    view: BlackjackView
    values: dict[str, float]
    """The solver's, for each legal move."""
    seed: int

    def cost(self, player: Player) -> float:
        action = player.decide(self.view, Random(self.seed)).action
        return max(self.values.values()) - self.values[action]


def first_decisions(rules: BlackjackRules, seed: int) -> Iterator[Problem]:
    """Hands from new shoes, leaving out those that end with no decision. It stops if they all seem to."""
    number = idle = 0
    while idle < _MOST_IDLE_DEALS:
        deck = shuffled(rules.pack(1), seed, number)
        state = BlackjackState(Setup(rules, ("Player",), (rules.stack,), deck))
        while state.phase in ("betting", "insurance"):
            state.apply(state.view(0).safe_action)
        number, idle = number + 1, idle + 1 if state.finished else 0
        if not state.finished:
            view = state.view(0)
            values = solve(view, Random(decision_seed(seed, number, 0, 1))).values
            yield Problem(view, values, decision_seed(seed, number, 0, 0))
