"""What players have learned, kept between runs: a JSON file for each player and game."""

import json
import logging
import re
import secrets
import threading
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cardtable.bots.hosting.finding import resolve
from cardtable.bots.hosting.protocol import MOST_MEMORY, memory_text
from cardtable.bots.hosting.source import Source
from cardtable.bots.hosting.watching import Watch
from cardtable.errors import CardtableError, os_cause
from cardtable.games import find_game
from cardtable.paths import data_folder, players_folder, set_aside, shipped
from cardtable.textfiles import as_name, read_text, write_text

_log = logging.getLogger(__name__)
FORMAT = 1
Memory = dict[str, Any]


class Stored(BaseModel):
    format: int = FORMAT
    epoch: str = ""
    """Changed by a reset, which is how seats in play come to hear of one."""
    memory: Memory = {}


class MemoryStore:
    """Trouble with a file goes to `warn`, from whichever thread meets it, and never stops play."""

    def __init__(self, warn: Callable[[str], object] = _log.warning) -> None:
        self.folder = data_folder() / "memory"
        self._warn = warn
        self._lock = threading.RLock()
        self._unsaved: dict[Path, Stored] = {}
        """Stands in for each file that may not or cannot be written."""
        self._warned_of_disk = False

    def read(self, spec: str, game: str) -> Memory:
        return self.fetch(self.file(resolve(spec, find_game(game).name))).memory

    def reset(self, spec: str, game: str) -> None:
        """Forget it all. A seat in play, in any window, starts afresh at its next decision."""
        file = self.file(resolve(spec, find_game(game).name))
        self._change(file, lambda _: Stored(epoch=secrets.token_hex(8)))

    def file(self, source: Source) -> Path:
        """Options do not count. Files of one name in different folders are different players."""
        name = as_name(source.name)
        stem = re.sub(r"[^\w-]", "_", name)[:60]
        path = source.files[0].resolve() if source.files else None
        if path and not path.is_relative_to(shipped("players")):
            home = players_folder().resolve()
            where = path.relative_to(home).as_posix() if path.is_relative_to(home) else str(path)
            stem += f"-{sha256(where.encode(errors='replace')).hexdigest()[:8]}"
        return self.folder / source.games[0] / f"{stem}.json"

    def fetch(self, file: Path) -> Stored:
        with self._lock:
            return self._unsaved[file].model_copy(deep=True) if file in self._unsaved else self._load(file)

    def is_unsaved(self, file: Path) -> bool:
        return file in self._unsaved

    def save(self, file: Path, epoch: str, before: Memory, after: Memory) -> None:
        """Store one seat's changes on top of any other's, unless there has been a reset meanwhile."""

        def merged(stored: Stored) -> Stored:
            if stored.epoch != epoch:
                return stored
            memory = _merge(stored.memory, before, after)
            return Stored(epoch=epoch, memory=memory if len(json.dumps(memory)) <= MOST_MEMORY else after)

        self._change(file, merged)

    def _change(self, file: Path, change: Callable[[Stored], Stored]) -> None:
        from filelock import FileLock, Timeout

        with self._lock:
            try:
                if file not in self._unsaved:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    with FileLock(file.with_suffix(".lock"), timeout=2):
                        changed = change(self._load(file))
                        if file not in self._unsaved:
                            write_text(file, json.dumps(dict(changed)))
            except Timeout:
                self._cannot_write(file, f"{file}: another program keeps it locked")
            except OSError as error:
                self._cannot_write(file, f"{file}: cannot write: {os_cause(error)}")
            except CardtableError as error:
                self._cannot_write(file, str(error))
            if file in self._unsaved:
                self._unsaved[file] = change(self._unsaved[file])

    def _cannot_write(self, file: Path, cause: str) -> None:
        self._unsaved[file] = self.fetch(file)
        if not self._warned_of_disk:
            self._warned_of_disk = True
            self._warn(f"{cause}, so what players learn will not be kept.")

    def _load(self, file: Path) -> Stored:
        try:
            data = json.loads(read_text(file, 8 * MOST_MEMORY))
            if not isinstance(data, dict) or not isinstance(data.get("format"), int):
                raise ValueError("it has no format")
            if data["format"] > FORMAT:
                return self._leave(file, f"{file} is from a newer Cardtable (format {data['format']})")
            stored = Stored.model_validate(data)
            memory_text(stored.memory)
        except (CardtableError, ValueError, RecursionError) as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return Stored()
            return (
                self._leave(file, str(error)) if isinstance(error.__cause__, OSError) else self._broken(file)
            )
        return stored

    def _broken(self, file: Path) -> Stored:
        try:
            self._warn(
                f"{file} is damaged. It is kept as {set_aside(file).name}, and the player starts afresh."
            )
        except FileNotFoundError:
            pass  # Another window was quicker.
        except OSError as error:
            return self._leave(file, f"{file} is damaged and cannot be set aside ({os_cause(error)})")
        return Stored()

    def _leave(self, file: Path, cause: str) -> Stored:
        self._unsaved[file] = Stored()
        self._warn(f"{cause}; it is left untouched, and what this player learns will not be kept.")
        return Stored()


class Keeper:
    """One seat's link to the store. Seats do not see each other's changes, which could show their cards."""

    def __init__(self, store: MemoryStore, source: Source) -> None:
        self._store, self._file = store, store.file(source)
        self._epoch: str | None = None
        self._saved, self._watch = "{}", Watch()

    def recall(self) -> Memory | None:
        """The memory to start from: at first, and again after a reset."""
        if not (self._watch.stirred([self._file]) or self._store.is_unsaved(self._file)):
            return None
        stored = self._store.fetch(self._file)
        if stored.epoch == self._epoch:
            return None
        self._epoch, self._saved = stored.epoch, json.dumps(stored.memory)
        return stored.memory

    def save(self, memory: Memory) -> str:
        """The result is why it could not be saved."""
        try:
            text = memory_text(memory)
        except CardtableError as error:
            return f"{error}, so it is not kept"
        if text != self._saved:
            self._store.save(self._file, self._epoch or "", json.loads(self._saved), json.loads(text))
            self._saved = text
        return ""


def _merge(theirs: Memory, before: Memory, after: Memory) -> Memory:
    """`theirs`, with each entry that changed between `before` and `after`."""
    merged = {key: value for key, value in theirs.items() if key in after or key not in before}
    for key, value in after.items():
        old = before.get(key, {})
        if all(isinstance(one, dict) for one in (value, old, theirs.get(key))):
            merged[key] = _merge(theirs[key], old, value)
        elif key not in before or key not in theirs or old != value:
            merged[key] = value
    return merged
