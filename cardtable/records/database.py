"""Opening an SQLite file of the user's without ever harming it."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from cardtable.errors import CardtableError, os_cause
from cardtable.paths import set_aside

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_WAIT_SECONDS = 3


class DamagedError(CardtableError):
    """A file that is not the database that it should be."""


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, DamagedError) or code in _DAMAGED or str(error).startswith("no such ")


def cause_of(error: Exception) -> str:
    return os_cause(error) if isinstance(error, OSError) else str(error)


def file_id(path: Path) -> int | None:
    """A number that changes when the file is replaced."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _version(connection: sqlite3.Connection, newest: int) -> int:
    version, tables = connection.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > newest:
        raise CardtableError(f"it is from a newer Cardtable (format {version}), and is left untouched")
    if tables and version < 1:
        raise DamagedError("it is some other database")
    return int(version)


def connect(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    """Open the file, made or brought up to date. Its format version is its number of migrations."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=_WAIT_SECONDS)
    try:
        if _version(connection, len(migrations)) < len(migrations):
            with connection:
                # Another process may be doing the same, so the version is read again under the lock.
                connection.execute("BEGIN IMMEDIATE")
                for script in migrations[_version(connection, len(migrations)) :]:
                    for statement in script.split(";"):
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {len(migrations)}")
        # With a write-ahead log, a commit survives a kill without waiting for the disk.
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
    except BaseException:
        connection.close()
        raise
    return connection


def open_database(path: Path, migrations: Sequence[str], warn: Callable[[str], object]) -> sqlite3.Connection:
    """Like `connect`, but a damaged file is reported, kept aside, and replaced with a new one."""
    try:
        try:
            return connect(path, migrations)
        except (sqlite3.Error, DamagedError) as error:
            if not is_damage(error):
                raise
            keep_aside(path, error, warn)
            return connect(path, migrations)
    except (sqlite3.Error, OSError, CardtableError) as error:
        raise CardtableError(f"{path}: {cause_of(error)}") from error


def keep_aside(path: Path, error: Exception, warn: Callable[[str], object]) -> None:
    kept = set_aside(path, ("-wal", "-shm", "-journal"))
    warn(f"{path} is damaged ({error}). It is kept as {kept.name}, and a new one is started.")
