"""The Why panel: a decision's reason, the value of each option, and what the player believed."""

import re
from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cardtable.cards import Card, card_symbol, make_card, parse_card, rank_label, rank_of
from cardtable.cards.notation import SUIT_SYMBOLS
from cardtable.engine import HUMAN, Audience, Category, Event, Hand, Move
from cardtable.ui import theme
from cardtable.ui.painting import LEFT, RIGHT, box, grown, signed, smooth_painter, write
from cardtable.ui.table.sight import past_tense
from cardtable.ui.widgets import button, column, em, label, row, scrolling, tip

_MOST_OPTIONS = 8
_CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
_WAIT = "A bot's reasons can give its cards away, so they show after the hand, or with Reveal cards on."


def spoken(action: str) -> str:
    """An action with a capital letter, and its cards as symbols."""
    text = _CARD.sub(lambda card: card_symbol(parse_card(card[0])), action)
    return text[:1].upper() + text[1:]


class OptionBars(QWidget):
    """Each option's value, as a bar from zero."""

    def __init__(self) -> None:
        super().__init__()
        self._options: list[tuple[str, float]] = []
        self._chosen = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def assign(self, options: Mapping[str, float], chosen: str) -> None:
        ranked = sorted(options.items(), key=lambda option: -option[1])
        self._options = [one for place, one in enumerate(ranked) if place < _MOST_OPTIONS or one[0] == chosen]
        self._chosen = chosen
        self.setAccessibleName("; ".join(f"{action}: {value:.2f}" for action, value in self._options))
        self.setToolTip(tip("\n".join(f"{spoken(action)}: {value:+.2f}" for action, value in ranked[:30])))
        self.setVisible(bool(options))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, round(1.7 * em(self) * len(self._options)))

    def paintEvent(self, event: QPaintEvent) -> None:
        size, values = em(self), [0, *(value for _, value in self._options)]
        wordy = any(len(action) > 13 for action, _ in self._options)
        left, right = self.width() * (0.56 if wordy else 0.38), self.width() - 3.6 * size
        unit = (right - left) / (max(values) - min(values) or 1)
        zero, places = left - min(values) * unit, 2 if max(map(abs, values)) < 10 else 1
        with smooth_painter(self) as painter:
            for place, (action, value) in enumerate(self._options):
                line, chosen = QRectF(0, place * 1.7 * size, self.width(), 1.7 * size), action == self._chosen
                words = spoken(action)
                write(
                    painter,
                    QRectF(0, line.top(), left - 4, line.height()),
                    words,
                    size,
                    align=LEFT,
                    bold=chosen,
                )
                bar = QRectF(
                    zero + min(0, value * unit),
                    line.top() + 0.42 * size,
                    max(2, abs(value) * unit),
                    0.86 * size,
                )
                box(painter, bar, 2, theme.GOLD if chosen else "#66758a")
                write(painter, line, signed(f"{value:,.{places}f}", value), size, align=RIGHT)


class BeliefGrid(QWidget):
    """The chance of each card: the likelier, the brighter."""

    def __init__(self, chances: Mapping[Card, float]) -> None:
        super().__init__()
        self._chances = chances
        self._ranks = sorted({*range(2, 15), *map(rank_of, chances)})
        likeliest = sorted(chances, key=lambda card: -chances[card])[:8]
        self.setAccessibleName(
            "Likeliest: " + ", ".join(f"{card_symbol(c)} {chances[c]:.0%}" for c in likeliest)
        )
        self.setToolTip(tip(self.accessibleName()))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(1, round(6.6 * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, size = self.width() / (len(self._ranks) + 1), self.height() / 5, em(self)
        with smooth_painter(self) as painter:
            for place, rank in enumerate(self._ranks, 1):
                head = grown(QRectF(place * width, 0, width, height), 3)
                write(painter, head, rank_label(rank), 0.8 * size, theme.MUTED)
            for line, suit in enumerate((3, 2, 1, 0), 1):
                write(painter, QRectF(0, line * height, width, height), SUIT_SYMBOLS[suit], size, theme.MUTED)
                for place, rank in enumerate(self._ranks, 1):
                    self._cell(
                        painter, QRectF(place * width, line * height, width, height), make_card(rank, suit)
                    )

    def _cell(self, painter: QPainter, rect: QRectF, card: Card) -> None:
        chance = self._chances.get(card, 0)
        if chance > 0:
            box(
                painter,
                grown(rect, -1),
                3,
                theme.tint(theme.GOLD, 0.08 + 0.92 * chance / max(self._chances.values())),
            )
        else:
            box(painter, grown(rect, -1.5), 3, None, theme.RAISED)


class WhyPanel(QWidget):
    """Shows the latest decision that may be shown, or the one that the reader has picked."""

    def __init__(self) -> None:
        super().__init__()
        self._hand: Hand | None = None
        self._open: list[int] = []
        self._picked: int | None = None
        self._shown: Move | None = None
        self.title, self.reason = label("Why", "heading"), label(role="muted", wrap=True)
        self.action, self.fault = label(wrap=True), label(role="error", wrap=True)
        for text in (self.title, self.action, self.reason, self.fault):
            text.setMinimumWidth(1)
        self._back, self._on = (
            button("‹", lambda: self._turn(-1), "small"),
            button("›", lambda: self._turn(1), "small"),
        )
        self._back.setAccessibleName("Earlier decision")
        self._on.setAccessibleName("Later decision")
        self.options, self._beliefs = OptionBars(), column(gap=4)
        head = row(self.title, self._back, self._on, gap=4)
        head.setStretch(0, 1)
        self.setLayout(
            column(
                head,
                scrolling(column(self.fault, self.action, self.reason, self.options, self._beliefs, None)),
                gap=6,
            )
        )

    def assign(self, hand: Hand, audience: Audience) -> None:
        def may_show(move: Move) -> bool:
            return hand.finished or not audience.must_wait(Event(Category.EXPLANATIONS, "", move.seat))

        if hand is not self._hand:
            self._hand, self._picked = hand, None
        self._open = [
            step
            for step, move in enumerate(hand.moves)
            if (move.decision or move.fault) and move.player != HUMAN and may_show(move)
        ]
        self._show()

    def pick(self, step: int) -> None:
        self._picked = step if step in self._open else self._picked
        self._show()

    def _step(self) -> int | None:
        return self._picked if self._picked in self._open else self._open[-1] if self._open else None

    def _turn(self, by: int) -> None:
        place = self._open.index(self._step() or self._open[0]) + by
        self._picked = self._open[place] if place < len(self._open) - 1 else None
        self._show()

    def _show(self) -> None:
        hand, step = self._hand, self._step()
        move = hand.moves[step] if hand and step is not None else None
        self._back.setEnabled(move is not None and step != self._open[0])
        self._on.setEnabled(move is not None and step != self._open[-1])
        if hand and move:
            self.title.setText(f"Why {hand.setup.names[move.seat]} {past_tense(move.action)}")
            self.reason.setText((move.decision.reason if move.decision else "") or "It gave no reason.")
        else:
            self.title.setText("Why")
            self.reason.setText("No bot made a move in this hand." if hand and hand.finished else _WAIT)
        self.action.setText(spoken(move.action) if move else "")
        self.action.setVisible(
            bool(move and " " in move.action and not (move.decision and move.decision.options))
        )
        self.fault.setText(move.fault if move else "")
        self.fault.setVisible(bool(move and move.fault))
        if move is not self._shown or move is None:
            self._shown = move
            self._show_working(move)

    def _show_working(self, move: Move | None) -> None:
        decision = move.decision if move else None
        self.options.assign(decision.options if decision else {}, move.action if move else "")
        while (item := self._beliefs.takeAt(0)) and (widget := item.widget()):
            widget.hide()
            widget.deleteLater()
        for about, chances in decision.beliefs.items() if decision else ():
            self._beliefs.addWidget(label(f"{about}: what it believes", "note", wrap=True))
            self._beliefs.addWidget(BeliefGrid(chances))
