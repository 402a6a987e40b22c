"""Draw's table."""

from cardtable.ui.draw.board import DrawBoard

BOARD = DrawBoard
