"""The library as a reader uses it: finding hands, noting and deleting them, and their reviews."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import uuid4

from cardtable.engine.units import Units
from cardtable.errors import CardtableError
from cardtable.records.library import Library
from cardtable.records.listing import MOST_NOTES, Listing, file_hand, storable, with_notes

ORDERS = {
    "starred": "starred",
    "date": "time",
    "game": "game",
    "players": "words",
    "result": "result",
    "mistakes": "mistakes",
    "aids": "aids",
    "notes": "noted",
}
UNDO_SECONDS = 24 * 3600
_MOST_WORDS = 20
_SHOWN = "deleted IS NULL"
_OWN = f"{_SHOWN} AND finished AND seat IS NOT NULL"
_AMONG = "id IN (SELECT value FROM json_each(?))"


class Query(NamedTuple):
    words: str = ""
    """Each must be in the game, a name, a player, the date, the aids or the notes."""
    game: str = ""
    starred: bool = False
    mistakes: bool = False
    order: str = "date"
    descending: bool = True


class Summary(NamedTuple):
    time: str
    game: str
    names: list[str]
    payoffs: list[int]
    units: Units
    seat: int | None
    aids: str
    starred: bool
    notes: str
    mistakes: int | None
    """None until it has been reviewed."""


class Result(NamedTuple):
    """One of a person's hands."""

    payoff: float
    mistakes: int | None
    cost: float | None


class Shelf:
    """Hands are known by their numbers. Trouble with the file raises `CardtableError`."""

    def __init__(self, library: Library) -> None:
        self._library = library

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._library.connection() as connection:
                yield connection
        except (sqlite3.Error, ValueError, TypeError) as error:
            raise CardtableError(f"{self._library.path}: {error}") from error

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._open() as connection:
            return connection.execute(statement, values).fetchall()

    def find(self, query: Query) -> list[int]:
        tests, values = [_SHOWN], []
        for word in storable(query.words).casefold().split()[:_MOST_WORDS]:
            tests.append("(instr(words, ?) OR instr(noted, ?))")
            values += [word, word]
        if query.game:
            tests.append("game = ?")
            values.append(query.game)
        tests += ["starred"] * query.starred + ["mistakes > 0"] * query.mistakes
        way = "DESC" if query.descending else "ASC"
        order = f"{ORDERS[query.order]} {way} NULLS LAST, id {way}"
        rows = self._rows(f"SELECT id FROM hands WHERE {' AND '.join(tests)} ORDER BY {order}", *values)
        return [number for (number,) in rows]

    def summaries(self, numbers: Sequence[int]) -> dict[int, Summary]:
        statement, found = f"SELECT id, {', '.join(Summary._fields)} FROM hands WHERE {_AMONG}", {}
        with self._open() as connection:
            for number, when, game, *parts in connection.execute(statement, (json.dumps(numbers),)):
                names, payoffs, units = map(json.loads, parts[:3])
                found[number] = Summary(when, game, names, payoffs, Units(*units), *parts[3:])
        return found

    def record(self, number: int) -> dict[str, Any]:
        statement = "SELECT record, starred, notes FROM hands JOIN records USING (id) WHERE id = ?"
        with self._open() as connection:
            if found := connection.execute(statement, (number,)).fetchone():
                return with_notes(*found)
        raise CardtableError(f"hand {number} is no longer in the library")

    def take_in(self, hands: Sequence[tuple[Listing, str]]) -> tuple[list[int], int]:
        """File the hands that are not yet here. The result is every hand's number, and how many were new."""
        numbers, new = [], 0
        statement = "SELECT id, deleted FROM hands WHERE digest = ?"
        with self._open() as connection:
            for listing, text in hands:
                number, deleted = connection.execute(statement, (listing.digest,)).fetchone() or (0, None)
                if deleted:
                    connection.execute("UPDATE hands SET deleted = NULL WHERE id = ?", (number,))
                new += bool(deleted or not number)
                numbers.append(number or file_hand(connection, uuid4().hex, listing, text))
        return numbers, new

    def star(self, numbers: Sequence[int], starred: bool) -> None:
        self._rows(f"UPDATE hands SET starred = ? WHERE {_AMONG}", starred, json.dumps(numbers))

    def note(self, number: int, notes: str) -> None:
        notes = storable(notes[:MOST_NOTES])
        self._rows("UPDATE hands SET notes = ?, noted = ? WHERE id = ?", notes, notes.casefold(), number)

    def delete(self, numbers: Sequence[int]) -> None:
        """Hide hands. They can be restored until they are purged."""
        self._rows(f"UPDATE hands SET deleted = ? WHERE {_AMONG}", time.time(), json.dumps(numbers))

    def restore(self, numbers: Sequence[int]) -> None:
        self._rows(f"UPDATE hands SET deleted = NULL WHERE {_AMONG}", json.dumps(numbers))

    def purge(self, numbers: Sequence[int]) -> None:
        """Erase those of these hands that are deleted, and any that a killed window left deleted."""
        due, values = (
            f"deleted < ? OR (deleted AND {_AMONG})",
            (time.time() - UNDO_SECONDS, json.dumps(numbers)),
        )
        with self._open() as connection:
            connection.execute(f"DELETE FROM records WHERE id IN (SELECT id FROM hands WHERE {due})", values)
            connection.execute(f"DELETE FROM hands WHERE {due}", values)

    def unreviewed(self) -> list[int]:
        """A person's hands that have no review, oldest first."""
        return [row[0] for row in self._rows(f"SELECT id FROM hands WHERE {_OWN} AND mistakes IS NULL")]

    def keep_review(self, number: int, steps: Sequence[int], cost: float) -> None:
        """`steps` are those of the person's mistakes, and `cost` what they cost together."""
        statement = "UPDATE hands SET mistakes = ?, cost = ?, steps = ? WHERE id = ?"
        self._rows(statement, len(steps), cost, json.dumps(steps), number)

    def latest_game(self) -> str:
        """The game that a person played last, if any."""
        rows = self._rows(f"SELECT game FROM hands WHERE {_OWN} ORDER BY time DESC LIMIT 1")
        return str(rows[0][0]) if rows else ""

    def results(self, game: str, aided: bool) -> list[Result]:
        """A person's hands in the order played. Practice never counts, as its cards were known."""
        which = "NOT instr(aids, 'practice')" if aided else "aids = ''"
        statement = f"SELECT result, mistakes, cost FROM hands WHERE {_OWN} AND game = ? AND {which}"
        return [Result(*row) for row in self._rows(f"{statement} ORDER BY time, id", game)]

    def mistakes(self, game: str, most: int) -> list[tuple[int, int]]:
        """The hand and step of a person's latest mistakes."""
        which = f"{_OWN} AND game = ? AND mistakes > 0 AND NOT instr(aids, 'practice')"
        statement = f"SELECT hands.id, value FROM hands, json_each(steps) WHERE {which}"
        return self._rows(f"{statement} ORDER BY time DESC, hands.id DESC, value LIMIT ?", game, most)
