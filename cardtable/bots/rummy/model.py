"""The numbers that `bayes` plays by. `benchmarks/rummy_fit.py` fits them."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cardtable.bots.rummy.grid import Array

FILE = Path(__file__).with_name("model.json")


class Panel(NamedTuple):
    """Small networks, each fitted to a different half of the hands, so their spread shows their error."""

    features: tuple[str, ...]
    inner: Array
    """By feature, and then for the bias: a weight for each hidden unit of each network."""
    outer: Array
    """By network and unit: its weight in this seat's points to come, and in the average opponent's."""

    def to_come(self, inputs: Array) -> Array:
        """Both sides' points still to come, by position, network and side."""
        hidden = np.maximum(inputs @ self.inner[:-1] + self.inner[-1], 0)
        by_network = hidden.reshape(len(inputs), len(self.outer), -1).transpose(1, 0, 2)
        points: Array = (by_network @ self.outer).transpose(1, 0, 2)
        return points


class Model(NamedTuple):
    log_ratios: dict[str, float]
    """For each kind of evidence, the logarithm of its likelihood ratio."""
    panel: Panel


def read_panel(data: dict[str, Any]) -> Panel:
    inner, outer = (np.array([*data[key].values()], dtype=np.float32) for key in ("inner", "outer"))
    return Panel(tuple(data["inner"])[:-1], inner, outer)


@cache
def shipped_model() -> Model:
    data = json.loads(FILE.read_text(encoding="utf-8"))
    return Model(data["log_ratios"], read_panel(data))
