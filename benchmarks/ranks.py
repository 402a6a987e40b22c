"""Seven-card hands ranked per second of processor time: our batches beside phevaluator called from Python.

Run `python benchmarks/ranks.py`, with the `bench` extra installed. It fails below the target.
"""

import sys
from collections.abc import Callable
from time import process_time

import numpy as np
from phevaluator import _pheval, evaluate_cards

from cardtable.cards.batch import hand_values
from cardtable.cards.poker import hand_value

HANDS, REPEATS, TARGET = 200_000, 5, 10


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def main() -> int:
    hands = np.random.default_rng(0).random((HANDS, 52)).argsort(axis=1)[:, :7].copy()
    rows = hands.tolist()  # Both libraries number the cards alike.
    print(f"Building the tables: {seconds(lambda: hand_values(hands[:1])) * 1000:.0f} ms")
    # A batch is repeated, so that it outlasts the clock's tick.
    contenders: dict[str, tuple[Callable[[], object], int]] = {
        "phevaluator": (lambda: [evaluate_cards(*row) for row in rows], 1),
        "its C function": (lambda: [_pheval.evaluate_7cards(*row) for row in rows], 1),
        "hand_value": (lambda: [hand_value(row) for row in rows], 1),
        "hand_values": (lambda: [hand_values(hands) for _ in range(20)], 20),
    }
    rates = dict.fromkeys(contenders, 0.0)
    for _ in range(REPEATS):
        for name, (work, times) in contenders.items():
            rates[name] = max(rates[name], HANDS * times / seconds(work))
    for name, rate in rates.items():
        print(f"{name:14} {rate:12,.0f} hands/s {rate / rates['phevaluator']:6.1f}× phevaluator")
    met = rates["hand_values"] >= TARGET * rates["phevaluator"]
    print(f"Target of {TARGET}× for batches: {'met' if met else 'missed'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
