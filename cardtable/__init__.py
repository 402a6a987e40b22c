"""Cardtable: a card table with bots that explain every move."""

from cardtable.engine import Action, Decision, Player, View
from cardtable.errors import CardtableError, IllegalActionError, MalformedActionError

__all__ = [
    "Action",
    "CardtableError",
    "Decision",
    "IllegalActionError",
    "MalformedActionError",
    "Player",
    "View",
]
