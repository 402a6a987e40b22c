"""Hold'em's table."""

from cardtable.ui.holdem.board import HoldemBoard

BOARD = HoldemBoard
