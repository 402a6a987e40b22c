"""Coaching in blackjack."""

from cardtable.bots.blackjack.edge import edge
from cardtable.bots.coaching import Coaching
from cardtable.cards import DECK, HIDDEN, Card
from cardtable.games.blackjack import BlackjackView
from cardtable.games.blackjack.hands import TENTHS, is_ace


def _hi_lo(card: Card) -> int:
    return -1 if is_ace(card) or TENTHS[card] >= 100 else int(TENTHS[card] <= 60)


def _odds(view: BlackjackView) -> str:
    pack = view.rules.pack(len(view.stacks))
    seen = [card for card in view.gone + view.dealt[: view.shoe_size] if card != HIDDEN]
    running, decks = sum(map(_hi_lo, seen)), max(1, len(pack) - len(seen)) / len(DECK)
    # A count means nothing in a made-up pack whose cards do not add up to zero.
    parts = [f"Hi-Lo count {running:+}, true count {running / decks:+.1f}."] * (sum(map(_hi_lo, pack)) == 0)
    parts.append(f"{len(pack) - len(seen):,} cards unseen.")
    if view.phase == "betting":
        parts.append(f"Your edge is about {edge(view).mean:+.1%}.")
    return " ".join(parts).replace(" -", " −")


def _stake(view: BlackjackView) -> float:
    return view.rules.min_bet if view.phase == "betting" else view.hand.stake


COACHING = Coaching(_stake, _odds)
