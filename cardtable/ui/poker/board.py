"""The oval table, with its bets and pots, and the betting controls."""

from abc import abstractmethod
from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSizeF

from cardtable.cards import HIDDEN, Card
from cardtable.games.poker.view import PokerView
from cardtable.ui import theme
from cardtable.ui.painting import centred
from cardtable.ui.poker.seats import Place, places
from cardtable.ui.table.board import Board, Control, Controls, Sizer
from cardtable.ui.table.chips import chips
from cardtable.ui.table.fans import APART, fan
from cardtable.ui.table.felt import Felt
from cardtable.ui.table.sight import Sight
from cardtable.ui.table.sprites import CardSprite, Picture, pill

P = TypeVar("P", bound=PokerView)


class PokerBoard(Board[P]):
    pot_level: ClassVar[float] = 0.5
    """How far down the stage the pot lies."""

    @abstractmethod
    def hand_name(self, view: P, seat: int) -> str:
        """What a seat holds, given that its cards show."""

    def street(self, view: P) -> object:
        return view.street

    def winning_cards(self, view: P) -> Collection[Card]:
        """The cards to light at a showdown."""
        return {card for award in view.awards for card in view.hands[award.seat]}

    def status(self, sight: Sight[P], seat: int) -> str:
        view = sight.view
        if seat not in view.live:
            return "folded"
        if not view.stacks[seat]:
            return "all-in"
        bet = next((bet for bet in reversed(view.history) if bet.seat == seat), None)
        if bet is None or bet.street != view.street:
            return ""
        if bet.action.kind == "raise":
            return f"{'raised' if bet.owed else 'bet'} {sight.amount(bet.action.amount)}"
        return f"{'called' if bet.owed else 'bet'} {sight.amount(bet.paid)}" if bet.paid else "checked"

    def draw(self, sight: Sight[P], stage: QSizeF) -> Picture:
        view, cloth = sight.view, QRectF(46, 62, stage.width() - 92, stage.height() - 116)
        pot = QPointF(stage.width() / 2, stage.height() * self.pot_level)
        picture = Picture(Felt(cloth, cloth.height() / 2, cloth.height() / 2, inlay=62), exits={"bet": pot})
        seats = dict(zip([sight.home, *sight.others], places(len(sight.others), stage), strict=True))
        lit = self.winning_cards(view) if view.finished and len(view.live) > 1 else ()
        self._draw_pots(picture, sight, pot)
        self.draw_middle(picture, sight, stage, lit)
        for seat, place in seats.items():
            self._draw_seat(picture, sight, seat, place, pot)
            picture.add(*self.cards(sight, seat, place, pot, lit))
        button = seats[(view.first - 1) % len(seats)].button
        disc = pill(("button",), button.x(), button.y(), "D", 14, theme.INK, theme.TEXT)
        picture.add(replace(disc, rect=centred(button.x(), button.y(), 23, 23), note="dealer button"))
        return picture

    def draw_middle(self, picture: Picture, sight: Sight[P], stage: QSizeF, lit: Collection[Card]) -> None:
        """Whatever else the game puts on the cloth."""

    def cards(
        self, sight: Sight[P], seat: int, place: Place, deck: QPointF, lit: Collection[Card]
    ) -> list[CardSprite]:
        known, shown = sight.view.hands[seat], sight.shown.hands[seat]
        rects = fan(len(shown), place.cards, 90, APART if seat == sight.home or len(shown) < 3 else 0.7)
        return [
            CardSprite(
                key=("card", seat, index),
                rect=rect,
                source=deck,
                card=card,
                veiled=card != known[index],
                dim=seat not in sight.view.live or bool(lit and card not in lit),
                lit=card in lit and card != HIDDEN,
            )
            for index, (card, rect) in enumerate(zip(shown, rects, strict=True))
        ]

    def _draw_seat(self, picture: Picture, sight: Sight[P], seat: int, place: Place, pot: QPointF) -> None:
        view, kind = sight.view, sight.occupants[seat].kind
        if (seat == view.seat or view.finished) and HIDDEN not in view.hands[seat]:
            name = self.hand_name(view, seat)
            kind = name if seat == sight.home else name.partition(",")[0]
        picture.add(sight.plate(seat, place.plate, self.status(sight, seat), kind=kind))
        if bet := view.bets[seat]:
            note = f"{view.names[seat]} has bet {sight.amount(bet)}"
            picture.add(
                chips(("bet", seat, bet), place.bet, bet, sight.amount(bet), place.plate.center(), note)
            )
        if won := sum(award.chips for award in view.awards if award.seat == seat):
            note = f"{view.names[seat]} takes {sight.amount(won)}"
            picture.add(chips(("won", seat), place.bet, won, sight.amount(won), pot, note))

    def _draw_pots(self, picture: Picture, sight: Sight[P], at: QPointF) -> None:
        view = sight.view
        if view.finished:
            left = view.pot - sum(award.chips for award in view.awards)
            piles = [(left, f"Carried {sight.amount(left)}")] if left else []
        elif len(pots := view.pots) > 1:
            words = [("Side " if index else "Main ") * (len(pots) < 6) for index in range(len(pots))]
            piles = [
                (pot.chips, word + sight.amount(pot.chips)) for word, pot in zip(words, pots, strict=True)
            ]
        else:
            piles = [(pots[0].chips, f"Pot {sight.amount(view.pot)}")]
        pitch = min(120, 400 / len(piles) if len(piles) < 5 else 580 / len(piles)) if piles else 0
        for index, (amount, text) in enumerate(piles):
            x = at.x() + (index - (len(piles) - 1) / 2) * pitch
            picture.add(pill(("pot", index), x, at.y() + 14, text, 17 if len(piles) == 1 else 14))
            if amount:
                picture.add(
                    chips(("pile", index), QPointF(x, at.y() - 19), amount, most=3 if len(piles) < 4 else 2)
                )

    def moved(self) -> None:
        self.amount = 0

    def controls(self, sight: Sight[P]) -> Controls:
        view, raising = sight.view, sight.view.offered("raise")
        owed, mine = view.to_call, bool(view.legal)
        sizes = raising.sizes if raising else range(0)
        amount = self.size(sizes) if sizes else 0
        all_in = " all-in" if sizes and amount + owed == view.stacks[view.seat] else ""
        size = sight.amount(amount) + all_in if sizes else ""
        stay = f"Call {sight.amount(owed)}" if owed else "Check"
        buttons = [
            Control("Fold", "F", "fold", mine),
            Control(stay, "C", "call" if owed else "check", mine, "green"),
            Control(
                "Raise" if view.round.price else "Bet",
                "R",
                f"raise {amount}",
                bool(sizes),
                "gold",
                size,
                True,
            ),
        ]
        prompt = f"Nothing to call. The pot is {sight.amount(view.pot)}."
        if owed:
            prompt = f"{sight.amount(owed)} to call into a pot of {sight.amount(view.pot)}."
        return Controls(prompt, buttons, self._sizer(view, sizes))

    def _sizer(self, view: P, sizes: range) -> Sizer | None:
        limit, pot = view.round.limit, view.pot + view.to_call
        if limit.least == limit.most:
            return None
        top = sizes[-1] if sizes else 0
        presets = [("Min", 0), ("½ pot", pot // 2), ("Pot", pot), ("Max" if limit.most else "All-in", top)]
        return Sizer(sizes, limit.least, presets)
