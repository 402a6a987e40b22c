"""Each game's own knowledge, found by the game's name and imported only when it is used."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Knowledge:
    """What `bots/GAME/__init__.py` declares, as `KNOWLEDGE`. It names things as `module:attribute`."""

    package: str
    players: Mapping[str, str]
    """The game's built-in players, by name."""
    vocabulary: str = "vocabulary:VOCABULARY"
    search: str = ""
    """Its subclass of `mcts.Hints`, such as `search:StudHints`; `mcts` plays without one too."""
    stakes: tuple[str, ...] = ()
    """Where the safe move is of one of these kinds, a match makes it for shipped players."""
    stakers: tuple[str, ...] = ()
    """The shipped players that choose their stakes all the same."""

    def find(self, name: str) -> Any:
        return resolve_name(f"{self.package}.{name}")


def knowledge(game: str) -> Knowledge:
    found: Knowledge = import_module(f"cardtable.bots.{game}").KNOWLEDGE
    return found
