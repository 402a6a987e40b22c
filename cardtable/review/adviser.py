"""A player asked about positions from any game."""

from collections.abc import Collection, Iterator, Sequence
from typing import Self

from cardtable.bots import Answer, Bot
from cardtable.cards import HIDDEN
from cardtable.engine import Hand, View
from cardtable.engine.seeds import decision_seed
from cardtable.errors import CardtableError
from cardtable.review.grading import Verdict, judge, unjudged

COACH = "bayes"


class Adviser:
    """It is given only the view of the seat to act, and remembers nothing, so its advice repeats."""

    def __init__(
        self, spec: str = COACH, time_limit: float = 5, isolated: bool = True, seed: int = 0
    ) -> None:
        self.spec, self._time_limit, self._isolated, self._seed = spec, time_limit, isolated, seed
        self._bots: dict[str, Bot] = {}
        self._errors: dict[str, str] = {}
        self._closed = False

    def _seated(self, game: str) -> Bot:
        if game not in self._bots:
            self._bots[game] = Bot(self.spec, game, time_limit=self._time_limit, isolated=self._isolated)
            if self._closed:
                self.close()
            self._errors[game] = self._bots[game].load()
        if self._errors[game]:
            raise CardtableError(self._errors[game])
        return self._bots[game]

    def ask(self, view: View, hand: int, step: int, chairs: Sequence[int] = ()) -> Answer:
        """Its move in a view, at this step of the hand with this number. One that cannot sit raises."""
        if view.finished:
            raise CardtableError("the hand is over, so nobody has a move to make")
        return self._seated(view.game).decide(view, decision_seed(self._seed, hand, view.seat, step), chairs)

    def advise(self, hand: Hand) -> Answer:
        """Its move at the end of a hand's moves."""
        return self.ask(hand.state.view(hand.state.to_act or 0), hand.number, len(hand.moves), hand.chairs)

    def review(self, hand: Hand, seats: Collection[int] | None = None) -> Iterator[Verdict]:
        """A verdict on each move of these seats, or of all."""
        state = hand.game.state(hand.setup)
        for step, move in enumerate(hand.moves):
            if seats is None or move.seat in seats:
                view = state.view(move.seat)
                if HIDDEN in getattr(view, "cards", ()):
                    yield unjudged(
                        step, view, move.action, "The record does not show this seat's cards.", hand.units
                    )
                elif (answer := self.ask(view, hand.number, step, hand.chairs)).fault:
                    yield unjudged(step, view, move.action, f"The adviser failed: {answer.fault}", hand.units)
                else:
                    yield judge(step, view, move.action, answer.decision, hand.units)
            state.apply(move.action)

    def close(self) -> None:
        """End its processes. This suits any thread."""
        self._closed = True
        for bot in list(self._bots.values()):
            bot.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
