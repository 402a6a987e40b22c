"""The models of the players as a playout policy: each line of betting is worked out once, then looked up."""

from collections.abc import Callable, Hashable, Sequence
from math import exp, tanh
from typing import NamedTuple

from cardtable.bots.poker.model import SLIP, Opponent
from cardtable.bots.poker.questions import Looks, Turn, spot_features
from cardtable.cards.equity import Floats
from cardtable.engine import Action
from cardtable.games.poker.actions import FOLD
from cardtable.games.poker.betting import Betting

_BIG_POTS = 1.5
# A search seizes on any fold that a model promises, so a stranger is expected to fold this much less.
_DOUBT_OF_FOLDS = 0.2
_MOST_SPOTS = 50_000


class _Step(NamedTuple):
    """The chance of going past a move is `floor + swing * tanh(by_cards.item(holding) + by_spot)`."""

    by_cards: Floats
    by_spot: float
    floor: float
    swing: float


class _Spot(NamedTuple):
    """How the seat to act meets one line of betting: its moves from meek to bold, and a step between each."""

    moves: list[Action]
    steps: list[_Step]


class Bettors:
    """The seats in one betting round. It is told the actor's own holding, and no other card."""

    def __init__(
        self,
        models: Sequence[Opponent],
        looks: Callable[[int, tuple[int, ...]], Looks],
        rounds: int,
        start: int,
    ) -> None:
        """`looks` is by seat and the seats still in. Every line shares its first `start` moves."""
        self._models, self._looks, self._rounds, self._start = models, looks, rounds, start
        self._spots: dict[Hashable, _Spot] = {}
        self._by_cards: dict[Hashable, Floats] = {}

    def move(self, betting: Betting, seat: int, holding: int, luck: float | None) -> Action:
        """The greater the luck, from 0 to 1, the bolder the move. With None it is the likelier each time."""
        line = betting.history[self._start :]
        moves, steps = self._spots.get(line) or self._meet(line, betting, seat)
        beyond = 1.0
        for move, (by_cards, by_spot, floor, swing) in zip(moves, steps, strict=False):
            bolder = floor + swing * tanh(by_cards.item(holding) + by_spot)
            beyond *= bolder
            if bolder < 0.5 if luck is None else luck < 1 - beyond:
                return move
        return moves[-1]

    def _meet(self, line: Hashable, betting: Betting, seat: int) -> _Spot:
        (_, stay, *offers), owed, live = betting.legal(seat), betting.owed(seat), betting.live
        within_reach = betting.pot - sum([max(paid - betting.paid[seat] - owed, 0) for paid in betting.paid])
        turn = Turn(seat, betting.street, self._rounds, owed, within_reach, live, len(live) - 1, bool(offers))
        features = spot_features(turn, betting.history)
        raises = self._usual_raises(betting, seat, offers[0]) if offers else ()
        topics = ["fold"] * bool(owed) + ["raise" if owed else "bet", "big"][: len(raises)]
        moves = [FOLD] * bool(owed) + [stay, *raises]
        spot = _Spot(moves, [self._step(seat, live, topic, features) for topic in topics])
        if len(self._spots) < _MOST_SPOTS:
            self._spots[line] = spot
        return spot

    def _usual_raises(self, betting: Betting, seat: int, offer: Action) -> tuple[Action, ...]:
        """A seat's ordinary raise, and its big one if that differs."""
        pot, pots = pot_after_call(betting), exp(self._models[seat].size)
        big = offer.sizes[-1] if betting.limit.most else pot * max(pots, _BIG_POTS)
        return tuple(dict.fromkeys([round_raise(offer, pot * min(pots, 1)), round_raise(offer, big)]))

    def _step(self, seat: int, live: tuple[int, ...], topic: str, features: Floats) -> _Step:
        """`Opponent.says_yes`, mixed with the chance that it ignores its cards."""
        model, looks = self._models[seat], self._looks(seat, live)
        cards, spot = model.weights(looks.phase, topic)
        if (key := (seat, topic, live)) not in self._by_cards:
            self._by_cards[key] = cards @ looks.features / 2
        heeds = 1 / (1 + exp(model.heedless))
        floor, swing = heeds / 2 + (1 - heeds) * model.rate(topic), heeds * (0.5 - SLIP)
        if topic == "fold":
            belief = 1 - _DOUBT_OF_FOLDS * (1 - model.trust)
            floor, swing = 1 - belief * floor, -belief * swing
        return _Step(self._by_cards[key], float(spot @ features) / 2, floor, swing)


def pot_after_call(betting: Betting) -> int:
    return betting.pot + betting.owed(betting.to_act or 0)


def round_raise(offer: Action, chips: float) -> Action:
    """The nearest legal raise, in fives if the stakes are large enough. Near the most, it is the most."""
    step, most = 5 if offer.amount >= 5 else 1, offer.sizes[-1]
    return offer.sized(most if chips > 0.8 * most else step * round(chips / step))
