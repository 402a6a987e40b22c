"""A look at the cards still to come."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from cardtable.cards import card_name
from cardtable.engine import Table
from cardtable.ui.dialogs import Sheet
from cardtable.ui.faces import ASPECT, card_pixmap
from cardtable.ui.widgets import column, em, label, named


def deck_dialog(parent: QWidget, table: Table, four_colours: bool) -> Sheet:
    cards, width = table.current().state.undealt, round(4.2 * em(parent))
    grid = named(QListWidget(), "Cards to come")
    grid.setSpacing(3)
    grid.setUniformItemSizes(True)
    grid.setViewMode(QListWidget.ViewMode.IconMode)
    grid.setMovement(QListWidget.Movement.Static)
    grid.setResizeMode(QListWidget.ResizeMode.Adjust)
    grid.setSelectionMode(QListWidget.SelectionMode.NoSelection)
    grid.setIconSize(QSize(width, round(width * ASPECT)))
    for place, card in enumerate(cards, 1):
        item = QListWidgetItem(
            QIcon(card_pixmap(card, width, parent.devicePixelRatioF(), four_colours)), str(place)
        )
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{place}: {card_name(card)}")
        grid.addItem(item)
    about = label(
        f"{len(cards)} cards are still to come, in this order. The table's seed is {table.seed}.", "muted"
    )
    about.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return Sheet(parent, "The deck", column(about, grid), (60, 36))
