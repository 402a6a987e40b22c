"""Dealing face-down hands."""

from cardtable.cards import HIDDEN, Cards
from cardtable.engine import Category, Event, Setup, clockwise
from cardtable.engine.events import secret_cards


def deal_down(setup: Setup, each: int, events: list[Event] | None) -> list[Cards]:
    """Each seat's cards from the top of the deck, one at a time round the table from `first`."""
    seats, deck, first = len(setup.stacks), setup.deck, setup.first
    hands = [deck[(seat - first) % seats : each * seats : seats] for seat in range(seats)]
    if events is not None:
        for seat in clockwise(first, seats):
            backs = Event(Category.PUBLIC_CARDS, "get[s] {cards}", seat, cards=(HIDDEN,) * each)
            events.append(secret_cards(backs, backs.template, hands[seat]))
    return hands
