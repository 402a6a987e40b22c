"""A hand as a picture."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QSize

from cardtable.engine import SPECTATOR, Hand
from cardtable.errors import CardtableError, os_cause
from cardtable.ui import theme
from cardtable.ui.app import application
from cardtable.ui.table.board import board_for
from cardtable.ui.table.canvas import Canvas
from cardtable.ui.table.sight import outcome_of, sight_of
from cardtable.ui.widgets import column, frame, label

_SIZE = QSize(1440, 900)


def save_image(hand: Hand, path: Path, reveal: bool = False) -> None:
    """Draw the table as the first person seated at it saw it, or else as an onlooker did, to a PNG file."""
    application(offscreen=True)
    seat = hand.players.index("human") if "human" in hand.players else SPECTATOR
    canvas, turn = Canvas(), hand.state.to_act
    words = (
        outcome_of(hand)
        if turn is None
        else f"After {len(hand.moves)} moves, {hand.setup.names[turn]} to act."
    )
    layout = column(canvas, frame(column(label(words, wrap=True), margin=18), "bar"), gap=0)
    layout.setStretch(0, 1)
    sheet = frame(layout)
    sheet.setStyleSheet(theme.style_sheet(1.4))
    sheet.setFixedSize(_SIZE)
    canvas.present(partial(board_for(hand.game.name)().draw, sight_of(hand, seat, reveal, max(seat, 0))))
    data = QBuffer()
    sheet.grab().save(data, "PNG")
    try:
        path.write_bytes(data.data().data())
    except OSError as error:
        raise CardtableError(f"{path}: cannot write: {os_cause(error)}") from None
