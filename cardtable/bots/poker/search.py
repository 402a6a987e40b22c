"""What the search's hints for stud and hold'em share.

Deals are drawn by the Bayes posterior, and opponents bet as the same model of them says they would. A playout
ends with the betting round, where `outlook` values it.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from cardtable.bots.mcts import Hints
from cardtable.bots.poker.bettors import Bettors, pot_after_call, round_raise
from cardtable.bots.poker.learning import recall
from cardtable.bots.poker.model import Opponent, Prior
from cardtable.bots.poker.outlook import Deck, Showdowns
from cardtable.bots.poker.questions import Looks, Question
from cardtable.bots.poker.sampling import Dealer
from cardtable.cards import HIDDEN, Cards
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats
from cardtable.engine import Action
from cardtable.games.poker.actions import CHECK, FOLD
from cardtable.games.poker.view import PokerView, unseen_among

if TYPE_CHECKING:
    from cardtable.games.holdem import HoldemState
    from cardtable.games.stud import StudState

V = TypeVar("V", bound=PokerView)
S = TypeVar("S", "StudState", "HoldemState")

_BATCH = 64
_RUNOUTS = 24
_GOLDEN = (5**0.5 - 1) / 2
_MOST_POTS = 4


class _Even(Random):
    """Numbers that fill the unit interval evenly, however few are drawn."""

    def __init__(self, start: float) -> None:
        self._last = start

    def random(self) -> float:
        self._last = (self._last + _GOLDEN) % 1
        return self._last


class PokerHints(Hints[V, S], ABC):
    playouts = 20_000
    rivals_search = False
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
        view, rng, dice = self.view, self.rng, np.random.default_rng(self.rng.getrandbits(64))
        sample: S = next(super().deals())
        if not view.opponents:
            yield from super().deals()
        # Even draws along the order of strength give a lone opponent its true mix of weak and strong hands.
        order = self.looks(view.opponents[0], view.live).features[1].argsort(kind="stable")
        weights = {seat: chances[order] for seat, chances in self.posterior.items()}
        dealer = Dealer([self.holdings[place] for place in order.tolist()], weights)
        source = _Even(rng.random()) if len(weights) == 1 else rng
        while True:
            batch = [sample.copy() for _ in range(_BATCH)]
            for deal in batch:
                for seat, cards in dealer.deal(source).items():
                    deal.hands[seat] = cards + view.hands[seat][len(cards) :]
            if self.cards_to_come():
                self._add_runouts(batch, dice)
            yield from batch

    def _add_runouts(self, batch: list[S], dice: np.random.Generator) -> None:
        """A folded hand is as unknown as the deck, so its cards may come."""
        view, count, first = self.view, self.cards_to_come(), batch[0]
        hands = {seat: np.array([deal.hands[seat] for deal in batch]) for seat in view.live}
        unseen = np.array(unseen_among([*view.hands, self.board()]))
        held = np.hstack([hands[seat] for seat in view.opponents])
        keys = dice.random((len(batch), len(unseen))) + (unseen[:, None] == held[:, None]).any(axis=2)
        left = len(unseen) - sum(view.hands[seat].count(HIDDEN) for seat in view.opponents)
        # Stepping round one shuffle brings the cards about equally often.
        places = (np.arange(_RUNOUTS)[:, None] * left // _RUNOUTS + np.arange(count)) % left
        coming = unseen[keys.argsort(axis=1)][:, places]
        showdowns, dealt = self.showdowns(hands, coming), first.setup.deck[: first.dealt]
        chips = zip(first.setup.stacks, view.stacks, view.paid, strict=True)
        dead = [before - now - paid for before, now, paid in chips]
        for row, (deal, cards) in enumerate(zip(batch, coming[:, 0].tolist(), strict=True)):
            deck = Deck((*dealt, *cards))
            deck.showdowns, deck.row, deck.dead = showdowns, row, dead
            deal.setup = deal.setup._replace(deck=deck)

    def board(self) -> Cards:
        return ()

    def evaluate(self, state: S, moves: int) -> Sequence[float] | None:
        betting, deck = state.betting, state.setup.deck
        if betting.street == self.view.street or not isinstance(deck, Deck):
            return None
        can_bet = sum([betting.stacks[seat] > 0 for seat in betting.live]) > 1
        return deck.worth(betting, self.leverage * (self.rounds - self.view.street) * can_bet)

    def payoffs(self, state: S) -> Sequence[float]:
        deck = state.setup.deck
        # An all-in is settled by the state on one runout, but the mean of them all is steadier.
        if len(state.betting.live) > 1 and isinstance(deck, Deck):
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
        seat = state.to_act or 0
        # I make the likeliest move, since mixing gains nothing against a model that does not adapt.
        luck = _evens if seat == self.view.seat else rng.random
        return self._bettors.move(state.betting, seat, self.holding(state.hands[seat]), luck)

    @cached_property
    def _bettors(self) -> Bettors:
        return Bettors(self.models, self.looks, self.rounds, self._start)


def _evens() -> float:
    return 0.5
