"""A policy for playouts. It reads a whole state, but only what the seat to act can see of it."""

from cardtable.bots.rummy.masks import EVERY_CARD, bridges, completers, counter, on_table
from cardtable.bots.rummy.plans import best_plan
from cardtable.cards import Card
from cardtable.engine import Action
from cardtable.games.rummy import RummyRules, RummyState
from cardtable.games.rummy.actions import DRAW, STOP, discard, play
from cardtable.games.rummy.melds import BITS, bits_of

_POSITIONS = 60
# In points: a card from the stock, one more card in hand, and the two cards that complete a meld.
_STOCK, _CHOICE, _PARTNERS = 2, 5, 15
_CAUTION = 1.0
# The hope in a card if the pile completes it, if it has a partner in hand, or one in the pile.
_READY, _PAIRED, _HOPEFUL = 1.5, 1.0, 0.8
# The danger in a card that surely melds for the next seat, and in one that may.
_GIFT, _BAIT = 3.0, 1.3


class Quick:
    """Puts down all that it can, and weighs draws and discards by rules of thumb."""

    def __init__(self, rules: RummyRules) -> None:
        self.rules, self._count = rules, counter(rules)
        self._points = [rules.points(card) for card in range(52)]

    def move(self, state: RummyState, seat: int) -> Action:
        if state.drawn:
            return self.play(state, seat) or discard(min(self.discards(state, seat))[1])
        if takes := self.takes(state, seat):
            gain, depth = max(takes)
            if gain > _STOCK * self._stocked(state) and (action := self.take(state, seat, depth)):
                return action
        return self.decline(state)

    @staticmethod
    def _stocked(state: RummyState) -> bool:
        return state.dealt < len(state.setup.deck)

    def decline(self, state: RummyState) -> Action:
        """The move that leaves the pile alone."""
        return DRAW if self._stocked(state) else STOP

    @staticmethod
    def _risk(state: RummyState, seat: int) -> float:
        """The share of the points in hand that the seat expects to be caught with."""
        turns = (len(state.setup.deck) - state.dealt) / len(state.hands)
        for other, hand in enumerate(state.hands):
            if other != seat and len(hand) < turns:
                turns = len(hand)
        return _CAUTION / turns if turns > _CAUTION else 1.0

    def takes(self, state: RummyState, seat: int) -> list[tuple[float, int]]:
        """A rough gain for each depth of the pile whose card can be played, with that depth."""
        held, fits = bits_of(state.hands[seat]), on_table(state.melds)[1]
        pile = bits_of(state.pile)
        if not (usable := (completers(held | pile) | fits) & pile):
            return []
        risk, count, found = self._risk(state, seat), self._count, []
        pool, before = held, count(held & (completers(held) | fits))
        for depth, card in enumerate(reversed(state.pile), 1):
            pool |= BITS[card]
            if BITS[card] & usable and BITS[card] & (down := pool & (completers(pool) | fits)):
                kept, dearer = depth - down.bit_count(), count(pool & ~down) - count(held) + before
                found.append((count(down) - before + (1 - risk) * _CHOICE * kept - risk * dearer, depth))
        return found

    def take(self, state: RummyState, seat: int, depth: int) -> Action | None:
        """The best way to take so many cards, unless every way empties a hand that must keep a discard."""
        cards = state.hands[seat] + state.pile[-depth:]
        plays = best_plan(self.rules, cards, state.melds, state.pile[-depth], _POSITIONS).plays
        return play(plays[0].cards, plays[0].meld, depth) if plays else None

    def play(self, state: RummyState, seat: int) -> Action | None:
        """The first play of the best plan, if there is one."""
        held = bits_of(state.hands[seat])
        if not held & (completers(held) | on_table(state.melds)[1]):
            return None
        plays = best_plan(self.rules, state.hands[seat], state.melds, positions=_POSITIONS).plays
        return plays[0] if plays else None

    def discards(self, state: RummyState, seat: int) -> list[tuple[float, Card]]:
        """What each card that may be discarded is worth keeping, with the card."""
        hand, risk = state.hands[seat], self._risk(state, seat)
        held, pile = bits_of(hand), bits_of(state.pile)
        shown = pile | bits_of(state.known[(seat + 1) % len(state.hands)])
        live = EVERY_CARD & ~(held | shown | on_table(state.melds)[0]) if len(state.hands) < 5 else EVERY_CARD
        ready, paired, hopeful = completers(held | pile), bridges(held, live), bridges(pile, live)
        gifts, baits = completers(shown), bridges(shown, live) | completers(live)
        found = []
        for card in {*hand} - {state.barred} or hand:
            bit, points = BITS[card], self._points[card]
            hope = _READY if bit & ready else _PAIRED * (bit & paired > 0) + _HOPEFUL * (bit & hopeful > 0)
            danger = _GIFT if bit & gifts else _BAIT if bit & baits else 0
            found.append(((hope * (1 - risk) + danger) * (points + _PARTNERS) - risk * points, card))
        return found
