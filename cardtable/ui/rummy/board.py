"""Rummy's controls: clicks and drags on the cards, and the buttons."""

from collections import defaultdict
from typing import cast

from PySide6.QtCore import QSizeF

from cardtable.cards import card_symbol
from cardtable.errors import CardtableError
from cardtable.games.rummy import RummyView
from cardtable.games.rummy.actions import DRAW, STOP, TAKE, discard, play
from cardtable.ui.rummy.layout import draw_table
from cardtable.ui.rummy.staging import Slot, Staging
from cardtable.ui.table.board import Board, Control, Controls
from cardtable.ui.table.sight import Sight
from cardtable.ui.table.sprites import Key, Picture


class RummyBoard(Board[RummyView]):
    emblem = "9d Td Jd Qd"
    usual_seats = 4

    def __init__(self) -> None:
        super().__init__()
        self._stagings: dict[str, Staging] = defaultdict(Staging)

    def _staging(self, view: RummyView) -> Staging:
        """Each person at the screen keeps their own order."""
        return self._stagings[view.names[view.seat] if view.cards else ""]

    def draw(self, sight: Sight[RummyView], stage: QSizeF) -> Picture:
        return draw_table(sight, stage, self._staging(sight.view))

    def moved(self) -> None:
        for staging in self._stagings.values():
            staging.clear()

    def controls(self, sight: Sight[RummyView]) -> Controls:
        view, staging = sight.view, self._staging(sight.view)
        plays, cards = staging.plays(view), staging.cards
        stock = DRAW if view.stock else STOP
        can_discard = len(cards) == 1 and discard(cards[0]) in view.legal
        sorting = "rank" if staging.sorting == "suit" else "suit"
        buttons = [
            Control(stock.title(), "D", stock, stock in view.legal and not staging.depth, "blue"),
            Control("Take", "T", lambda: self._take(view), TAKE in view.legal and staging.depth < 2, "blue"),
            Control("Meld", "M", lambda: self._play(view, 0), 0 in plays, "green"),
            Control("Lay off", "L", lambda: self._lay(view), any(plays), "green"),
            Control("Discard", "X", lambda: self._discard(view), can_discard, "gold"),
            Control("Cancel", "Esc", staging.clear, bool(staging.depth or cards)),
            Control("By", "S", lambda: setattr(staging, "sorting", sorting), amount=sorting),
        ]
        return Controls(self._prompt(view, staging), buttons)

    def _prompt(self, view: RummyView, staging: Staging) -> str:
        if view.drawn:
            if any(staging.plays(view)):
                return "Click a lit meld to lay off, or select other cards."
            return "Select cards to meld or lay off. Discard one to end your turn."
        if not staging.depth:
            first = "Click the stock to draw" if view.stock else "The stock is empty: stop the hand"
            return f"{first}, or click a card in the pile to lift it and all above."
        deepest = card_symbol(view.pile[-staging.depth])
        if staging.depth == 1 and TAKE in view.legal:
            return f"Take {deepest}, or play it at once. Cancel puts it back."
        if any(action.amount == staging.depth for action in view.legal):
            return f"To take these, meld or lay off {deepest} now. Cancel puts them back."
        return f"You cannot play {deepest}, so you cannot take it. Cancel puts it back."

    def _take(self, view: RummyView) -> str:
        depth = self._staging(view).depth
        if depth > 1:
            raise CardtableError(f"to take {depth} cards, meld or lay off {card_symbol(view.pile[-depth])}")
        return TAKE

    def _play(self, view: RummyView, meld: int) -> str:
        staging = self._staging(view)
        if not staging.cards:
            raise CardtableError("select the cards to play first")
        return play(staging.cards, meld, staging.depth)

    def _lay(self, view: RummyView) -> str:
        fits = [number for number in self._staging(view).plays(view) if number]
        if len(fits) > 1:
            raise CardtableError("more than one meld fits: click one, or reach it with the arrows and Space")
        if not fits and view.legal and (view.drawn or self._staging(view).depth):
            raise CardtableError("select cards that extend a meld on the table")
        return self._play(view, fits[0] if fits else 1)

    def _discard(self, view: RummyView) -> str:
        cards = self._staging(view).cards
        if len(cards) != 1:
            raise CardtableError("select one card to discard")
        return discard(cards[0])

    def click(self, view: RummyView, target: Key) -> str | None:
        staging = self._staging(view)
        match target:
            case ("hand", slot):
                staging.selected ^= {cast(Slot, slot)}
            case ("meld", int(number)):
                return self._play(view, number)
            case ("supply", "stock"):
                if not view.stock:
                    raise CardtableError("the stock is empty: take from the pile, or press Stop")
                return DRAW
            case ("supply", int(place)) if view.legal and not view.drawn:
                staging.lift(view, len(view.pile) - place)
            case ("supply", _) if staging.depth:
                staging.clear()
            case ("supply", _) if view.drawn and view.legal:
                return self._discard(view)
        return None

    def drop(self, view: RummyView, dragged: Key, onto: Key | None) -> str | None:
        staging, slot = self._staging(view), cast(Slot, dragged[1])
        match onto:
            case ("hand", other) if slot in staging.hand(view):
                staging.move(slot, cast(Slot, other))
            case ("meld", int(number)):
                staging.selected = staging.selected if slot in staging.selected else {slot}
                return self._play(view, number)
            case ("supply", place) if place != "stock":
                return discard(slot[0])
        return None
