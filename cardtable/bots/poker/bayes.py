"""What `bayes` does alike in stud and hold'em: read each opponent, price every move, and learn."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Generic, TypeVar

import numpy as np

from cardtable.bots.poker.caution import with_caution
from cardtable.bots.poker.deals import Deals
from cardtable.bots.poker.learning import learned, recall, remember
from cardtable.bots.poker.model import Opponent, Prior
from cardtable.bots.poker.planning import Planner
from cardtable.bots.poker.questions import Question
from cardtable.bots.poker.wording import remarks, why_bet
from cardtable.cards import HIDDEN, Card
from cardtable.cards.equity import Floats
from cardtable.engine import Action, Decision, Player
from cardtable.errors import CardtableError
from cardtable.games.poker.actions import FOLD
from cardtable.games.poker.view import PokerView

V = TypeVar("V", bound=PokerView)

_POTS_TRIED = (0.35, 0.65, 1, 2, 3.5)
_LEAST_STEP = 1.3
# More is at stake on rare holdings at a fuller table, or with no limit.
_MORE_DEALS = 3
# How far a model of a player may be out, as a part of the pot, and more for each round to come.
_DOUBT, _DOUBT_PER_ROUND = 0.04, 0.02


class PokerBayes(Player, Generic[V]):
    def __init__(self, deals: int = 1200) -> None:
        """`deals` is how many it samples heads-up with a limit; otherwise it takes three times as many."""
        if not 200 <= deals <= 20_000:
            raise CardtableError(f"deals must be from 200 to 20,000, not {deals:,}")
        self.deals = deals

    @abstractmethod
    def _prior(self) -> Prior: ...

    @abstractmethod
    def _questions(self, view: V, seats: Collection[int]) -> dict[int, list[Question]]: ...

    @abstractmethod
    def _possible(self, view: V, seat: int) -> Floats: ...

    @abstractmethod
    def _deal(
        self,
        view: V,
        models: Sequence[Opponent],
        joints: Sequence[Floats],
        count: int,
        rng: np.random.Generator,
    ) -> Deals: ...

    @abstractmethod
    def _belief(self, name: str, posterior: Floats) -> tuple[str, Mapping[Card, float]]: ...

    @abstractmethod
    def _holding(self, view: V) -> str: ...

    def decide(self, view: V, rng: Random) -> Decision:
        if HIDDEN in view.cards:
            return Decision(view.safe_action, "This record does not show my cards, so I risk nothing.")
        asked, dice = self._questions(view, view.opponents), np.random.default_rng(rng.getrandbits(64))
        models = [recall(self.memory, view.names[seat], self._prior()) for seat in view.opponents]
        seated = list(zip(view.opponents, models, strict=True))
        joints = [model.joint(asked[seat], self._possible(view, seat)) for seat, model in seated]
        plain = len(models) == 1 and view.round.limit.most
        deals = self._deal(view, models, joints, self.deals * (1 if plain else _MORE_DEALS), dice)
        action, why, values = self._choose(view, deals, dice)
        beliefs = [
            self._belief(view.names[seat], joint.sum(axis=0))
            for seat, joint in zip(view.opponents, joints, strict=True)
        ]
        reason = f"I have {self._holding(view)}.{remarks(view, models)} {why}"
        options = {str(option): value for option, value in values.items()}
        return Decision(action, reason, options, dict(beliefs), margin=_margin(view, deals))

    def _choose(
        self, view: V, deals: Deals, rng: np.random.Generator
    ) -> tuple[Action, str, dict[Action, float]]:
        lines = Planner(view, deals, rng).lines(candidates(view))
        lines = {action: with_caution(view, deals, action, line, rng) for action, line in lines.items()}
        # A dead ante is part of the hand's payoff, though `paid` leaves it out.
        values = {action: line.chips - self._dead_chips(view) for action, line in lines.items()}
        free = view.safe_action != FOLD
        # Rounding lets the cheaper of two equal moves win.
        best = max([move for move in lines if not (free and move == FOLD)], key=lambda a: round(values[a], 9))
        return best, why_bet(view, best, lines, float(deals.showdown().max())), values

    def _dead_chips(self, view: V) -> int:
        return 0

    def learn(self, view: V) -> None:
        others = [seat for seat in range(len(view.names)) if seat != view.seat]
        for seat, asked in self._questions(view, others).items():
            if asked:
                known = recall(self.memory, view.names[seat], self._prior())
                known = learned(known, asked, self._possible(view, seat), _sizes(view, seat))
                remember(self.memory, view.names[seat], known)


def candidates(view: PokerView) -> list[Action]:
    """Every legal kind of move, cheapest first, with raises from the least to the most."""
    moves, offer = [action for action in view.legal if action.kind != "raise"], view.offered("raise")
    if offer is None:
        return moves
    least, most, pot = offer.sizes[0], offer.sizes[-1], view.pot + view.to_call
    sizes = [least]
    for size in [_round_number(pot * pots) for pots in _POTS_TRIED]:
        if sizes[-1] * _LEAST_STEP <= size <= most / _LEAST_STEP:
            sizes.append(size)
    return moves + [offer.sized(size) for size in dict.fromkeys([*sizes, most])]


def _round_number(chips: float) -> int:
    digits = len(str(round(chips)))
    step = 5 * 10 ** (digits - 2) if digits > 1 else 1
    return int(step * round(chips / step) if chips < 100 else round(chips, 2 - digits))


def _sizes(view: PokerView, seat: int) -> list[float]:
    """A seat's raises in pots. The most that a limit allows stands for a wish to bet more."""
    least, most, _ = view.round.limit
    raises = [
        bet for bet in view.history if bet.seat == seat and bet.action.kind == "raise" and least != most
    ]
    return [
        max(bet.action.amount / max(bet.pot + bet.owed, 1), 2 * (bet.action.amount == most)) for bet in raises
    ]


def _margin(view: PokerView, deals: Deals) -> float:
    noise = 0 if deals.exact else len(deals.weights) ** -0.5
    open_ended = view.stacks[view.seat] > view.to_call and any(view.stacks[seat] for seat in view.opponents)
    doubt = _DOUBT + _DOUBT_PER_ROUND * (deals.rounds - view.street) * open_ended
    return float((doubt + noise) * (view.pot + view.to_call))
