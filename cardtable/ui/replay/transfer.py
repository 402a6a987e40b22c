"""Importing and exporting hands without blocking the window."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from cardtable.errors import CardtableError
from cardtable.records.files import export_hands
from cardtable.records.importing import Batch, batches
from cardtable.records.library import Library
from cardtable.records.shelf import Shelf
from cardtable.textfiles import counted
from cardtable.ui.background import Lane
from cardtable.ui.dialogs import Sheet
from cardtable.ui.replay.shown import Item
from cardtable.ui.widgets import button, column, frame, label, named, row, set_role, tip

_MOST_PROBLEMS, _STEPS, _LINGER_MS = 1000, 1000, 5000


class Transfer(QWidget):
    """A strip that shows the progress of one job at a time, and then its result."""

    _advanced = Signal(float)

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self._shelf, self._lane, self._stop = shelf, Lane(), Event()
        self.busy = False
        self.problems: list[str] = []
        self.text, self.bar = (
            label(wrap=True),
            named(QProgressBar(maximum=_STEPS, value=0, textVisible=False), "Progress"),
        )
        self.text.setMinimumWidth(1)
        self._details, self._end = (
            button("Details…", self._show_problems, "small"),
            button("", self._close, "small"),
        )
        line = row(self.text, self.bar, self._details, self._end, gap=10)
        line.setContentsMargins(14, 5, 14, 5)
        line.setStretch(0, 2)
        line.setStretch(1, 1)
        self.setLayout(column(frame(line, "strip")))
        self._advanced.connect(lambda done: self.bar.setValue(round(done * _STEPS)))
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self.hide)
        self.hide()

    def _begin(self, text: str) -> None:
        if self.busy:
            raise CardtableError("wait until the last file is done, or cancel it")
        self.problems, self._stop = [], Event()
        self.bar.setValue(0)
        self.say(text, busy=True)

    def say(self, text: str, busy: bool = False) -> None:
        self.busy = busy
        if self.problems and not busy:
            text += f" {counted(len(self.problems), 'problem')}: {self.problems[0][:300]}"
        self.text.setText(text.strip())
        self.text.setToolTip(tip(text))
        set_role(self.text, "error" if self.problems and not busy else "")
        self.bar.setVisible(busy)
        self._details.setVisible(bool(self.problems))
        self._end.setText("Cancel" if busy else "Dismiss")
        self._linger.stop() if busy or self.problems else self._linger.start()
        self.show()

    def _close(self) -> None:
        self._stop.set()
        self.setVisible(self.busy)

    def _show_problems(self) -> None:
        more = f"\n…and {len(self.problems) - _MOST_PROBLEMS:,} more" * (len(self.problems) > _MOST_PROBLEMS)
        text = QPlainTextEdit("\n".join(self.problems[:_MOST_PROBLEMS]) + more, readOnly=True)
        Sheet(self, "Problems", named(text, "Problems"), (64, 30)).open()

    def take_in(self, paths: Sequence[Path], then: Callable[[list[Item]], object]) -> None:
        """Add the files' hands to the library. Those read before a cancel stay."""
        self._begin("Reading…")
        source, new, unsaved = batches(paths), 0, False
        items: list[Item] = []

        def file(batch: Batch | None) -> None:
            nonlocal new, unsaved
            if batch is None or self._stop.is_set():
                had = f"; {len(items) - new:,} already in the library" * (len(items) > new)
                done = (
                    "The hands open, but are not kept." if unsaved else f"Added {counted(new, 'hand')}{had}."
                )
                self.say(f"Cancelled. {done}" if batch else done)
                then(items)
                return
            self._lane.run(lambda: next(source, None), file)
            self.problems += batch.problems
            try:
                numbers, added = ([], 0) if unsaved else self._shelf.take_in(batch.hands)
            except CardtableError as error:
                numbers, added, unsaved = [], 0, True
                self.problems.insert(0, str(error))
            items.extend(numbers or [json.loads(text) for _, text in batch.hands])
            new += added
            self._advanced.emit(batch.done)
            self.say(f"Reading… {counted(len(items), 'hand')}", busy=True)

        self._lane.run(lambda: next(source, None), file)

    def send_out(self, path: Path, items: Sequence[Item]) -> None:
        """Write hands to a file. A cancel leaves the file as it was."""
        self._begin(f"Writing {counted(len(items), 'hand')}…")
        self._lane.run(lambda: self._write(path, items), self.say)

    def _write(self, path: Path, items: Sequence[Item]) -> str:
        def records(shelf: Shelf) -> Iterator[tuple[str, dict[str, Any]]]:
            for count, item in enumerate(items, 1):
                if self._stop.is_set():
                    raise InterruptedError
                if count % 100 == 0:
                    self._advanced.emit(count / len(items))
                yield f"hand {count}", shelf.record(item) if isinstance(item, int) else item

        # A connection belongs to the thread that opened it.
        with closing(Library(self.problems.append)) as library:
            try:
                return (
                    export_hands(path, records(Shelf(library)), self.problems.append)[0]
                    or "Nothing was written."
                )
            except InterruptedError:
                return "Cancelled. Nothing was written."
            except CardtableError as error:
                self.problems.insert(0, str(error))
                return "Nothing was written."

    def shut_down(self) -> None:
        self._stop.set()
        self._lane.close()
