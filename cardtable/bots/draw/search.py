"""Draw's hints for the tree search.

The opponent is the stranger of `habits.py`: its hand is dealt from the posterior, and it plays on by those
habits. The last bets of a playout are summed over its range rather than played, which removes much noise.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import cast

import numpy as np

from cardtable.bots.draw.habits import STRANGER
from cardtable.bots.draw.kinds import kind_of, kinds
from cardtable.bots.draw.odds import every_hand
from cardtable.bots.draw.outlook import Past, outlook_of, past_of, woven
from cardtable.bots.draw.playouts import Playbook
from cardtable.bots.draw.strategy import holding
from cardtable.bots.draw.wording import changes_seen
from cardtable.bots.mcts import Hints
from cardtable.cards import HIDDEN, Card
from cardtable.cards.equity import Floats
from cardtable.cards.three import ThreeCategory, three_category, three_value
from cardtable.engine import Action
from cardtable.games.draw import BET, STAND, DrawState, DrawView
from cardtable.games.poker.actions import CALL, FOLD
from cardtable.textfiles import counted

_SURE = 2  # A hand whose chance is this many times the price is never folded.
_LEVELS = 4  # Hands share a betting node when their chances are within a quarter of the price.
_playbook = lru_cache(maxsize=4)(Playbook)


class DrawHints(Hints[DrawView, DrawState]):
    playouts = 10_000
    rivals_search = False
    patience = 4
    loyalty = 1.0

    def __init__(self, view: DrawView, rng: Random, guided: bool = True) -> None:
        super().__init__(view, rng, guided)
        self._outlook = outlook_of(view, STRANGER)
        self._book = _playbook(self._outlook)
        self._seen = tuple(card for card in view.cards + view.discards if card != HIDDEN)
        self._blind = HIDDEN in view.cards + view.discards
        self._all_but_last = 3 if view.rules.bet_after_first else 1

    def deals(self) -> Iterator[DrawState]:
        view, rival = self.view, 1 - self.view.seat
        if self._blind:
            yield from super().deals()
        model, numbers = view.sample(self.rng), np.random.default_rng(self.rng.getrandbits(64))
        thrown = sum(view.changed[rival])
        while True:
            for cards in self._shuffles(numbers, thrown):
                state = model.copy()
                state.hands[rival], state.discards[rival] = tuple(cards[:3]), tuple(cards[3 : 3 + thrown])
                state.setup = model.setup._replace(deck=(*self._seen, *cards))
                yield state

    @cached_property
    def _running_total(self) -> Floats:
        """The posterior, summed along the 22,100 hands."""
        each = (self._outlook.range(past_of(self.view)) / kinds().size)[kinds().of_hand]
        total: Floats = (each * (every_hand().bits & sum(1 << card for card in self._seen) == 0)).cumsum()
        return total

    def _shuffles(self, numbers: np.random.Generator, thrown: int) -> list[list[Card]]:
        """Orders of the unseen cards: the opponent's hand, its discards, and the deck.

        Each card takes its turn on top of the deck, so that a draw is spread evenly over few playouts.
        """
        tops, total = numbers.permutation(self.view.unseen), self._running_total
        rows = np.arange(len(tops))
        hands = every_hand().cards[total.searchsorted(numbers.random(len(tops)) * total[-1], side="right")]
        keys = numbers.random((len(tops), 52))
        keys[rows, tops], keys[:, self._seen] = -1, 2
        keys[rows[:, None], hands] = -2
        orders = keys.argsort(axis=1)[:, : len(tops)]
        orders[:, [3, 3 + thrown]] = orders[:, [3 + thrown, 3]]
        return cast(list[list[Card]], orders.tolist())

    def actions(self, state: DrawState) -> Sequence[Action]:
        cards, legal = state.hands[cast(int, state.to_act)], state.legal()
        if state.betting.to_act is None:
            return (STAND,) if three_category(three_value(cards)) > ThreeCategory.FLUSH else legal
        return legal[1:] if self._cover(state) >= _SURE else legal

    def policy(self, state: DrawState, rng: Random) -> Action:
        seat, past = cast(int, state.to_act), _past(state)
        cards = state.hands[seat]
        if state.betting.to_act is None:
            book = self._book
            return (
                book.my_change(past, cards) if seat == self.view.seat else book.their_change(past, cards, rng)
            )
        if seat == self.view.seat:
            stays = self._book.cover(past).item(kind_of(cards)) >= 1
        else:
            stays = rng.random() < self._book.staying(past).item(kind_of(cards))
        return (CALL if state.betting.price else BET) if stays else FOLD

    def key(self, state: DrawState) -> Hashable:
        if state.betting.to_act is None:
            return _past(state), frozenset(state.hands[cast(int, state.to_act)])
        return _past(state), int(_LEVELS * min(self._cover(state), _SURE))

    def evaluate(self, state: DrawState, moves: int) -> Sequence[float] | None:
        seat = self.view.seat
        # Only what the Why panel shows of the last round is worth playing out.
        due = self._all_but_last - (moves > 1 and len(state.changed[1 - state.setup.first]) == 2)
        if not (self.guided and len(state.betting.history) >= due):
            return None
        worth = self._book.last_bets(_past(state)).item(kind_of(state.hands[seat]))
        return (-worth, worth) if seat else (worth, -worth)

    def _cover(self, state: DrawState) -> float:
        seat = cast(int, state.to_act)
        return self._book.cover(_past(state)).item(kind_of(state.hands[seat]))

    def label(self, state: DrawState, action: Action) -> str:
        if action.kind != "change":
            return action
        count = len(action.cards)
        return f"change {counted(count, 'card')}" if count else "stand"

    def situation(self) -> str:
        view = self.view
        if self._blind:
            return "This record does not show my cards, so I guess at them."
        seen = f" {changes_seen(view)}." if view.changed[1 - view.seat] else ""
        plain = len(self.actions(view.sample(self.rng))) == 1
        return f"I have {holding(view)}.{seen}" + " No other move is worth weighing." * plain

    def beliefs(self) -> Mapping[str, Mapping[Card, float]]:
        if self._blind:
            return {}
        return self._outlook.beliefs(self.view, past_of(self.view))


def _past(state: DrawState) -> Past:
    changed, first = state.changed, state.setup.first
    return woven(changed[first], changed[1 - first], len(state.betting.history), state.rules.bet_after_first)
