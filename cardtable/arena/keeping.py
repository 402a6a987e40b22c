"""Keeping a match's hands, without holding them all in memory."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self, TextIO

from cardtable.engine import Game, Rules, Table
from cardtable.errors import CardtableError, located, os_cause
from cardtable.records.files import format_of, write_hands
from cardtable.records.library import Library
from cardtable.records.record import record_of


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CardtableError(f"{path}: cannot write: {os_cause(error)}") from None


def check_writable(path: Path) -> None:
    """Refuse before play what could not be saved after it."""
    with _writing(path):
        new = not path.exists()
        path.open("a").close()
        if new:
            path.unlink()


def library_keeper(warn: Callable[[str], object]) -> Callable[[Sequence[str]], None]:
    """A `keep` that adds hands to the library, from whichever thread the run is in."""

    def keep(records: Sequence[str]) -> None:
        with closing(Library(warn)) as library:
            library.add(map(json.loads, records))

    return keep


class HandFile:
    """A `keep` for a run. The file is replaced when this is closed, and only if a hand was played."""

    def __init__(self, path: Path) -> None:
        format_of(path)
        check_writable(path)
        self._path, self._ending = path, path.suffix.lower()
        self._draft = path.resolve().with_name(f"{path.name}.{os.getpid()}.part")
        self._file: TextIO | None = None

    def check(self, game: Game, rules: Rules, seats: int, hands: int) -> None:
        """Refuse before play a format that cannot hold so many such hands."""
        hand = Table.seat(game, rules, [(f"Seat-{seat}", "") for seat in range(seats)], 0).deal()
        while (turn := hand.state.to_act) is not None:
            hand.play(hand.state.view(turn).safe_action)
        form = format_of(self._path)
        with located(self._path):
            text = form.write(record_of(hand))
        try:
            form.join([text] * min(hands, 2))
        except CardtableError:
            raise CardtableError(f"{self._path}: a {self._ending} file holds only one hand") from None

    def __call__(self, records: Sequence[str]) -> None:
        opening, between = ("[\n", ",\n") if self._ending == ".json" else ("", "\n")
        with _writing(self._path):
            text = (between if self._file else opening) + between.join(records)
            self._file = self._file or self._draft.open("w", encoding="utf-8", newline="\n")
            self._file.write(text)
            self._file.flush()

    def close(self) -> None:
        file, self._file = self._file, None
        if file is None:
            return
        with _writing(self._path):
            with file:
                file.write("\n]\n" if self._ending == ".json" else "\n")
            if self._ending in (".json", ".jsonl"):
                self._draft.replace(self._path.resolve())
                return
            with self._draft.open(encoding="utf-8") as lines:
                write_hands(self._path, map(json.loads, lines))
            self._draft.unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
