"""What each opponent's moves say about its two cards."""

from collections.abc import Callable, Collection
from dataclasses import replace
from random import Random

import numpy as np

from cardtable.bots.holdem.strength import holding_features
from cardtable.bots.poker.model import Opponent, Prior, load_prior
from cardtable.bots.poker.questions import Looks, Question, betting_questions
from cardtable.bots.poker.sampling import Dealer
from cardtable.cards import HIDDEN, Cards
from cardtable.cards.equity import HOLDINGS, Floats, free_of
from cardtable.games.holdem import STREETS, HoldemState, HoldemView

BOARD_SIZES = (0, 3, 4, 5)
_PHASES = ("preflop", "drawing", "drawing", "river")
_PAIRS: list[Cards] = [tuple(cards) for cards in HOLDINGS.tolist()]


def prior() -> Prior:
    return load_prior("cardtable.bots.holdem")


def phase(view: HoldemView, street: int) -> str:
    return f"{view.rules.limit} {_PHASES[street - 1]}"


def board_on(view: HoldemView, street: int) -> Cards:
    """The board as it was in a round, less any card that an imported hand does not show."""
    return tuple([card for card in view.board[: BOARD_SIZES[street - 1]] if card != HIDDEN])


def looks_on(view: HoldemView, street: int) -> Looks:
    return Looks(phase(view, street), holding_features(board_on(view, street)))


def questions(view: HoldemView, seats: Collection[int]) -> dict[int, list[Question]]:
    blind = view.rules.blind_counts
    return betting_questions(view, seats, len(STREETS), lambda _, street, __: looks_on(view, street), blind)


def possible(view: HoldemView, seat: int) -> Floats:
    """1 for each of `HOLDINGS` that a seat could have, by the cards alone."""
    others = [cards for other, cards in enumerate(view.hands) if other != seat]
    free = free_of([card for cards in (*others, view.board) for card in cards if card != HIDDEN])
    for card in view.hands[seat]:
        if card != HIDDEN:
            free &= ~free_of([card])
    return free.astype(np.float64)


def posterior(view: HoldemView) -> dict[int, Floats]:
    """For each opponent still in, the chance of each of `HOLDINGS`, if it plays as strangers do."""
    stranger, asked = Opponent(prior()), questions(view, view.opponents)
    return {seat: stranger.joint(asked[seat], possible(view, seat)).sum(axis=0) for seat in asked}


def sampler(view: HoldemView) -> Callable[[Random], HoldemState]:
    """Like `view.sample`, with the opponents' cards drawn by `posterior`. Make it once for many samples."""
    dealer = Dealer(_PAIRS, posterior(view))

    def sample(rng: Random) -> HoldemState:
        dealt = dealer.deal(rng)
        hands = tuple([dealt.get(seat, cards) for seat, cards in enumerate(view.hands)])
        return replace(view, hands=hands).sample(rng)

    return sample
