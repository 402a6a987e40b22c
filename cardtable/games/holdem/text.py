"""A hold'em position in plain text."""

from cardtable.cards import cards_text
from cardtable.games.holdem.state import HoldemView
from cardtable.games.poker import text


def describe(view: HoldemView) -> list[str]:
    return [*text.describe(view), f"Board: {cards_text(view.board) or 'not dealt yet'}"]
