"""The root of the search: the deals, the budget, and the value of each move."""

from collections.abc import Iterator
from math import inf, sqrt
from random import Random
from time import perf_counter
from typing import Any

from cardtable.bots.mcts.hints import Hints
from cardtable.bots.mcts.nodes import Arm, variance
from cardtable.bots.mcts.selection import Rule
from cardtable.bots.mcts.tree import Tree
from cardtable.engine import State

_KEPT_DEALS = 20_000
_WARM_UP = 8
_SCALE_SAMPLE = 200


class Search:
    """A search from one view. `arms` are the root's moves, from the policy's own."""

    def __init__(self, hints: Hints[Any, Any], rule: Rule, rng: Random) -> None:
        self.hints, self.tree, self._rng = hints, Tree(hints, rule, rng), rng
        self._source: Iterator[State] = hints.deals()
        self._deals, self._dealt = {0: next(self._source)}, 1
        self._luck = rng.getrandbits(30)
        self.arms = [Arm(action, hints.view.seat) for action in self.tree.choices(self._deals[0].copy())]
        self.playouts = 0

    def run(self, playouts: int, deadline: float = inf) -> None:
        """Make so many playouts, or stop at a time by `perf_counter`. There is always at least one."""
        tree, measured = self.tree, 0
        tree.left = playouts
        while tree.left > 0:
            done = playouts - tree.left
            if self.hints.scale is None and 2 * measured < done and measured < 4 * _SCALE_SAMPLE:
                tree.scale, measured = self._measure_scale(), done
            arm = self._select()
            # A few more playouts cannot move a well-tried value far, so one selection serves for several.
            if not self._play(arm, min(1 + arm.visits // 10, 50), deadline):
                break
        self.playouts += playouts - tree.left

    def _measure_scale(self) -> float:
        return sqrt(variance([payoff for arm in self.arms for payoff in arm.payoffs[:_SCALE_SAMPLE]]))

    def _select(self) -> Arm:
        visits = [arm.visits for arm in self.arms]
        # While every payoff has been the same, there is no scale to explore by.
        if min(visits) < _WARM_UP or not self.tree.scale:
            return self.arms[visits.index(min(visits))]
        leader = self.arms[visits.index(max(visits))]
        values = [arm.value(leader) for arm in self.arms]
        return self.arms[self.tree.rule(values, visits, self.tree.scale, self._rng)]

    def _play(self, arm: Arm, times: int, deadline: float) -> bool:
        """False once the time is up."""
        tree, seat, mixes = self.tree, self.hints.view.seat, self.hints.mixes and self.hints.guided
        deals, action, twig, payoffs, in_time = self._deals, arm.action, arm.twig, [], True
        settled = self.hints.payoffs
        for number in range(arm.visits, arm.visits + times):
            state = (deals.get(number) or self._deal(number)).copy()
            if mixes:
                tree.luck.seed(self._luck + number)
            tree.left -= 1
            state.apply(action)
            over = state.to_act is None
            payoffs.append((settled(state) if over else tree.walk(state, seat, 1, 0, True, twig))[seat])
            if tree.left <= 0 or not (in_time := perf_counter() < deadline):
                break
        arm.extend(payoffs)
        return in_time

    def _deal(self, number: int) -> State:
        """The next deal. An arm that lags behind all the deals that are kept gets one to itself."""
        deal = next(self._source)
        if number == self._dealt:
            self._deals[number] = deal
            self._deals.pop(number - _KEPT_DEALS, None)
            self._dealt += 1
        return deal

    def values(self) -> dict[Arm, float]:
        """The value of each arm that was tried, best first; of equals, the policy's own."""
        leader = max(self.arms, key=lambda arm: arm.visits)
        values = {arm: arm.value(leader) for arm in self.arms if arm.visits}
        return dict(sorted(values.items(), key=lambda item: -round(item[1], 9)))

    def best(self) -> Arm:
        """The arm of highest value, unless the hints want a clearer lead over the policy's move."""
        values, usual = self.values(), self.arms[0]
        loyalty = self.hints.loyalty if self.hints.guided else 0
        for arm, value in values.items():
            if arm is usual or not loyalty or value - values[usual] > loyalty * arm.error(usual):
                return arm
        return usual
