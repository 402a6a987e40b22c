"""The history pane: a hand's events under the printing categories."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from cardtable.cards import card_symbol
from cardtable.engine import THINKING, Audience, Category, Event, Hand
from cardtable.engine.printing import word
from cardtable.ui import theme
from cardtable.ui.painting import LEFT, RIGHT, box, text_width, write
from cardtable.ui.widgets import em

Index = QModelIndex | QPersistentModelIndex
_QUIET = THINKING | {Category.TABLE_INFO, Category.DEBUG_INFO, Category.LEARNING}
_CARD = re.compile(r"[0-9.AKQJ]+([♣♦♥♠])")
_RED, _TO_COME = "#ff9a85", "#808c9c"
_MOST_HEIGHTS = 5000
_INKS = {False: {"♦": _RED, "♥": _RED}, True: {"♦": "#8fb8ff", "♥": _RED, "♣": theme.MINT}}


class Row(NamedTuple):
    who: str
    what: str
    pot: str
    category: Category
    move: int
    """The move that caused it, from 0; −1 for the deal."""
    to_come: bool = False


def events_by_move(hand: Hand) -> Iterator[tuple[int, list[Event]]]:
    starts = [0, *hand.starts, len(hand.events)]
    return enumerate((hand.events[start:end] for start, end in pairwise(starts)), -1)


def row_of(hand: Hand, event: Event, move: int) -> Row:
    pot = "" if event.pot is None else hand.units.text(event.pot)
    return Row(*word(event, hand.setup.names, card_symbol, hand.units), pot, event.category, move)


def rows_of(hand: Hand, audience: Audience, unlocked: bool) -> list[Row]:
    """`unlocked` lets the players' thinking show."""
    return [
        row_of(hand, event, move)
        for move, events in events_by_move(hand)
        for event in audience.read(events, unlocked)
    ]


class _Model(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008 - Qt's own signature
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        return (
            f"{row.who} {row.what}"
            if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
            else None
        )

    def assign(self, rows: list[Row]) -> None:
        if rows[: len(self.rows)] == self.rows and len(rows) > len(self.rows):
            self.beginInsertRows(QModelIndex(), len(self.rows), len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()


class _Painter(QStyledItemDelegate):
    def __init__(self, pane: "History") -> None:
        super().__init__(pane)
        self._pane = pane
        self.width = pane.width()
        self.heights: dict[Row, QSize] = {}

    def _text(self, row: Row) -> tuple[QTextLayout, float]:
        """The row's words, wrapped, and how far in they start."""
        size, width = em(self._pane), self.width
        indent = 5.9 * size
        text = QTextLayout(row.what, theme.font(size))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        text.setTextOption(option)
        inks = _INKS[self._pane.four_colours]
        text.setFormats([_inked(card, inks.get(card[1], theme.TEXT)) for card in _CARD.finditer(row.what)])
        text.beginLayout()
        y = 0.0
        while (line := text.createLine()).isValid():
            line.setLineWidth(width - indent - text_width(row.pot, size) - 0.7 * size)
            line.setPosition(QPointF(0, y))
            y += 1.3 * size
        text.endLayout()
        return text, indent

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._pane.rows[index.row()]
        if row not in self.heights:
            lines = max(1, self._text(row)[0].lineCount())
            self.heights[row] = QSize(1, round(em(self._pane) * (1.3 * lines + 0.45)))
        return self.heights[row]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, size = self._pane.rows[index.row()], em(self._pane)
        rect, (text, indent) = QRectF(option.rect), self._text(row)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            box(painter, rect, 5, theme.RAISED)
        colour = _TO_COME if row.to_come else theme.MUTED if row.category in _QUIET else theme.TEXT
        first = QRectF(rect.left() + 0.4 * size, rect.top(), indent - 0.7 * size, 1.7 * size)
        write(painter, first, row.who, size, colour, LEFT, bold=True)
        first.setRight(rect.right() - 0.3 * size)
        write(painter, first, row.pot, size, theme.MUTED, RIGHT)
        painter.setPen(QColor(theme.GOLD if row.category is Category.SHOWDOWN else colour))
        text.draw(painter, QPointF(rect.left() + indent, rect.top() + 0.24 * size))


def _inked(found: re.Match[str], colour: str) -> QTextLayout.FormatRange:
    span, look = QTextLayout.FormatRange(), QTextCharFormat()
    look.setForeground(QColor(colour))
    span.start, span.length, span.format = found.start(), len(found[0]), look
    return span


class History(QListView):
    move_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.four_colours = False
        self._model, self._painter = _Model(), _Painter(self)
        self.setModel(self._model)
        self.setItemDelegate(self._painter)
        self.setAccessibleName("History")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(self._chose)
        self._following, self._pointing = True, False
        self.verticalScrollBar().rangeChanged.connect(self._keep_up)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Less the scroll bar even while there is none, as rows are measured before it appears.
        self._painter.width = self.width() - self.verticalScrollBar().sizeHint().width()
        self._painter.heights.clear()
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def _chose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._pointing:
            self.move_chosen.emit(self.rows[index.row()].move)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()

    def _keep_up(self) -> None:
        """Follow the newest line, unless the reader has scrolled back."""
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def assign(self, rows: list[Row]) -> None:
        if len(self._painter.heights) > max(_MOST_HEIGHTS, 3 * len(rows)):
            self._painter.heights.clear()
        if len(rows) < len(self.rows):
            self._following = True
        if rows != self.rows:
            self._model.assign(rows)
        self.viewport().update()

    def point_at(self, place: int) -> None:
        """Light a row and bring it into sight, as the reader's own choice does but with no signal."""
        self._following, self._pointing = False, True
        self.setCurrentIndex(self._model.index(place))
        self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)
        self._pointing = False
