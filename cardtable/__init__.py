"""Cardtable: a card table with bots that explain every move. These names are its public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardtable.cards import HIDDEN, card_text, cards_text, parse_cards, rank_of, suit_of
from cardtable.engine import Action, Branch, Decision, Hand, Player, Table, View
from cardtable.errors import CardtableError, IllegalActionError, MalformedActionError

if TYPE_CHECKING:
    from cardtable.bots import Bot, new_table, play_hand
    from cardtable.records import read_hands, record_of, write_hands

__all__ = [
    "HIDDEN",
    "Action",
    "Bot",
    "Branch",
    "CardtableError",
    "Decision",
    "Hand",
    "IllegalActionError",
    "MalformedActionError",
    "Player",
    "Table",
    "View",
    "card_text",
    "cards_text",
    "new_table",
    "parse_cards",
    "play_hand",
    "rank_of",
    "read_hands",
    "record_of",
    "suit_of",
    "write_hands",
]

# Every module imports this one, so the upper layers are imported only when they are asked for.
_LATER = {
    **dict.fromkeys(("Bot", "new_table", "play_hand"), "bots"),
    **dict.fromkeys(("read_hands", "record_of", "write_hands"), "records"),
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
