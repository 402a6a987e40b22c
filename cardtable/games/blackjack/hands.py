"""Blackjack hands: counting them in whole tenths, and what they win."""

from collections.abc import Iterable
from typing import NamedTuple

from cardtable.cards import ACE, Card, Cards, rank_of
from cardtable.cards.card import MOST_TENTHS

TWENTY_ONE, SEVENTEEN, SOFT_ACE = 210, 170, 100
_ODDS = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1)}


def _tenths(rank: int) -> int:
    return rank - ACE if rank > ACE else 10 if rank == ACE else min(rank, 10) * 10


TENTHS = tuple(_tenths(rank_of(card)) for card in range(4 * (13 + MOST_TENTHS)))
"""What each card counts, in tenths, with an ace as one."""


def is_ace(card: Card) -> bool:
    return card >> 2 == 12


def count(cards: Iterable[Card]) -> tuple[int, bool]:
    """The total in tenths, and whether it is soft: an ace counts 11 unless that would bust."""
    hard, ace = 0, False
    for card in cards:
        hard += TENTHS[card]
        ace = ace or card >> 2 == 12
    return (hard + SOFT_ACE, True) if ace and hard + SOFT_ACE <= TWENTY_ONE else (hard, False)


def total_text(tenths: int) -> str:
    return f"{tenths / 10:g}"


def total_name(cards: Iterable[Card]) -> str:
    """`soft 17`, `20`."""
    total, soft = count(cards)
    return f"soft {total_text(total)}" if soft and total < TWENTY_ONE else total_text(total)


class BlackjackHand(NamedTuple):
    seat: int
    cards: Cards
    stake: int
    split: bool = False
    doubled: bool = False
    surrendered: bool = False
    natural: bool = False

    @property
    def tenths(self) -> int:
        return count(self.cards)[0]

    @property
    def total(self) -> float:
        return self.tenths / 10

    @property
    def soft(self) -> bool:
        return count(self.cards)[1]

    @property
    def bust(self) -> bool:
        return self.tenths > TWENTY_ONE

    def net(self, dealer: int, dealer_natural: bool, odds: str) -> int:
        """What the hand wins against the dealer's total. Fractions of a chip go to the house."""
        stake, total = self.stake, count(self.cards)[0]
        if dealer_natural:
            return 0 if self.natural else -stake
        if self.natural:
            return stake * _ODDS[odds][0] // _ODDS[odds][1]
        if self.surrendered:
            return stake // 2 - stake
        if total > TWENTY_ONE or total < dealer <= TWENTY_ONE:
            return -stake
        return 0 if total == dealer else stake
