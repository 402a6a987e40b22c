"""The textbook's way of changing cards."""

from enum import StrEnum
from functools import cache
from itertools import combinations

from cardtable.cards import ACE, HIDDEN, Cards, card_symbol, rank_of, suit_of, without
from cardtable.cards.poker import with_article
from cardtable.cards.three import ThreeCategory, three_category, three_name, three_value
from cardtable.engine import Decision
from cardtable.games.draw import STAND, DrawView, change


class Shape(StrEnum):
    """What a hand is worth drawing to. The values are the textbook's names, in its order."""

    NOTHING = "NO"
    ONE_ACE = "A1"
    CONSECUTIVE = "C2"
    SUITED = "S2"
    PAIR = "V2"
    FLUSH = "FL"
    STRAIGHT = "ST"
    THREE_OF_A_KIND = "V3"
    STRAIGHT_FLUSH = "SFL"


_AIMS = {
    Shape.NOTHING: "I have nothing to build on, so I keep only {kept}, my highest card.",
    Shape.ONE_ACE: "All I have is an ace, so I keep {kept} and change the other two.",
    Shape.CONSECUTIVE: "I keep {kept}, which are next to each other, and draw for a straight.",
    Shape.SUITED: "I keep {kept}, which are of one suit, and draw for a flush.",
    Shape.PAIR: "I keep my pair, {kept}, and draw for a third.",
}


def textbook_keep(cards: Cards, second: bool = False) -> tuple[Shape, Cards]:
    """A hand's shape, and the cards that the textbook keeps at the first change or the second."""
    category = three_category(three_value(cards))
    if category >= ThreeCategory.FLUSH:
        return Shape[category.name], cards
    twos = [
        ((rank_of(a) - rank_of(b)) % 13, suit_of(a) == suit_of(b), (a, b)) for a, b in combinations(cards, 2)
    ]
    for shape, kept in (
        (Shape.PAIR, [two for gap, _, two in twos if gap == 0]),
        (Shape.SUITED, [two for _, suited, two in twos if suited]),
        (Shape.CONSECUTIVE, [two for gap, _, two in twos if gap in (1, 12)]),
    ):
        if kept:
            return shape, kept[0]
    if rank_of(max(cards)) == ACE:
        return Shape.ONE_ACE, (max(cards),)
    return Shape.NOTHING, (max(cards),) if second else ()


def holding(view: DrawView) -> str:
    """My hand in words: `a pair of nines`."""
    return _named(three_value(view.cards))


@cache
def _named(value: int) -> str:
    return with_article(three_name(value))


def textbook_change(view: DrawView) -> Decision:
    """The textbook's change for the seat to act, with its reason."""
    if HIDDEN in view.cards:
        return Decision(STAND, "This record does not show my cards, so I stand.")
    shape, kept = textbook_keep(view.cards, second=bool(view.changed[view.seat]))
    if len(kept) == len(view.cards):
        reason = f"I already have {holding(view)}, so I stand."
    elif kept:
        reason = _AIMS[shape].format(kept=" and ".join(map(card_symbol, kept)))
    else:
        reason = "I have no pair, no ace and nothing to draw to, so I change all three."
    return Decision(change(without(view.cards, kept)), reason)
