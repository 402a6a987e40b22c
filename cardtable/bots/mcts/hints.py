"""What a game may tell the search."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import Generic, TypeVar, cast

from cardtable.bots.chance import random_action
from cardtable.cards import Card
from cardtable.engine import Action, State, View

V = TypeVar("V", bound=View)
S = TypeVar("S", bound=State)


class Hints(Generic[V, S]):
    """The defaults play any game. A game subclasses them, and names its class as its `Knowledge.search`.

    One is made for each decision, so it may work things out from `view` and keep them. `actions`, `policy`
    and `key` are handed a whole state, but may read only what the seat to act can see.
    """

    playouts = 1000
    """The budget when none is given: about a second's worth."""
    scale: float | None = None
    """The spread of payoffs in chips, which `c` multiplies. None: it is measured as the search goes."""
    rivals_search = True
    """Whether opponents get nodes of their own. If not they follow `policy` in the tree too, which is
    cheaper, and no worse where they could be holding any of a great many hands."""
    mixes = True
    """Whether `policy` uses its generator. If so, every playout of one deal gets the same luck."""
    depth = 12
    """The most nodes that a playout passes through; 0 leaves only the root."""
    patience = 1
    """How many playouts pass through a node before it tries anything but the policy's move."""
    trust = 1.5
    """Below the root, the standard errors by which a move must beat the policy's to replace it."""
    loyalty = 0.0
    """The same at the root. Raise it where playouts are too few to tell good moves apart."""

    def __init__(self, view: V, rng: Random, guided: bool = True) -> None:
        self.view, self.rng = view, rng
        self.guided = guided
        """False with `playout=random`, where the search draws from `actions` in place of `policy`."""

    @classmethod
    def suit(cls, view: V) -> bool:
        """False for a view that needs the defaults, such as that of an imported hand with unknown cards."""
        return True

    def deals(self) -> Iterator[S]:
        """Endless guesses at the real state, each as often as it is believed. The search only copies them."""
        while True:
            yield cast(S, self.view.sample(self.rng))

    def actions(self, state: S) -> Sequence[Action]:
        """The moves worth trying, each at one size. Where there is only one, it is made with no search."""
        return [
            action.sized(size)
            for action in state.legal()
            for size in sorted({action.amount, action.sizes[len(action.sizes) // 2], action.sizes[-1]})
        ]

    def policy(self, state: S, rng: Random) -> Action:
        """A quick, legal move for a playout. A node starts out with it, even if `actions` leaves it out."""
        return random_action(state.legal(), rng)

    def key(self, state: S) -> Hashable:
        """What the seat to act knows. States with one key share a node, so must allow the same moves."""
        return state.view(cast(int, state.to_act))

    def evaluate(self, state: S, moves: int) -> Sequence[float] | None:
        """Each seat's expected payoff, to cut a playout short `moves` after the root; None to play on.

        It is asked before every move after the first, may read every card, and may use up the state.
        """
        return None

    def payoffs(self, state: S) -> Sequence[float]:
        """What a finished hand is worth to each seat, with an equal share of any carry."""
        payoffs, carry = state.payoffs(), state.carry
        return [payoff + carry / len(payoffs) for payoff in payoffs] if carry else payoffs

    def label(self, state: S, action: Action) -> str:
        """How the tree shows a move that is about to be made below the root. Like labels are merged."""
        return action

    def situation(self) -> str:
        """A sentence on the position, to open the reason. Where there was no search, it is the reason."""
        return ""

    def beliefs(self) -> Mapping[str, Mapping[Card, float]]:
        """The decision's beliefs about hidden cards."""
        return {}
