"""A look at the deck."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from cardtable.cards import Card
from cardtable.ui.cardlist import CardList
from cardtable.ui.dialogs import Sheet
from cardtable.ui.widgets import column, em, label


def deck_dialog(parent: QWidget, about: str, cards: Iterable[tuple[Card, str]], four_colours: bool) -> Sheet:
    grid, words = CardList("The deck"), label(about, "muted", wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog = Sheet(parent, "The deck", column(words, grid), (72, 42))
    grid.ensurePolished()
    grid.fill(cards, round(3.8 * em(parent)), four_colours)
    return dialog
