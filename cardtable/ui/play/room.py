"""The Play page: the lobby, or the table that was chosen there."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from cardtable.engine import Table
from cardtable.errors import CardtableError
from cardtable.games import GAMES
from cardtable.settings import Preset, presets
from cardtable.ui.play.lobby import Lobby
from cardtable.ui.play.page import TablePage
from cardtable.ui.play.session import House, Session
from cardtable.ui.play.setup import SetUp, lay_table
from cardtable.ui.widgets import message, sentence


class Room(QStackedWidget):
    changed = Signal()
    edit_player = Signal(Path)
    replay = Signal()

    def __init__(self, house: House) -> None:
        super().__init__()
        self._house = house
        self.page: TablePage | None = None
        self._resting: Table | None = None
        self.lobby = Lobby([one for one in presets(house.warn) if one.name in GAMES], house.prefs)
        self.addWidget(self.lobby)
        self.lobby.chosen.connect(self._choose)
        self.lobby.set_up.connect(self._set_up)
        self.lobby.resumed.connect(self.show_table)

    @property
    def at_table(self) -> TablePage | None:
        return self.page if self.currentWidget() is self.page else None

    def _table(self) -> Table | None:
        return self.page.session.table if self.page else self._resting

    def resume(self, show: bool = True) -> None:
        """Open the interrupted hand if there is one and it is to be shown, else the lobby."""
        self._resting = self._house.library.resume()
        if show and self._resting and self._resting.in_play:
            self.show_table()
        else:
            self.show_lobby()

    def show_lobby(self) -> None:
        table = self._table()
        if self.page:
            self.page.session.set_away(True)
        self.lobby.offer_resume(f"{table.game.title}, hand {table.played + 1:,}" if table else "")
        self.setCurrentWidget(self.lobby)
        self.lobby.setFocus()
        self.changed.emit()

    def show_table(self) -> None:
        if self._resting:
            self._open(self._resting)
        elif self.page:
            self.page.session.set_away(False)
            self.setCurrentWidget(self.page)
            self.page.setFocus()
            self.changed.emit()

    def sit_down(self, table: Table) -> None:
        """Leave any table, and deal at this one."""
        self.close_table()
        self._house.library.leave()
        self._open(table)

    def _open(self, table: Table) -> None:
        self._resting = None
        page = self.page = TablePage(Session(table, self._house))
        page.changed.connect(self.changed)
        page.edit_player.connect(self.edit_player)
        page.replay.connect(self.replay)
        page.leave.connect(self.show_lobby)
        self.addWidget(page)
        page.session.start()
        self.show_table()
        page.refresh()

    def close_table(self) -> None:
        page, self.page = self.page, None
        if page:
            page.shut_down()
            self.removeWidget(page)
            page.deleteLater()

    def _offer(self, table: Table) -> None:
        """Sit down, but not at the price of a score without asking."""
        old = self._table()
        if old and old.played and not old.round_over:
            text = f"The {old.game.title} table will close, with its scores. Its hands stay in the library."
            message(self, "Start a new table?", text, "Start anew", lambda: self.sit_down(table))
        else:
            self.sit_down(table)

    def _choose(self, preset: Preset) -> None:
        try:
            self._offer(lay_table(preset.game, preset.rules(), (), None, self._house.prefs.now))
        except CardtableError as error:
            self._house.warn(sentence(error))

    def _set_up(self, preset: Preset) -> None:
        own = [one for one in presets(self._house.warn) if one.game is preset.game]
        SetUp(self, own, self._house.prefs.now, self._offer).open()
