"""What hands made by splitting are worth, to a close approximation.

Each is valued as if it were played first, with no sight of the others. As in published tables, a pair that
comes again is split again while the table allows it.
"""

from typing import TypeVar

from cardtable.bots.blackjack.shoe import Floats

Value = TypeVar("Value", float, Floats)


def split_value(hands: int, spare: int, one: Value, paired: Value, chance: Value) -> Value:
    """What so many one-card hands win together, with room for `spare` more splits.

    `one` is the worth of such a hand that may not be split, `paired` its worth once it has drawn its twin,
    and `chance` the chance of that twin.
    """
    if not (hands and spare):
        return hands * one
    again = split_value(hands + 1, spare - 1, one, paired, chance)
    rest = split_value(hands - 1, spare, one, paired, chance)
    return one + chance * (again - paired) + (1 - chance) * rest
