"""What the search's hints for stud and hold'em share.

Deals are drawn by the Bayes posterior, and opponents bet as the same model of them says they would. A playout
ends with the betting round, where `outlook` values it.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from cardtable.bots.mcts import Hints
from cardtable.bots.poker.bettors import Bettors, pot_after_call, round_raise
from cardtable.bots.poker.learning import recall
from cardtable.bots.poker.model import Opponent, Prior
from cardtable.bots.poker.outlook import Deck, Showdowns
from cardtable.bots.poker.price import pot_odds
from cardtable.bots.poker.questions import Looks, Question
from cardtable.bots.poker.sampling import Dealer
from cardtable.cards import HIDDEN, Card, Cards
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats
from cardtable.engine import Action, Setup
from cardtable.games.poker.actions import CHECK, FOLD
from cardtable.games.poker.view import PokerView

if TYPE_CHECKING:
    from cardtable.games.holdem import HoldemState
    from cardtable.games.stud import StudState

V = TypeVar("V", bound=PokerView)
S = TypeVar("S", bound="StudState | HoldemState")

_BATCH = 64
_RUNOUTS = 24
# Multiples of these fill the unit cube evenly, however few are taken. The first picks a lone rival's cards,
# and the rest are a deal's luck.
_STEPS = np.array([(5**0.5 - 1) / 2, *np.sqrt([2, 3, 7, 11, 13, 17, 19, 23, 29, 31, 37])])
_MOST_POTS = 4


class PokerHints(Hints[V, S], ABC):
    rivals_search = False
    mixes = False
    trust = 1.0
    holdings: Sequence[Cards]
    """All that a seat could have face down."""
    leverage: float
    """How much each betting round to come swells a lead in the pot."""
    rounds: int

    def __init__(self, view: V, rng: Random, guided: bool = True) -> None:
        super().__init__(view, rng, guided)
        self.memory: dict[str, Any] = {}
        """What has been learned of the opponents; the player puts its own here."""
        self.playouts = 40_000 // len(view.live)
        self._start = len(view.history)

    @abstractmethod
    def prior(self) -> Prior: ...

    @abstractmethod
    def questions(self, view: V, seats: Collection[int]) -> dict[int, list[Question]]: ...

    @abstractmethod
    def possible(self, view: V, seat: int) -> Floats: ...

    @abstractmethod
    def looks(self, seat: int, live: tuple[int, ...]) -> Looks:
        """How each holding looks in this round, by the face-up cards alone."""

    @abstractmethod
    def holding(self, cards: Cards) -> int:
        """The place in `holdings` of a hand's face-down cards."""

    @abstractmethod
    def cards_to_come(self) -> int: ...

    @abstractmethod
    def showdowns(self, hands: dict[int, Ints], coming: Ints) -> Showdowns:
        """From each live seat's cards by deal, and the cards to come by deal and runout."""

    @cached_property
    def models(self) -> list[Opponent]:
        """By seat. My own later moves start out as a stranger's."""
        view, prior = self.view, self.prior()
        return [
            recall(self.memory, name, prior) if seat in view.opponents else Opponent(prior)
            for seat, name in enumerate(view.names)
        ]

    @cached_property
    def posterior(self) -> dict[int, Floats]:
        view, models = self.view, self.models
        asked = self.questions(view, view.opponents)
        return {
            seat: models[seat].joint(asked[seat], self.possible(view, seat)).sum(axis=0) for seat in asked
        }

    def deals(self) -> Iterator[S]:
        view, dice = self.view, np.random.default_rng(self.rng.getrandbits(64))
        if not view.opponents:
            yield from super().deals()
        sample: S = next(super().deals())
        rules, names, stacks, deck, first, carry, gone = sample.setup
        dealt, start = deck[: sample.dealt], dice.random(len(_STEPS))
        dead = [before - now - paid for before, now, paid in zip(stacks, view.stacks, view.paid, strict=True)]
        for number in count(0, _BATCH):
            points = (start + np.arange(number, number + _BATCH)[:, None] * _STEPS) % 1
            hands = self._draw_hands(points[:, 0])
            showdowns, coming = self._run_out(hands, dice) if self.cards_to_come() else (None, [[]] * _BATCH)
            for row, luck in enumerate(points[:, 1:].tolist()):
                deal, cards = cast(S, sample.copy()), Deck((*dealt, *coming[row]))
                cards.showdowns, cards.row, cards.dead, cards.luck = showdowns, row, dead, luck
                deal.setup = Setup(rules, names, stacks, cards, first, carry, gone)
                for seat, drawn in hands.items():
                    deal.hands[seat] = drawn[row]
                yield deal

    def _draw_hands(self, points: Floats) -> dict[int, list[Cards]]:
        """Each opponent's whole hand, in a deal for each point."""
        view = self.view
        if len(view.opponents) == 1:
            order, totals = self._ladder
            places = order[totals.searchsorted(points * totals[-1], "right")].tolist()
            down = {view.opponents[0]: [self.holdings[place] for place in places]}
        else:
            deals = [self._dealer.deal(self.rng) for _ in points]
            down = {seat: [deal[seat] for deal in deals] for seat in view.opponents}
        hidden = len(self.holdings[0])
        return {seat: [cards + view.hands[seat][hidden:] for cards in drawn] for seat, drawn in down.items()}

    @cached_property
    def _ladder(self) -> tuple[Ints, Floats]:
        """A lone opponent's holdings from weak to strong, and the running total of their chances."""
        seat = self.view.opponents[0]
        order = self.looks(seat, self.view.live).features[1].argsort(kind="stable")
        return order, self.posterior[seat][order].cumsum()

    @cached_property
    def _dealer(self) -> Dealer:
        return Dealer(self.holdings, self.posterior)

    def _run_out(
        self, drawn: dict[int, list[Cards]], dice: np.random.Generator
    ) -> tuple[Showdowns, list[list[Card]]]:
        """Also each deal's first runout. A folded hand is as unknown as the deck, so its cards may come."""
        view = self.view
        hands = {seat: np.array(cards) for seat, cards in drawn.items()}
        keys = dice.random((_BATCH, 52))
        keys[:, [card for cards in (*view.hands, self.board()) for card in cards if card != HIDDEN]] = 2
        np.put_along_axis(keys, np.hstack(list(hands.values())), 2, axis=1)
        left = int((keys[0] < 2).sum())
        # Stepping round one shuffle brings the cards about equally often.
        places = (np.arange(_RUNOUTS)[:, None] * left // _RUNOUTS + np.arange(self.cards_to_come())) % left
        coming = keys.argsort(axis=1)[:, places]
        hands[view.seat] = np.tile(view.cards, (_BATCH, 1))
        return self.showdowns(hands, coming), coming[:, 0].tolist()

    def board(self) -> Cards:
        return ()

    def evaluate(self, state: S, moves: int) -> Sequence[float] | None:
        betting = state.betting
        if betting.street == self.view.street:
            return None
        deck = cast(Deck, state.setup.deck)
        can_bet = sum([betting.stacks[seat] > 0 for seat in betting.live]) > 1
        return deck.worth(betting, self.leverage * (self.rounds - self.view.street) * can_bet)

    def payoffs(self, state: S) -> Sequence[float]:
        deck = state.setup.deck
        # An all-in is settled by the state on one runout, but the mean of them all is steadier.
        if len(state.betting.live) > 1 and isinstance(deck, Deck) and deck.showdowns:
            return deck.worth(state.betting, 0)
        return super().payoffs(state)

    def actions(self, state: S) -> Sequence[Action]:
        betting, legal = state.betting, state.legal()
        moves = [CHECK] if CHECK in legal else [FOLD, legal[1]]
        if len(legal) < 3:
            return moves
        offer, pot = legal[2], pot_after_call(betting)
        most = offer.sizes[-1]
        sizes = [offer.amount, pot] if betting.limit.most else [pot / 2, pot]
        sizes.append(most if betting.limit.most or most <= _MOST_POTS * pot else 2 * pot)
        return [*moves, *dict.fromkeys([round_raise(offer, size) for size in sizes])]

    def key(self, state: S) -> Hashable:
        return state.betting.history[self._start :]

    def policy(self, state: S, rng: Random) -> Action:
        seat, betting = state.to_act or 0, state.betting
        # I make the likeliest move, since mixing gains nothing against a model that does not adapt.
        luck = None if seat == self.view.seat else self.luck(state, len(betting.history) - self._start, rng)
        return self._bettors.move(betting, seat, self.holding(state.hands[seat]), luck)

    def price(self) -> str:
        """The end of a sentence on my hand."""
        return f", and a call needs {pot_odds(self.view):.0%} of the pot." if self.view.to_call else "."

    def luck(self, state: S, place: int, rng: Random) -> float:
        """A number from 0 to 1 that has nothing to do with the cards, and is the same throughout a deal."""
        deck = state.setup.deck
        return deck.luck[place] if isinstance(deck, Deck) and place < len(deck.luck) else rng.random()

    @cached_property
    def _bettors(self) -> Bettors:
        return Bettors(self.models, self.looks, self.rounds, self._start)
