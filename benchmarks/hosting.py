"""What hosting costs: a Bot beside the bare player, and a worker's start beside Python's."""

import subprocess
import sys
from collections.abc import Callable
from random import Random
from statistics import median
from time import perf_counter

from cardtable import Bot, new_table
from cardtable.bots.chance import RandomPlayer

ROUNDS = 7


def seconds(work: Callable[[int], object], times: int) -> float:
    start = perf_counter()
    for seed in range(times):
        work(seed)
    return (perf_counter() - start) / times


def start_worker(_: int) -> None:
    with Bot("random", "holdem") as bot:
        bot.load()


def main() -> None:
    hand = new_table("holdem", ["random", "random"], seed=1).deal()
    view, player = hand.state.view(hand.state.to_act or 0), RandomPlayer()
    with Bot("random", "holdem", isolated=False) as inline, Bot("random", "holdem") as isolated:
        isolated.load()
        jobs: dict[str, tuple[Callable[[int], object], int]] = {
            "bare decision": (lambda seed: player.decide(view, Random(seed)), 2000),
            "inline decision": (lambda seed: inline.decide(view, seed), 2000),
            "decision in a worker": (lambda seed: isolated.decide(view, seed), 200),
            "Python's start": (lambda _: subprocess.run([sys.executable, "-c", ""], check=True), 1),
            "worker's start": (start_worker, 1),
        }
        rounds = [{name: seconds(*job) for name, job in jobs.items()} for _ in range(ROUNDS)]
    for name in jobs:
        peer = "Python's start" if "start" in name else "bare decision"
        ratios = [times[name] / times[peer] for times in rounds]
        typical = median(times[name] for times in rounds) * 1000
        print(f"{name:22}{typical:9.3f} ms  {median(ratios):5.1f}× ({min(ratios):.1f} to {max(ratios):.1f})")


if __name__ == "__main__":
    main()
