"""Fit the numbers that rummy's `bayes` plays by, and write them to cardtable/bots/rummy/model.json.

The likelihood ratios come from a logistic regression on hands whose hidden cards are known. The position's
weights come from rounds of play, each followed by a least-squares fit to temporal-difference targets.
"""

import argparse
import json
from random import Random
from statistics import fmean

import numpy as np
from rummy_play import lead, play_hand, player

from cardtable.bots.rummy.beliefs import evidence, infer, unseen_row
from cardtable.bots.rummy.choices import Appraiser
from cardtable.bots.rummy.grid import Array, row
from cardtable.bots.rummy.model import FILE, Model
from cardtable.bots.rummy.outlook import Outlook
from cardtable.bots.rummy.partners import discards, opponents
from cardtable.bots.rummy.plans import Plan
from cardtable.cards import without
from cardtable.engine import Decision, Player
from cardtable.games.rummy import RummyRules, RummyState, RummyView
from cardtable.games.rummy.actions import discard

SEED = 1
"""Seeds below 1,000 are for fitting, and the measurements use others."""
EXPLORE, TRACE, RIDGE = 0.08, 0.5, 3.0


def some_rules(rng: Random) -> RummyRules:
    if rng.random() < 0.75:
        return RummyRules()
    return RummyRules(
        two_player_deal=rng.choice([7, 10, 13, 18, 25]),
        values=rng.choice(["pips", "five-ten"]),
        top_card_must_play=rng.random() < 0.5,
        final_discard=rng.random() < 0.5,
    )


def fit_ratios(hands: int) -> dict[str, float]:
    rng, rows, names = Random(SEED), [], []

    def watch(state: RummyState, view: RummyView) -> None:
        seat, unseen = opponents(view)[0], unseen_row(view)
        hidden, cards = without(state.hands[seat], view.known[seat]), unseen == 1
        if view.drawn or not hidden or not view.stock or not cards.any():
            return
        found = evidence(view, seat, unseen)
        names[:] = found
        signs = np.array([*found.values()]).T[cards]
        prior = np.log(len(hidden) / (unseen.sum() - len(hidden)))
        rows.append(np.c_[row(hidden)[cards], np.full(len(signs), prior), signs - signs.mean(axis=0)])

    for number in range(hands):
        seats = rng.choice([2, 2, 2, 2, 3, 4, 5])
        names_at_table = rng.choices(["steady", "rule", "melder"], [10, 9, 1], k=seats)
        play_hand([player(name) for name in names_at_table], RummyRules(), SEED, number, watch)
    data = np.concatenate(rows)
    held, prior, signs = data[:, 0], data[:, 1], data[:, 2:]
    ratios = np.zeros(len(names))
    for _ in range(12):
        chance = 1 / (1 + np.exp(-prior - signs @ ratios))
        curvature = (signs.T * chance * (1 - chance)) @ signs + RIDGE * np.eye(len(names))
        ratios += np.linalg.solve(curvature, signs.T @ (held - chance) - RIDGE * ratios)
    return dict(zip(names, ratios.round(3).tolist(), strict=True))


class Pupil(Player):
    """Plays by a model, or as `steady` until there is one, with some random discards; and keeps its turns."""

    def __init__(self, model: Model) -> None:
        self.model, self.steady = model, player("steady")
        self.names: list[str] = []
        self.turns: list[tuple[Array, Array]] = []
        self.hands: list[tuple[Array, Array]] = []
        self.leads: list[float] = []

    def decide(self, view: RummyView, rng: Random) -> Decision:
        beliefs, weights = infer(view, self.model.log_ratios), self.model.weights(len(view.hands))
        if weights:
            action = Appraiser(view, beliefs, weights).choices()[0].action
        else:
            action = RummyState.parse(self.steady.decide(view, rng).action)
        if action.kind == "discard" and len(view.cards) > 1:
            card = rng.choice(discards(view)) if rng.random() < EXPLORE else action.cards[0]
            outlook = Outlook(view, beliefs, [Plan((), 0, view.cards)], [view.pile])
            features = outlook.features()
            self.names = list(features)
            values = [np.broadcast_to(found, (1, 52))[0, card] for found in features.values()]
            self.turns.append((np.outer(values, outlook.stage()[0]).ravel(), sides(view, view.played)))
            action = discard(card)
        return Decision(action)

    def learn(self, view: RummyView) -> None:
        assert view.payoffs is not None
        self.leads.append(lead(view.payoffs, view.seat))
        if self.turns:
            features, played = zip(*self.turns, strict=True)
            gains = np.diff([*played, sides(view, view.payoffs)], axis=0)
            self.hands.append((np.array(features, dtype=np.float32), gains))
        self.turns = []


def sides(view: RummyView, points: tuple[int, ...]) -> Array:
    return np.array([points[view.seat], fmean(points[seat] for seat in opponents(view))])


def fit_weights(hands: list[tuple[Array, Array]]) -> Array:
    """Least-squares temporal-difference learning, with eligibility traces."""
    size = hands[0][0].shape[1]
    left, right = RIDGE * np.eye(size), np.zeros((size, 2))
    for features, gains in hands:
        ago = np.subtract.outer(range(len(gains)), range(len(gains)))
        traces = np.tril(TRACE ** np.abs(ago)) @ features
        left += traces.T @ (features - np.r_[features[1:], np.zeros((1, size))])
        right += traces.T @ gains
    return np.linalg.solve(left, right)


def train(model: Model, tables: list[int], rounds: list[int]) -> None:
    """Improve the weights for these numbers of seats. The pupil meets `steady` and itself."""
    rng, weights, hands = Random(SEED), model.weights(tables[0]), []
    for number, length in enumerate(rounds):
        pupils = [Pupil(model) for _ in range(max(tables))]
        for hand in range(length):
            seats = rng.choice(tables)
            others = [pupil if rng.random() < 0.4 else pupil.steady for pupil in pupils[1:seats]]
            play_hand([pupils[0], *others], some_rules(rng), SEED + number, hand, first=rng.randrange(seats))
        hands = hands[len(hands) // 2 :] + [hand for pupil in pupils for hand in pupil.hands]
        names = pupils[0].names
        solved = fit_weights(hands).reshape(len(names), -1, 2).transpose(0, 2, 1)
        weights.update(zip(names, solved.round(2), strict=True))
        print(f"{tables[0]}+ seats, round {number + 1}: lead {fmean(pupils[0].leads):+.1f}", flush=True)
        save(model)


def save(model: Model) -> None:
    def block(rows: dict[str, object]) -> str:
        lines = [
            f"    {json.dumps(name)}: {json.dumps(np.asarray(row).tolist())}" for name, row in rows.items()
        ]
        return "{\n" + ",\n".join(lines) + "\n  }"

    parts = [f'  "{key}": {block(rows)}' for key, rows in model._asdict().items()]
    FILE.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000, help="the length of the shortest round")
    hands = parser.parse_args().hands
    model = Model(fit_ratios(hands // 2), {}, {})
    train(model, [2], [hands, hands, hands, 2 * hands])
    train(model, [3, 3, 4, 4, 5, 6, 8], [hands // 2] * 3)


if __name__ == "__main__":
    main()
