"""Read-only tables of text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from cardtable.ui.widgets import tip


class TextTable(QTableWidget):
    """One column takes the spare width and reads from the left; the others fit their numbers."""

    def __init__(self, name: str, titles: Sequence[str], wide: int = 0) -> None:
        super().__init__(0, len(titles))
        self._wide = wide
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels(list(titles))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView::item { padding: 0 3px; }")
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        for place in range(len(titles)):
            if title := self.horizontalHeaderItem(place):
                title.setTextAlignment(self._alignment(place))

    def _alignment(self, place: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignLeft if place == self._wide else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter

    def fill(self, rows: Sequence[Sequence[str]]) -> None:
        self.setRowCount(len(rows))
        for line, texts in enumerate(rows):
            for place, text in enumerate(texts):
                cell = QTableWidgetItem(text)
                cell.setTextAlignment(self._alignment(place))
                cell.setToolTip(tip(text) if place == self._wide else "")
                self.setItem(line, place, cell)

    def fit_height(self, most_rows: int) -> None:
        self.resizeRowsToContents()
        rows = sum(self.rowHeight(line) for line in range(min(most_rows, self.rowCount())))
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + 4)

    def texts(self, place: int) -> list[str]:
        """A column."""
        return [cell.text() for line in range(self.rowCount()) if (cell := self.item(line, place))]
