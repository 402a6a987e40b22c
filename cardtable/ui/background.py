"""Slow calls made away from the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")


class Lane(QObject):
    """Runs calls one after another on a thread of its own, and hands back each result on the window's."""

    _finished = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1)
        self._open = True
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(self, work: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        def announce(future: Future[T]) -> None:
            # The window may be gone by now.
            with suppress(RuntimeError):
                self._finished.emit(future, then)

        future = self._thread.submit(work)
        future.add_done_callback(announce)
        return future

    def _deliver(self, future: Future[Any], then: Callable[[Any], object]) -> None:
        if self._open and not future.cancelled():
            then(future.result())

    def close(self) -> None:
        """Drop what has not started, and deliver nothing more."""
        self._open = False
        self._thread.shutdown(wait=False, cancel_futures=True)
