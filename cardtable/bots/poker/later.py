"""What the betting rounds still to come add to a hand's worth, or take from it.

They are played as one round of one bet, on the next cards, with the bet enlarged to stand for the rest. I see
roughly how good my hand has become, and check, bet, call or fold as pays best.
"""

from collections.abc import Sequence
from math import inf

import numpy as np

from cardtable.bots.poker.deals import Deals, Flags, NextRound
from cardtable.bots.poker.questions import Turn, spot_features
from cardtable.cards.equity import Floats
from cardtable.games.poker.actions import raise_by
from cardtable.games.poker.betting import Bet, Betting

_POTS_BET = 0.7
_GROWTH_PER_ROUND = 0.5


def later_gain(
    deals: Deals,
    betting: Betting,
    me: int,
    seats: Sequence[int],
    present: Flags,
    weights: Floats,
    pot: Floats | int,
    share: Floats,
) -> float:
    """The gain over checking to the end, where I have `share` of `pot` in each deal."""
    coming, chance = deals.next_round, float(weights.sum())
    room = min(betting.stacks[me], max([betting.stacks[seat] for seat in seats]))
    if coming is None or not room or not chance:
        return 0
    usual = float((weights * pot).sum()) / chance
    size = min(max(_POTS_BET * usual, coming.limit.least), coming.limit.most or inf)
    size = min(size * (1 + _GROWTH_PER_ROUND * (deals.rounds - betting.street - 1)), room)
    staying = (present @ weights / chance).tolist() if present.shape[1] > 1 else [1] * len(seats)
    live = [me, *[seat for seat, stays in zip(seats, staying, strict=True) if stays >= max(staying) / 2]]
    turn = Turn(me, betting.street + 1, deals.rounds, 0, usual, live, sum(staying), True)
    quiet, folds = _answers(coming, betting, turn, size, seats, present)
    kept = weights * pot * share
    called = kept + weights * size * (2 * share - 1)
    betting_out = called + folds * (weights * pot - called)
    outcomes = np.array([called - quiet * called, quiet * kept, quiet * betting_out, betting_out])
    last = ~present[list(coming.after_me)].any(axis=0)
    gain = -float(kept.sum())
    for in_position, where in ((True, last), (False, ~last)):
        if where.any():
            gain += _best_play((outcomes if where.all() else outcomes * where) @ coming.kinds, in_position)
    return gain


def _answers(
    coming: NextRound, betting: Betting, mine: Turn, size: float, seats: Sequence[int], present: Flags
) -> tuple[Floats, Floats]:
    """In each deal, the chance that no opponent bets, and the chance that all would fold to my bet."""
    bet = Bet(mine.seat, raise_by(round(size)), mine.street, 0, round(size), round(mine.pot))
    quiet, folds = np.ones((2, len(coming.kinds)))
    for seat, rival, here in zip(seats, coming.rivals, present, strict=True):
        if not betting.stacks[seat]:
            folds *= 0
            continue
        turn = mine._replace(seat=seat)
        facing = turn._replace(owed=size, pot=mine.pot + size)
        bets = rival.says_yes("bet", spot_features(turn, betting.history))
        fold = rival.says_yes("fold", spot_features(facing, (*betting.history, bet)))
        quiet *= 1 - (bets if len(seats) == 1 else bets * here)
        folds *= fold if len(seats) == 1 else np.where(here, fold, 1)
    return quiet, folds


def _best_play(sums: Floats, in_position: bool) -> float:
    total = 0.0
    for calling, checked_round, betting_last, betting_first in sums.T.tolist():
        if in_position:
            total += max(calling, 0) + max(checked_round, betting_last)
        else:
            total += max(max(calling, 0) + checked_round, betting_first)
    return total
