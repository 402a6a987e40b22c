"""Casino basic strategy: six decks, the dealer stands on soft 17, doubling after a split."""

from collections.abc import Iterator

from cardtable.bots.blackjack.spot import ACE, Spot, SpotPlayer, value_name
from cardtable.engine import Action, Decision
from cardtable.games.blackjack.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER

# A letter for each up card, 2 to 10 and then the ace. A total past either end takes the nearest row.
_HARD = {
    8: "HHHHHHHHHH",
    9: "HDDDDHHHHH",
    10: "DDDDDDDDHH",
    11: "DDDDDDDDDH",
    12: "HHSSSHHHHH",
    13: "SSSSSHHHHH",
    14: "SSSSSHHHHH",
    15: "SSSSSHHHRH",
    16: "SSSSSHHRRR",
    17: "SSSSSSSSSS",
}
_SOFT = {
    12: "HHHHHHHHHH",
    13: "HHHDDHHHHH",
    14: "HHHDDHHHHH",
    15: "HHDDDHHHHH",
    16: "HHDDDHHHHH",
    17: "HDDDDHHHHH",
    18: "SddddSSHHH",
    19: "SSSSSSSSSS",
}
_PAIRS = {
    20: "PPPPPP----",
    30: "PPPPPP----",
    40: "---PP-----",
    60: "PPPPP-----",
    70: "PPPPPP----",
    80: "PPPPPPPPPP",
    90: "PPPPP-PP--",
    ACE: "PPPPPPPPPP",
}
_MOVES = {
    "H": (HIT,),
    "S": (STAND,),
    "D": (DOUBLE, HIT),
    "d": (DOUBLE, STAND),
    "R": (SURRENDER, HIT),
    "P": (SPLIT,),
    "-": (),
}


def _wishes(spot: Spot) -> Iterator[Action]:
    """The chart's moves, best first. Fractions round down, and a card above ten is read as a ten."""
    column = 9 if spot.up == ACE else min(max(spot.up // 10, 2), 10) - 2
    if spot.pair in _PAIRS:
        yield from _MOVES[_PAIRS[spot.pair][column]]
    rows = _SOFT if spot.soft else _HARD
    yield from _MOVES[rows[min(max(spot.total // 10, min(rows)), max(rows))][column]]


def _why(spot: Spot, action: Action) -> str:
    if action == SPLIT:
        return "two hands that start with that card do better than this one"
    if action == DOUBLE:
        return "one more card makes me the favourite, so I want more at stake"
    if action == SURRENDER:
        return "playing on loses more than half a bet on average"
    if action == STAND:
        return (
            "I let the dealer risk the bust"
            if spot.total < 170
            else "another card would do more harm than good"
        )
    if spot.soft or spot.total < 120:
        return "a card risks little and may improve my hand"
    return "standing loses even more often than drawing"


class Chart(SpotPlayer):
    """Follows the casino's basic strategy card for six decks, and surrenders where the table allows it."""

    @staticmethod
    def play(spot: Spot) -> Decision:
        wishes = list(_wishes(spot))
        action = next(wish for wish in wishes if wish in spot.legal)
        held = f"a pair of {value_name(spot.pair)}s" if action == SPLIT else spot.mine
        says = f"With {held} against {spot.theirs}, the chart says"
        if wishes[0] == DOUBLE != action:
            return Decision(action, f"{says} double. I cannot, so I {action}.")
        return Decision(action, f"{says} {action}: {_why(spot, action)}.")
