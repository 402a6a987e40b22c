"""The settings as the window sees them: a change is announced at once, and stored."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from cardtable.engine import Category
from cardtable.settings import Settings, SettingsStore


class Prefs(QObject):
    changed = Signal()

    def __init__(self, warn: Callable[[str], object]) -> None:
        super().__init__()
        self._store = SettingsStore(warn)

    @property
    def now(self) -> Settings:
        return self._store.settings

    def change(self, **changes: Any) -> None:
        if any(getattr(self.now, key) != value for key, value in changes.items()):
            self._store.change(**changes)
            self.changed.emit()

    def override(self, **changes: Any) -> None:
        """Change settings for this run alone."""
        self._store.settings = self.now.model_copy(update=changes)
        self.changed.emit()

    def set_reveal(self, on: bool) -> None:
        shown = self.now.print_to_screen - {Category.ALL_CARDS}
        self.change(print_to_screen=shown | {Category.ALL_CARDS} if on else shown)
