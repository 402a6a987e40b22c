"""The player's edge on the next round, estimated quickly enough to bet by.

Each deal of an up card and two cards is taken out of the shoe exactly; later draws are supposed put back.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardtable.bots.blackjack.estimate import estimate, step_of
from cardtable.bots.blackjack.shoe import Floats, Ints, Shoe, hidden_cards, totals
from cardtable.bots.blackjack.splits import split_value
from cardtable.games.blackjack import BlackjackHand, BlackjackRules, BlackjackView
from cardtable.games.blackjack.hands import TWENTY_ONE

_WORK = 4_000_000


class Edge(NamedTuple):
    """What a bet of one wins on average. If deals were sampled, how many, and the error at 95%."""

    mean: float
    samples: int = 0
    error: float = 0


def edge(view: BlackjackView) -> Edge:
    """The edge before the cards are dealt, without insurance and with chips enough to double and split."""
    return _edge(view.rules, Shoe.of(view.rules, *hidden_cards(view)))


@lru_cache(maxsize=64)
def _edge(rules: BlackjackRules, shoe: Shoe) -> Edge:
    counts = shoe.coming()
    kinds = len(counts)
    most = _WORK // (kinds * TWENTY_ONE // step_of(shoe))
    if kinds * kinds * (kinds + 1) // 2 <= most:
        deals, weights = _every_deal(counts)
        return Edge(float(np.average(_worth(rules, shoe, counts, deals), weights=weights)))
    # The seed is the shoe, so that the same shoe always gets the same answer.
    deals = np.random.default_rng(shoe.left).choice(kinds, (3, most), p=counts / counts.sum())
    worth = _worth(rules, shoe, counts, deals)
    return Edge(float(worth.mean()), most, float(1.96 * worth.std() / most**0.5))


def _every_deal(counts: Floats) -> tuple[Ints, Floats]:
    """Rows of up cards, first cards and second cards, as places among the values; and each deal's weight."""
    up, one, two = deals = np.indices((len(counts),) * 3).reshape(3, -1)
    weights = counts[up] * np.maximum(counts[one] - (one == up), 0)
    weights *= np.maximum(counts[two] - (two == up) - (two == one), 0) * (np.sign(two - one) + 1)
    return deals[:, weights > 0], weights[weights > 0]


def _worth(rules: BlackjackRules, shoe: Shoe, counts: Floats, deals: Ints) -> Floats:
    up, one, two = deals
    columns = np.arange(len(up))
    left = np.maximum(counts[:, None] - (np.arange(len(counts))[:, None, None] == deals).sum(1), 1e-9)
    chances = left / left.sum(0)
    table = estimate(rules, shoe, up, chances, rules.double == "any")

    def best(first: Ints, second: Ints, where: Ints, may_double: bool) -> Floats:
        hard, ace = shoe.tenths[first] + shoe.tenths[second], shoe.aces[first] | shoe.aces[second]
        at = ace.astype(int), table.row(hard), where
        draw = np.maximum(table.hit[at], table.double[at]) if may_double else table.hit[at]
        stand: Floats = table.stand[at]
        return np.where(totals(hard, ace) < TWENTY_ONE, np.maximum(stand, draw), stand)

    total = totals(shoe.tenths[one] + shoe.tenths[two], shoe.aces[one] | shoe.aces[two])
    worth = best(one, two, columns, True)
    if rules.surrender:
        lost = -0.5 if rules.peek else -0.5 - table.natural / 2
        worth = np.where(total < TWENTY_ONE, np.maximum(worth, lost), worth)
    if rules.max_hands > 1:
        pairs = np.flatnonzero((one == two) & (total < TWENTY_ONE))
        card, every = one[pairs], np.arange(len(counts))[:, None]
        by_second = best(card, every, pairs, rules.double_after_split)
        alone, paired = (by_second * chances[:, pairs]).sum(0), by_second[card, np.arange(len(pairs))]
        split = split_value(2, rules.max_hands - 2, alone, paired, chances[card, pairs])
        if rules.split_aces == "one-card":
            split = np.where(shoe.aces[card], table.double[1, 10 // table.step, pairs], split)
        worth[pairs] = np.maximum(worth[pairs], split)
    if rules.peek:
        worth = (1 - table.natural) * worth - table.natural
    if rules.natural == "none":
        return worth
    pays = BlackjackHand(0, (), 10, natural=True).net(0, False, rules.natural) / 10
    return np.where(total == TWENTY_ONE, pays * (1 - table.natural), worth)
