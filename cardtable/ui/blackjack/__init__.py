"""Blackjack's table."""

from cardtable.ui.blackjack.board import BlackjackBoard

BOARD = BlackjackBoard
