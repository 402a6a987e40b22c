"""A position in plain text. A game words its own in `games/GAME/text.py`, or else gets a list of stacks."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec

from cardtable.engine import View


def position_lines(view: View) -> list[str]:
    module = f"cardtable.games.{view.game}.text"
    if find_spec(module) is None:
        return seat_lines(view, [f"{stack:,}" for stack in view.stacks])
    return list(import_module(module).describe(view))


def seat_lines(view: View, *columns: Iterable[str]) -> list[str]:
    """A line for each seat: its name, then its entry in each column."""
    return aligned(list(zip(view.names, *columns, strict=True)))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
