"""What is known of a player before any of its code runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import Parameter
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.textfiles import one_line


class Option(NamedTuple):
    name: str
    default: Any
    """None if it has none, or if only running the player would tell."""


@dataclass(frozen=True)
class Source:
    """One version of a player. It holds the file's text, so it can be run after the file has changed."""

    kind: str
    """Its key in the table of kinds."""
    name: str
    text: str
    """The file's text, or a built-in's `module:class`."""
    path: Path | None = None
    games: tuple[str, ...] = ()
    """None named means all."""
    title: str = ""
    """What it calls itself at a table."""
    description: str = ""
    parameters: tuple[Parameter, ...] | None = ()
    """Its options; None if only running it would tell."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options that it was given, as they were written."""
    via: tuple[Path, ...] = ()
    """The `.toml` files that led to it, outermost first."""
    error: str = ""
    """Why it cannot load."""

    @property
    def files(self) -> tuple[Path, ...]:
        return (*self.via, self.path) if self.path else self.via

    def plays(self, game: str) -> bool:
        return not self.games or game in self.games


def first_paragraph(docstring: str | None) -> str:
    return one_line(" ".join((docstring or "").strip().split("\n\n")[0].split()))[:500]
