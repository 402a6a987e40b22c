"""Rummy's table."""

from cardtable.ui.rummy.board import RummyBoard

BOARD = RummyBoard
