"""The window's start-up time, memory, idle CPU, and its longest stall while a bot spins.

Run it on a real or virtual screen:  xvfb-run -s "-screen 0 1920x1080x24" python benchmarks/window.py
An empty Qt window is measured in the same run, as the floor that any PySide program has.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

LAUNCHES, SETTLE_SECONDS, IDLE_SECONDS, MIB = 7, 8, 10, 2**20

# Prints a line once the first paint is on the screen; then, if asked, the longest gap between 2 ms ticks.
PROBE = """
import os, sys, time
from PySide6.QtCore import QTimer, Qt

def painted(window, event, seen=[]):
    if not seen:
        seen.append(True)
        QTimer.singleShot(0, lambda: print("painted", flush=True))
        if os.environ.get("STALLS"):
            QTimer.singleShot(1500, lambda: watch(window))

def watch(window):
    ticks = []
    timer = QTimer(window, interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    QTimer.singleShot(12_000, lambda: print(max(b - a for a, b in zip(ticks, ticks[1:])), flush=True))
"""
OURS = """
from cardtable.cli import main
from cardtable.ui.window import Window
Window.paintEvent = painted
main(sys.argv[1:])
"""
EMPTY = """
from PySide6.QtWidgets import QApplication, QWidget
app = QApplication([])
window = type("Empty", (QWidget,), {"paintEvent": painted})()
window.resize(1440, 900)
window.show()
app.exec()
"""
SPINNER = """
from cardtable import Player

class Spinner(Player):
    def decide(self, view, rng):
        while True:
            pass
"""


@contextmanager
def launched(program: str, *arguments: str, **variables: str) -> Iterator[tuple[psutil.Popen, float]]:
    """The running program, and the seconds from its launch to its first paint."""
    with tempfile.TemporaryDirectory() as home:
        command, started = [sys.executable, "-c", PROBE + program, *arguments], time.perf_counter()
        environment = {**os.environ, "CARDTABLE_HOME": home, **variables}
        with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                if process.stdout.readline() != "painted\n":
                    raise SystemExit("the window did not open")
                yield process, time.perf_counter() - started
            finally:
                workers = process.children(recursive=True)
                process.kill()
                psutil.wait_procs(workers, timeout=5)


def first_paint(name: str, program: str, *arguments: str) -> None:
    times = []
    for _ in range(LAUNCHES):
        with launched(program, *arguments) as (_, seconds):
            times.append(seconds)
    print(
        f"first paint, {name}: median {statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f})"
    )


def at_rest(name: str, program: str, *arguments: str) -> None:
    with launched(program, *arguments) as (process, _):
        time.sleep(SETTLE_SECONDS)
        family = [process, *process.children(recursive=True)]
        before = sum(sum(one.cpu_times()[:2]) for one in family)
        time.sleep(IDLE_SECONDS)
        busy = (sum(sum(one.cpu_times()[:2]) for one in family) - before) / IDLE_SECONDS
        # Pages that processes share are counted once where the system can tell.
        memories = [one.memory_full_info() for one in family]
        total = sum(getattr(memory, "pss", memory.rss) for memory in memories)
        print(
            f"at rest, {name}: window {memories[0].rss / MIB:.0f} MiB resident, "
            f"{total / MIB:.0f} MiB with {len(family) - 1} workers, {busy:.2%} of a core"
        )


def longest_stall() -> None:
    with tempfile.TemporaryDirectory() as folder:
        spinner = Path(folder) / "spinner.py"
        spinner.write_text(SPINNER)
        with launched(OURS, "play", "stud", str(spinner), "steady", STALLS="1") as (process, _):
            print(
                f"longest stall in 12 s while a bot spins: {float(process.stdout.readline()) * 1000:.0f} ms"
            )


if __name__ == "__main__":
    first_paint("an empty Qt window", EMPTY)
    first_paint("the lobby", OURS)
    first_paint("a dealt hand of stud", OURS, "play", "stud")
    at_rest("an empty Qt window", EMPTY)
    for game in ("stud", "holdem", "draw", "blackjack", "rummy"):
        at_rest(game, OURS, "play", game)
    longest_stall()
