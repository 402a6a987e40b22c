"""The dialogs that add a player: from a template, or at a URL."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from cardtable.bots import new_player
from cardtable.ui.dialogs import Sheet
from cardtable.ui.play.seats import game_box
from cardtable.ui.widgets import column, label, named


def form(**fields: QWidget) -> QFormLayout:
    form = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
    for title, widget in fields.items():
        form.addRow(label(title), named(widget, title))
    return form


class NewPlayer(Sheet):
    def __init__(self, parent: QWidget, game: str, made: Callable[[Path], object]) -> None:
        self.name, self.game, self.language = QLineEdit(placeholderText="my-bot"), game_box(game), QComboBox()
        self.language.addItems(["Scheme", "Python"])
        note = label(
            "A Scheme rule file can do nothing but play. A Python player runs with your rights.", "note", True
        )
        body = column(form(Name=self.name, Game=self.game, Language=self.language), note, None)
        super().__init__(parent, "New player", body, (34, 19), "Cancel")
        self.confirm("Create", lambda: made(self._create()))
        self.name.setFocus()

    def _create(self) -> Path:
        python = self.language.currentText() == "Python"
        return new_player(
            self.name.text() or self.name.placeholderText(),
            "python" if python else "scheme",
            self.game.currentData(),
        )
