"""One playout's way through the tree below the root: select, expand, play out, back up."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, NamedTuple, cast

from cardtable.bots.mcts.hints import Hints
from cardtable.bots.mcts.nodes import Node, Twig
from cardtable.bots.mcts.selection import Rule
from cardtable.engine import Action, State

_MOST_NODES = 200_000
_SHOWN_MOVES = 2
_TRUST_IN_CHANCE = 0.5
# Each trial within a trial takes three stack frames.
_DEEPEST = 100


class _Trial(NamedTuple):
    """What the move at `place` paid, while the one at `usual` was the favourite."""

    node: Node
    place: int
    usual: int
    payoff: float


class Tree:
    """Nodes are found by what the seat to act knows, so equal positions share one.

    A playout follows each node's favourite. Where the selection rule picks another move, a second playout
    of the same deal tries it. So a move's value is never dragged down by the experiments made below it.
    """

    def __init__(self, hints: Hints[Any, Any], rule: Rule, rng: Random) -> None:
        self.hints, self.rule, self.rng = hints, rule, rng
        self.nodes: dict[Hashable, Node] = {}
        self.luck = Random(rng.getrandbits(64))
        self.left = 0
        """The playouts still allowed."""
        self.scale = hints.scale or 0.0
        self._policy = hints.policy if hints.guided else self._any_action
        guides = hints.guided and type(hints).policy is not Hints.policy
        self._trust = hints.trust if guides else _TRUST_IN_CHANCE
        self._depth = min(hints.depth, _DEEPEST)

    def _any_action(self, state: State, rng: Random) -> Action:
        return rng.choice(self.hints.actions(state))

    def choices(self, state: State) -> list[Action]:
        """The moves worth trying, from the policy's own."""
        actions = self.hints.actions(state)
        if len(actions) == 1:
            return list(actions)
        return list(dict.fromkeys([self._policy(state, self.luck), *actions]))

    def walk(
        self, state: State, owner: int, moves: int, depth: int, explores: bool, twig: Twig | None = None
    ) -> Sequence[float]:
        """Use up a state that was dealt from `owner`'s view. The caller has paid for the playout."""
        hints, twigs = self.hints, []
        trial: _Trial | None = None
        payoffs, growing = None, depth < self._depth
        while (seat := state.to_act) is not None and (payoffs := hints.evaluate(state, moves)) is None:
            key = None
            if not (growing and (seat == owner or hints.rivals_search)):
                action = self._policy(state, self.luck)
            elif (node := self.nodes.get(key := (seat, hints.key(state)))) is None:
                action, growing = self._expand(key, state)
            else:
                action = node.actions[node.favourite]
                if len(node.actions) > 1:
                    depth += 1
                    growing = depth < self._depth
                    if explores and (place := self._select(node, 1 if seat == owner else 2)) is not None:
                        explores, trial = False, self._experiment(state, owner, node, place, moves, depth)
            if twig is not None:
                twig = twig.next.get((key, seat, action)) or self._sprout(twig, key, state, action)
                twigs.append(twig)
                twig = twig if len(twigs) < _SHOWN_MOVES else None
            state.apply(action)
            moves += 1
        if payoffs is None:
            payoffs = hints.payoffs(state)
        for twig in twigs:
            twig.visits += 1
            twig.total += payoffs[owner]
        if trial:
            trial.node.compare(trial.place, trial.usual, trial.payoff - payoffs[owner], self._trust)
        return payoffs

    def _expand(self, key: Hashable, state: State) -> tuple[Action, bool]:
        """Add a node. The result is its move, and whether the tree goes on, as it does past a forced move."""
        node = Node(self.choices(state))
        if len(self.nodes) < _MOST_NODES:
            self.nodes[key] = node
        return node.actions[0], len(node.actions) == 1

    def _sprout(self, twig: Twig, key: Hashable, state: State, action: Action) -> Twig:
        seat = cast(int, state.to_act)
        new = Twig(seat, self.hints.label(state, action))
        if len(twig.next) < _MOST_NODES // 100:
            twig.next[key, seat, action] = new
            return new
        return twig.next.setdefault((seat, new.label), new)

    def _select(self, node: Node, cost: int) -> int | None:
        """The place of a move to try against the favourite, if the rule wants one and the budget allows."""
        node.passes += 1
        if node.passes <= self.hints.patience or self.left < cost:
            return None
        visits = node.visits
        place = visits.index(0) if 0 in visits else self.rule(node.gaps, visits, self.scale, self.rng)
        if place != node.favourite:
            return place
        visits[place] += 1
        return None

    def _try(self, state: State, action: Action, moves: int, depth: int, explores: bool = True) -> float:
        """What one playout of a move gives its maker."""
        seat = cast(int, state.to_act)
        self.left -= 1
        state.apply(action)
        return self.walk(state, seat, moves + 1, depth, explores)[seat]

    def _experiment(
        self, state: State, owner: int, node: Node, place: int, moves: int, depth: int
    ) -> _Trial | None:
        """Try a move. The owner's is to be compared with the playout in progress; a rival's, with its own."""
        seat, usual, action = cast(int, state.to_act), node.favourite, node.actions[place]
        if seat == owner:
            return _Trial(node, place, usual, self._try(state.copy(), action, moves, depth))
        # Every deal holds the owner's real cards. A rival who learned from those would learn the cards,
        # so it learns only from deals made afresh from its own view.
        deal = state.view(seat).sample(self.rng)
        par = self._try(deal.copy(), node.actions[usual], moves, depth, explores=False)
        node.compare(place, usual, self._try(deal, action, moves, depth) - par, self._trust)
        return None
