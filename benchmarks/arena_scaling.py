"""How `cardtable match holdem random random` scales: with two jobs against one, and with ten times the hands.

Run as `python -m benchmarks.arena_scaling jobs`, on an idle machine, or with `memory` for `jobs`.
Each figure is for the whole command, with its start and its workers.
"""

import argparse
import json
import subprocess
import sys
from contextlib import suppress
from time import perf_counter, sleep
from typing import Any, NamedTuple

import psutil

from cardtable.textfiles import MIB

CARDTABLE = [sys.executable, "-c", "import sys; from cardtable.cli import main; sys.exit(main())"]
ONE_JOB_SECONDS = 20


class Measure(NamedTuple):
    result: dict[str, Any]
    seconds: float
    peak: int
    """The most resident memory that its processes had together, in bytes."""


def resident(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return sum(one.memory_info().rss for one in (process, *process.children(recursive=True)))
    return 0


def measure(hands: int, jobs: int, watch: bool = False) -> Measure:
    terms = f"match holdem random random -n {hands} --jobs {jobs} --seed 1 --json"
    started, peak = perf_counter(), 0
    with psutil.Popen([*CARDTABLE, *terms.split()], stdout=subprocess.PIPE) as process:
        while watch and process.poll() is None:
            peak = max(peak, resident(process))
            sleep(0.2)
        out = process.stdout.read()
    return Measure(json.loads(out), perf_counter() - started, peak)


def compare_jobs() -> None:
    hands = round(ONE_JOB_SECONDS * 10_000 / measure(10_000, 1).result["seconds"] / 2000) * 2000
    one, two = measure(hands, 1), measure(hands, 2)
    if one.result["differences"] != two.result["differences"]:
        sys.exit("the two results differ")
    times = f"one job {one.seconds:.1f} s, two jobs {two.seconds:.1f} s"
    print(f"{hands:,} hands: {times}, {one.seconds / two.seconds:.2f}×")


def compare_memory() -> None:
    few, many = (measure(hands, 1, watch=True).peak / MIB for hands in (100_000, 1_000_000))
    print(f"100,000 hands {few:.1f} MiB, 1,000,000 hands {many:.1f} MiB, {many / few - 1:+.1%}")


if __name__ == "__main__":
    comparisons = {"jobs": compare_jobs, "memory": compare_memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=comparisons)
    comparisons[parser.parse_args().what]()
