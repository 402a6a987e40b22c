"""The numbers that `bayes` plays by. `benchmarks/rummy_fit.py` fits them."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.bots.rummy.grid import Array

FILE = Path(__file__).with_name("model.json")


class Model(NamedTuple):
    log_ratios: dict[str, float]
    """For each kind of evidence, the logarithm of its likelihood ratio."""
    duel: dict[str, Array]
    """With two seats, each feature's weights: a row for each side's payoff, and a column for each stage."""
    crowd: dict[str, Array]
    """The same with more seats."""

    def weights(self, seats: int) -> dict[str, Array]:
        return self.duel if seats == 2 else self.crowd


@cache
def shipped_model() -> Model:
    data = json.loads(FILE.read_text(encoding="utf-8"))
    duel, crowd = ({name: np.array(rows) for name, rows in data[key].items()} for key in ("duel", "crowd"))
    return Model(data["log_ratios"], duel, crowd)
