"""Coaching in rummy."""

from cardtable.bots.coaching import Coaching
from cardtable.games.rummy import RummyView
from cardtable.games.rummy.melds import BITS, bits_of, lay_offs, melds_with
from cardtable.games.rummy.state import held_points

_USUAL_SCORE = 50


def _odds(view: RummyView) -> str:
    held = f"You hold {held_points(view.rules, view.cards)} points."
    if view.drawn or not view.stock:
        return held
    bits, unseen = bits_of(view.cards), view.unseen
    playable = sum(
        any(melds_with(card, bits | BITS[card]))
        or any(card in cards for meld in view.melds for cards in lay_offs(meld.cards, bits | BITS[card]))
        for card in unseen
    )
    return f"{playable} of the {len(unseen)} unseen cards would meld or lay off. {held}"


COACHING = Coaching(lambda view: _USUAL_SCORE, _odds)
