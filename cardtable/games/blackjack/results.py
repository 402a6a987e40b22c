"""The end of a blackjack hand, in words."""

from collections.abc import Iterator, Sequence

from cardtable.engine import Category, Event
from cardtable.games.blackjack.hands import TWENTY_ONE, BlackjackHand, total_text


def _why(hand: BlackjackHand, dealer: int, dealer_natural: bool) -> str:
    total = total_text(hand.tenths)
    if hand.natural:
        return ": both have blackjack" if dealer_natural else " with blackjack"
    if dealer_natural:
        return " to the dealer's blackjack"
    if hand.surrendered:
        return " by surrender"
    if hand.bust:
        return f": bust with {total}"
    if dealer > TWENTY_ONE:
        return ": the dealer is bust"
    return f" at {total}" if hand.tenths == dealer else f" with {total} against {total_text(dealer)}"


def tell(
    hands: Sequence[BlackjackHand],
    nets: Sequence[int],
    insured: Sequence[int],
    dealer: int,
    dealer_natural: bool,
) -> Iterator[Event]:
    for hand, net in zip(hands, nets, strict=True):
        verb = "win[s] {amount}" if net > 0 else "lose[s] {amount}" if net else "push[es]"
        why = _why(hand, dealer, dealer_natural)
        yield Event(Category.SHOWDOWN, verb + "{detail}", hand.seat, abs(net), detail=why, outcome=True)
    for seat, premium in enumerate(insured):
        if premium:
            verb, chips = ("win[s]", 2 * premium) if dealer_natural else ("lose[s]", premium)
            yield Event(Category.SHOWDOWN, verb + " {amount} on insurance", seat, chips, outcome=True)
