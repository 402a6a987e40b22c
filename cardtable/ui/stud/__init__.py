"""Stud's table."""

from cardtable.ui.stud.board import StudBoard

BOARD = StudBoard
