"""What each opponent's moves say about its hole card."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

import numpy as np

from cardtable.bots.poker.model import Opponent, Prior, load_prior
from cardtable.bots.poker.questions import SPOT_FEATURES, Looks, Question, betting_questions
from cardtable.bots.poker.runouts import runouts
from cardtable.bots.poker.sampling import Dealer
from cardtable.bots.stud.odds import known
from cardtable.bots.stud.standing import UP_CARDS, Standing, betting_features, standing
from cardtable.cards import HIDDEN, Cards
from cardtable.cards.batch import Ints
from cardtable.cards.equity import Floats
from cardtable.games.poker.view import unseen_among
from cardtable.games.stud import BOTH, HIGH, LOW, StudState, StudView

WAYS = (HIGH, LOW, BOTH)
_DECLARING = "declaring"
_NO_SPOT = np.eye(SPOT_FEATURES)[0]


def prior() -> Prior:
    return load_prior("cardtable.bots.stud")


def phase(view: StudView, street: int) -> str:
    return (
        f"{'split' if view.rules.declare else 'high'} {'last' if street >= view.rules.streets else 'early'}"
    )


def face_up(view: StudView, street: int) -> tuple[Cards, ...]:
    """Each seat's face-up cards as they were in a round."""
    count = UP_CARDS if view.rules.streets == 1 else street
    return tuple([known(cards[1 : 1 + count]) for cards in view.hands])


def stand(ups: tuple[Cards, ...], live: tuple[int, ...], rows: Ints, declare: bool, count: int) -> Standing:
    """The standing of the live seats once each shows `count` cards, with the new ones taken from `rows`."""
    starts = np.cumsum([0] + [UP_CARDS - len(ups[seat]) for seat in live])
    coming = [
        rows[:, start : start + count - len(ups[seat])] for seat, start in zip(live, starts, strict=False)
    ]
    seen = np.array([card for cards in ups for card in cards], np.intp)
    out = np.hstack([rows, np.broadcast_to(seen, (len(rows), len(seen)))])
    return standing([ups[seat] for seat in live], coming, out, declare)


@lru_cache(maxsize=32)
def public_standing(ups: tuple[Cards, ...], live: tuple[int, ...], declare: bool) -> Standing:
    """The seed is fixed, so that one position always looks the same."""
    places = sum(UP_CARDS - len(ups[seat]) for seat in live)
    rows: Ints = np.empty((1, 0), np.intp)
    if places:
        rows = runouts(unseen_among(ups), places, 1, np.random.default_rng(0))
    return stand(ups, live, rows, declare, UP_CARDS)


@lru_cache(maxsize=32)
def _features(ups: tuple[Cards, ...], live: tuple[int, ...], declare: bool) -> Floats:
    table = public_standing(ups, live, declare)
    weights = table.free / np.maximum(table.free.sum(axis=0), 1)
    strength, safety = (
        (each * weights).sum(axis=1) for each in (table.strength(declare), table.safety(declare))
    )
    return betting_features(strength, safety)


def looks_on(view: StudView, seat: int, street: int, live: tuple[int, ...]) -> Looks:
    live = tuple(sorted(live))
    features = _features(face_up(view, street), live, view.rules.declare)
    return Looks(phase(view, street), features[:, live.index(seat)])


def declaring_features(view: StudView, seat: int) -> Floats:
    live = tuple(sorted(view.live))
    return public_standing(face_up(view, view.street), live, True).declaring()[:, live.index(seat), 0]


def declarations(opponent: Opponent, features: Floats) -> Floats:
    """The chance of each of `WAYS`, for each column of features."""
    looks = Looks(_DECLARING, features)
    both, high = (opponent.says_yes(Question(topic, looks, _NO_SPOT, True)) for topic in ("both", "high"))
    return np.array([(1 - both) * high, (1 - both) * (1 - high), both])


def questions(view: StudView, seats: Collection[int]) -> dict[int, list[Question]]:
    """What some seats have answered, with their declarations once those are public."""
    asked = betting_questions(view, seats, view.rules.streets, partial(looks_on, view))
    for seat in seats:
        if (said := view.declared[seat]) and len(view.live) > 1:
            looks = Looks(_DECLARING, declaring_features(view, seat))
            asked[seat].append(Question("both", looks, _NO_SPOT, said == BOTH))
            if said != BOTH:
                asked[seat].append(Question("high", looks, _NO_SPOT, said == HIGH))
    return asked


def possible(view: StudView, seat: int) -> Floats:
    """1 for each of the 52 cards that a seat could have in the hole, by the cards alone."""
    weights, hole = np.zeros(52), view.hands[seat][0]
    weights[view.unseen if hole == HIDDEN else hole] = 1
    return weights


def posterior(view: StudView) -> dict[int, Floats]:
    """For each opponent still in, the chance of each hole card, if it plays as strangers do."""
    stranger, asked = Opponent(prior()), questions(view, view.opponents)
    return {seat: stranger.joint(asked[seat], possible(view, seat)).sum(axis=0) for seat in asked}


def sampler(view: StudView) -> Callable[[Random], StudState]:
    """Like `view.sample`, with hole cards drawn by `posterior` and secret declarations by the same model."""
    dealer, stranger = Dealer([(card,) for card in range(52)], posterior(view)), Opponent(prior())
    secret = [seat for seat in view.ready if seat != view.seat]
    ways = {seat: declarations(stranger, declaring_features(view, seat)).T.tolist() for seat in secret}

    def sample(rng: Random) -> StudState:
        dealt = dealer.deal(rng)
        hands = tuple([dealt.get(seat, cards[:1]) + cards[1:] for seat, cards in enumerate(view.hands)])
        state = replace(view, hands=hands).sample(rng)
        for seat, chances in ways.items():
            state.declared[seat] = rng.choices(WAYS, chances[hands[seat][0]])[0]
        return state

    return sample
