"""Random hands of hold'em, written as PHH and played again by PokerKit."""

import warnings

from cardtable.engine import clockwise
from cardtable.games import GAMES
from cardtable.games.poker.pots import cut_pots
from tests.games.strategies import play_out, random_deal, random_rules


def random_holdem(rng):
    """A finished hand under rules that a table can have."""
    game = GAMES["holdem"]
    rules, seats = random_rules(game, rng)
    rules = rules.model_copy(update={"dead_antes": False, "blind_counts": True})
    return play_out(random_deal(game, rules, seats, rng), rng)


def has_side_pot(hand):
    betting = hand.state.betting
    return sum(len(pot.eligible) > 1 for pot in cut_pots(betting.paid, betting.live, betting.pot)) > 1


def our_stacks(hand):
    """The final stacks, in PHH's order."""
    stacks = hand.state.betting.stacks
    return [stacks[seat] for seat in clockwise(hand.setup.first, len(stacks))]


def pokerkit_stacks(text):
    from pokerkit import HandHistory

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "There is no reason for this player to fold")
        warnings.filterwarnings("ignore", "The field 'time_zone_abbreviation'")
        *_, state = HandHistory.loads(text)
    assert not state.status
    return state.stacks


def differ_by_odd_chips(hand, theirs):
    """PokerKit gives all of a pot's odd chips to one winner, so those who share a pot may differ by a few."""
    awards, ours = hand.state.awards, our_stacks(hand)
    sharers = [sum(other.pot == award.pot for other in awards) for award in awards]
    slack = [
        sum(count - 1 for award, count in zip(awards, sharers, strict=True) if award.seat == seat)
        for seat in clockwise(hand.setup.first, len(ours))
    ]
    close = all(abs(a - b) <= room for a, b, room in zip(ours, theirs, slack, strict=True))
    return close and sum(ours) == sum(theirs)
