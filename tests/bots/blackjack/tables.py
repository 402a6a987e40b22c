"""Blackjack positions for tests, written in ranks."""

from collections import Counter
from pathlib import Path

from cardtable.cards import parse_cards, rank_of
from cardtable.engine import Setup, Table
from cardtable.engine.game import complete_deck
from cardtable.games.blackjack import GAME, BlackjackRules, BlackjackState

DATA = Path(__file__).parent / "data"
LAB = {
    "decks": 1,
    "penetration": 0,
    "min_bet": 2,
    "max_bet": 2,
    "natural": "none",
    "peek": False,
    "insurance": False,
    "double": "any",
    "max_hands": 2,
    "split_aces": "free",
}
LAB_DECKS = {
    "default": {},
    "high": {"ranks": "A 2 T 12"},
    "low": {"ranks": "A 1.5 2 2.2 3 4", "suits": "cdhscdh"},
    "even": {"ranks": "2 4 6 8 T J Q K"},
    "odd": {"ranks": "A 3 5 7 9"},
    "red": {"suits": "dh"},
}


def take(pack, ranks):
    """Remove from the pack one card of each rank named."""
    cards = []
    for rank in ranks.split():
        wanted = rank_of(parse_cards(rank + "c")[0])
        cards.append(next(card for card, left in pack.items() if left and rank_of(card) == wanted))
        pack[cards[-1]] -= 1
    return tuple(cards)


def position(deck="", *actions, gone="", seats=1, chips=1000, **options):
    """The state after these actions, with these ranks on top of the shoe."""
    rules = BlackjackRules(**options)
    pack = Counter(rules.pack(seats))
    top, seen = take(pack, deck), take(pack, gone)
    names = tuple(f"Seat-{seat}" for seat in range(seats))
    state = BlackjackState(
        Setup(rules, names, (chips,) * seats, complete_deck(rules.pack(seats), top, seen), gone=seen)
    )
    for action in actions:
        state.apply(action)
    return state


def spot(hand, up, **options):
    """The view of a lone player who has bet 10 and drawn to this hand."""
    first, second, *drawn = hand.split()
    deck = " ".join([first, up, second, "9", *drawn])
    state = position(deck, *["hit"] * len(drawn), **{"max_bet": 10, "insurance": False, **options})
    return state.view(0)


def turns(options, hands, seats=1, seed=1):
    """Deal hands, giving the table and the view at each turn. The caller makes the move."""
    table = Table.seat(GAME, BlackjackRules(**options), [(f"Seat-{n}", "") for n in range(seats)], seed)
    for _ in range(hands):
        if table.round_over:
            table.new_round()
        state = table.deal().state
        while state.to_act is not None:
            yield table, state.view(state.to_act)
