"""Adding a bot that lives at a URL."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from cardtable.bots import Report, add_web_player, check_player
from cardtable.errors import CardtableError
from cardtable.ui.background import Lane
from cardtable.ui.dialogs import Sheet
from cardtable.ui.play.seats import game_box
from cardtable.ui.players.adding import form
from cardtable.ui.widgets import button, column, label, sentence, set_role

_PROTOCOLS = {"The game's usual": "", "JSON": "json", "RoboPoker": "robopoker"}
_NOTE = "Fixed-limit hold'em usually speaks RoboPoker, and every other game JSON."


class AddWebBot(Sheet):
    def __init__(self, parent: QWidget, game: str, made: Callable[[Path], object]) -> None:
        self._made, self._lane = made, Lane()
        self._on_trial: Path | None = None
        self.name, self.url = QLineEdit("web-bot"), QLineEdit(placeholderText="http://127.0.0.1:8000/")
        self.game, self.protocol, self.learns = (
            game_box(game),
            QComboBox(),
            QCheckBox("Send it each finished hand"),
        )
        self.protocol.addItems(list(_PROTOCOLS))
        self.verdict = label(wrap=True)
        fields = form(URL=self.url, Name=self.name, Game=self.game, Protocol=self.protocol)
        body = column(fields, label(_NOTE, "note", True), self.learns, self.verdict, None)
        super().__init__(parent, "Add web bot", body, (42, 26), "Cancel")
        self._anyway = self.confirm("Add anyway", lambda: made(self._write()))
        self._anyway.hide()
        set_role(self._anyway, "")
        self._test = button("Test and add", self._try, "primary")
        self.buttons.addWidget(self._test)
        self._test.setDefault(True)
        self.finished.connect(self._give_up)
        self.url.setFocus()

    def _write(self) -> Path:
        protocol, game = _PROTOCOLS[self.protocol.currentText()], self.game.currentData()
        return add_web_player(
            self.name.text(), self.url.text().strip(), game, protocol, self.learns.isChecked()
        )

    def _say(self, text: str, role: str) -> None:
        self.verdict.setText(text)
        set_role(self.verdict, role)

    def _try(self) -> None:
        """The player's file is what is tested, so it is written first, and removed if the test fails."""
        self._anyway.hide()
        try:
            path = self._on_trial = self._write()
        except CardtableError as error:
            self._say(sentence(error), "error")
            return
        self._say("Playing some sample hands against it…", "muted")
        self._test.setEnabled(False)
        self._lane.run(lambda: check_player(path), self._tested)

    def _tested(self, report: Report) -> None:
        self._test.setEnabled(True)
        if report.ok and self._on_trial:
            path, self._on_trial = self._on_trial, None
            self.accept()
            self._made(path)
        else:
            self._withdraw()
            self._say(str(report.problems[0])[:400], "error")
            self._anyway.show()

    def _withdraw(self) -> None:
        path, self._on_trial = self._on_trial, None
        if path:
            with suppress(OSError):
                path.unlink()

    def _give_up(self) -> None:
        self._lane.close()
        self._withdraw()
