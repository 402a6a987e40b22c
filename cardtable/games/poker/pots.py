"""Cutting the chips into pots, and awarding them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    chips: int
    eligible: tuple[int, ...]
    """The seats that can win it, from `first`."""


class Award(NamedTuple):
    seat: int
    chips: int
    pot: int = 0
    """0 is the main pot."""
    side: str = ""
    """In a split game: `high`, `low`, or empty for a whole pot."""


def cut_pots(paid: Sequence[int], live: Sequence[int], total: int) -> tuple[Pot, ...]:
    """The main pot and the side pots. Chips in `total` that no seat paid belong to the main pot."""
    if len({paid[seat] for seat in live}) == 1:
        return (Pot(total, tuple(live)),)
    pots, below, unowned = [], 0, total - sum(paid)
    levels = sorted({paid[seat] for seat in live})
    for level in levels:
        ceiling = max(paid) if level == levels[-1] else level
        chips = sum([min(own, ceiling) - below for own in paid if own > below])
        pots.append(Pot(chips + unowned, tuple([seat for seat in live if paid[seat] >= level])))
        below, unowned = level, 0
    return tuple(pots)


def best(seats: Sequence[int], values: Mapping[int, int]) -> list[int]:
    """Those of the seats that tie for the highest value. A seat with no value has mucked."""
    top = max([values[seat] for seat in seats if seat in values], default=None)
    return [seat for seat in seats if seat in values and values[seat] == top]


def pot_name(index: int, count: int) -> str:
    if index:
        return "the side pot" if count == 2 else f"side pot {index}"
    return "the pot" if count == 1 else "the main pot"
