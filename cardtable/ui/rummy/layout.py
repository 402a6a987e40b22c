"""Rummy's table: opponents, melds, the stock and pile, and the hand, from the top down."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSizeF

from cardtable.cards import HIDDEN, Card, card_symbol
from cardtable.games.rummy import Meld, RummyView
from cardtable.games.rummy.state import held_points
from cardtable.ui import theme
from cardtable.ui.faces import ASPECT
from cardtable.ui.painting import LEFT, centred, grown
from cardtable.ui.rummy.staging import Staging
from cardtable.ui.table.fans import fan
from cardtable.ui.table.felt import Felt
from cardtable.ui.table.sight import Sight
from cardtable.ui.table.sprites import CardSprite, Picture, Words, Zone, pill

_MELD_STEP, _MELD_PAD, _MELD_HEAD, _MELD_GAP = 0.42, 5, 19, 7
_PALE = "#d5e6dd"


def draw_table(sight: Sight[RummyView], stage: QSizeF, staging: Staging) -> Picture:
    width, height = stage.width(), stage.height()
    picture = Picture(Felt(QRectF(6, 50, width - 12, height - 96), 44, 44, 12))
    supply = QRectF(36, height - 270, width - 72, 112)
    seats = _seat_areas(sight, stage)
    actor = sight.view.history[-1].seat if sight.view.history else sight.home
    stock = QRectF(supply.left() + 6, supply.top() + 7, 70, 70 * ASPECT)
    source = seats[actor][1].center() if sight.view.history else stock.center()
    picture.exits["card"] = source
    table = _Table(picture, sight, staging, stock, source)
    table.melds(QRectF(36, 130, width - 72, supply.top() - 138))
    table.supply(supply)
    for seat, (plate, cards) in seats.items():
        if seat == sight.view.seat:
            table.own_hand(cards)
        else:
            table.other_hand(seat, cards)
        table.plate(seat, plate)
    return picture


def _seat_areas(sight: Sight[RummyView], stage: QSizeF) -> dict[int, tuple[QRectF, QRectF]]:
    """Each seat's plate, and the room for its cards."""
    width, height = stage.width(), stage.height()
    areas = {sight.home: (QRectF(12, height - 72, 190, 54), QRectF(216, height - 134, width - 232, 126))}
    span = min(760, (width - 16) / len(sight.others))
    for place, seat in enumerate(sight.others):
        slot = QRectF((width - span * len(sight.others)) / 2 + place * span + 3, 6, span - 6, 116)
        if span > 420:
            areas[seat] = QRectF(slot.left() + 8, 30, 190, 54), slot.adjusted(210, 4, -14, -14)
        else:
            areas[seat] = (
                centred(slot.center().x(), 97, min(200, slot.width()), 50),
                slot.adjusted(0, 0, 0, -53),
            )
    return areas


def _flow(melds: Sequence[Meld], area: QRectF, card: float) -> list[QRectF]:
    """The melds in centred rows, for cards of a width."""
    height = card * ASPECT + _MELD_HEAD + _MELD_PAD
    rows: list[list[float]] = [[]]
    for meld in melds:
        width = card * (1 + _MELD_STEP * (len(meld.cards) - 1)) + 2 * _MELD_PAD
        if sum(rows[-1]) + _MELD_GAP * len(rows[-1]) + width > area.width():
            rows.append([])
        rows[-1].append(width)
    rects, y = [], area.center().y() - (len(rows) * (height + _MELD_GAP) - _MELD_GAP) / 2
    for widths in rows:
        x = area.center().x() - (sum(widths) + _MELD_GAP * (len(widths) - 1)) / 2
        for width in widths:
            rects.append(QRectF(x, y, width, height))
            x += width + _MELD_GAP
        y += height + _MELD_GAP
    return rects


@dataclass
class _Table:
    picture: Picture
    sight: Sight[RummyView]
    staging: Staging
    stock: QRectF
    source: QPointF
    """Where a card that has just been played comes from."""
    twins: Counter[Card] = field(default_factory=Counter)

    def _card(self, card: Card, rect: QRectF, source: QPointF, **looks: Any) -> None:
        """A face-up card keeps its key wherever it goes, so that it is seen to move."""
        self.twins[card] += 1
        self.picture.add(
            CardSprite(key=("card", card, self.twins[card]), rect=rect, card=card, source=source, **looks)
        )

    def melds(self, area: QRectF) -> None:
        view, fits = self.sight.view, self.staging.plays(self.sight.view)
        if not view.melds:
            self.picture.add(Words(key=("no melds",), rect=area, text="Melds go here", size=17, colour=_PALE))
            return
        width = next((w for w in range(76, 14, -2) if _flow(view.melds, area, w)[0].top() >= area.top()), 14)
        for number, (meld, rect) in enumerate(
            zip(view.melds, _flow(view.melds, area, width), strict=True), 1
        ):
            owner, colour = view.names[meld.owner], self.sight.badge(meld.owner).colour
            note = f"meld {number} by {owner}: {' '.join(map(card_symbol, meld.cards))}"
            head = QRectF(rect.left() + _MELD_PAD, rect.top(), rect.width() - _MELD_PAD, _MELD_HEAD)
            title = f"{number} · {owner if head.width() > 90 else self.sight.badge(meld.owner).text}"
            self.picture.add(
                Zone(key=("meld", number), rect=rect, target=("meld", number), lit=number in fits, note=note),
                Words(
                    key=("owner", number),
                    rect=head,
                    text=title,
                    size=13,
                    colour=colour,
                    align=LEFT,
                    bold=True,
                ),
            )
            places = fan(len(meld.cards), rect.adjusted(_MELD_PAD, _MELD_HEAD, -_MELD_PAD, -_MELD_PAD), width)
            for card, scorer, place in zip(meld.cards, meld.scorers, places, strict=True):
                if scorer == meld.owner:
                    self._card(card, place, self.source)
                else:
                    note = f"laid off by {view.names[scorer]}"
                    self._card(card, place, self.source, badge=self.sight.badge(scorer), note=note)

    def supply(self, area: QRectF) -> None:
        view, stock = self.sight.view, self.stock
        mine, choosing = bool(view.legal), bool(view.legal) and not view.drawn and not self.staging.depth
        note = f"stock, {view.stock} cards"
        zone = Zone(key=("stock",), rect=grown(stock, 7), lit=choosing and view.stock > 0, note=note)
        self.picture.add(replace(zone, target=("supply", "stock")))
        for layer in range(min(3, view.stock)):
            rect = stock.translated(1.5 - 1.5 * layer, 1.5 - 1.5 * layer)
            self.picture.add(CardSprite(key=("stock", layer), rect=rect, card=HIDDEN))
        self.picture.add(pill(("left",), stock.center().x(), stock.center().y(), str(view.stock), 16))
        tray, pile = (
            area.adjusted(stock.width() + 28, 0, 0, 0),
            view.pile[: len(view.pile) - self.staging.depth],
        )
        target = ("supply", "pile") if mine and not choosing else None
        self.picture.add(
            Zone(key=("pile",), rect=tray, target=target, note=f"discard pile, {len(pile)} cards")
        )
        rects = fan(len(pile), grown(tray, -7), stock.width(), 0.55, left=True)
        if not rects or rects[-1].right() < tray.right() - 130:
            corner = QRectF(tray.right() - 125, tray.bottom() - 28, 120, 22)
            self.picture.add(
                Words(key=("pile name",), rect=corner, text="Discard pile", size=14, colour=_PALE)
            )
        for place, (card, rect) in enumerate(zip(pile, rects, strict=True)):
            self._card(card, rect, self.source, target=("supply", place) if mine and not view.drawn else None)

    def plate(self, seat: int, rect: QRectF) -> None:
        sight, view = self.sight, self.sight.view
        score = view.stacks[seat] + (view.payoffs[seat] if view.payoffs else 0)
        status = ""
        if (last := sight.last.get(seat)) and last.kind == "discard":
            status = f"threw {card_symbol(last.cards[0])}"
        kind = (
            f"holding {held_points(view.rules, view.cards)}"
            if seat == view.seat
            else sight.occupants[seat].kind
        )
        looks = {
            "chips": sight.amount(score),
            "badge": sight.badge(seat),
            "progress": score / view.rules.target,
        }
        self.picture.add(sight.plate(seat, rect, status, kind=kind, **looks))
        if view.played[seat] and not view.finished:
            # Only a plate with its cards beside it has room above for a word.
            roomy = seat == sight.home or rect.top() < 40
            at = QPointF(rect.center().x(), rect.top() - 15) if roomy else rect.topLeft() + QPointF(22, -10)
            text = f"+{view.played[seat]}" + " played" * roomy
            self.picture.add(pill(("played", seat), at.x(), at.y(), text, 13, theme.MINT, theme.PANEL))

    def own_hand(self, area: QRectF) -> None:
        view, staging = self.sight.view, self.staging
        hand = staging.hand(view)
        new = staging.new(view)
        for slot, rect in zip(hand, fan(len(hand), area, 90, 0.75), strict=True):
            chosen = slot in staging.selected
            looks = {"selected": chosen, "new": slot in new, "target": ("hand", slot), "draggable": True}
            self._card(slot[0], rect.translated(0, -18 * chosen), self.stock.center(), **looks)

    def other_hand(self, seat: int, area: QRectF) -> None:
        cards, known = self.sight.shown.hands[seat], self.sight.view.hands[seat]
        home = seat == self.sight.home
        rects = fan(len(cards), area, 90 if home else 66, 0.5, left=not home and area.height() > 80)
        self.picture.sprites += [
            CardSprite(
                key=("held", seat, place),
                rect=rect,
                source=self.stock.center(),
                card=card,
                veiled=card != known[place],
                note=f"one of {len(cards)} that {self.sight.view.names[seat]} holds",
            )
            for place, (card, rect) in enumerate(zip(cards, rects, strict=True))
        ]
