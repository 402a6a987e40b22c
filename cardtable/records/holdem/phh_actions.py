"""Reading PHH's list of actions: the cards that it shows, and the betting."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from cardtable.cards import HIDDEN, Cards, cards_text, parse_cards, without
from cardtable.errors import CardtableError, quote
from cardtable.records.holdem.steps import BOARD_SIZES, Kind, Step

_AMOUNT = re.compile(r"(?:[0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})(?:\.[0-9]{0,20})?|\.[0-9]{1,20}")


@dataclass
class Transcript:
    """A raise's total is in `totals`, by its place in `steps`, until the hand's units are known."""

    holes: list[Cards]
    board: Cards = ()
    steps: list[Step] = field(default_factory=list)
    totals: dict[int, Decimal] = field(default_factory=dict)
    mucked: list[int] = field(default_factory=list)
    showdown: bool = False

    @classmethod
    def of(cls, actions: list[str], seats: int) -> "Transcript":
        transcript = cls([(HIDDEN, HIDDEN)] * seats)
        for number, action in enumerate(actions, 1):
            place = f"action {number}, {quote(action)}"
            try:
                transcript._read(action.partition("#")[0].lower().split(), place)
            except CardtableError as error:
                raise CardtableError(f"{place}: {error}") from None
        return transcript

    def _read(self, words: list[str], place: str) -> None:
        match words:
            case []:
                pass
            case [player, "f" | "cc" as word]:
                self._bet(player, "fold" if word == "f" else "call", place)
            case [player, "cbr", total]:
                if not _AMOUNT.fullmatch(total):
                    raise CardtableError(f"{quote(total)} is not an amount")
                self.totals[len(self.steps)] = Decimal(total.replace(",", ""))
                self._bet(player, "raise", place)
            case ["d", "dh", player, *cards]:
                self._hold(self._seat(player), parse_cards(" ".join(cards)))
            case ["d", "db", *cards]:
                self.board += parse_cards(" ".join(cards))
                if len(self.board) > BOARD_SIZES[-1]:
                    raise CardtableError(
                        "the board has more than five cards; a second run-out is not supported"
                    )
            case [player, "sm", *cards]:
                self._show(self._seat(player), cards)
            case _:
                raise CardtableError("not an action of hold'em")

    def _seat(self, player: str) -> int:
        if not (re.fullmatch("p[0-9]{1,2}", player) and 1 <= int(player[1:]) <= len(self.holes)):
            raise CardtableError(f"{quote(player)} is not a player: they are p1 to p{len(self.holes)}")
        return int(player[1:]) - 1

    def _bet(self, player: str, kind: Kind, place: str) -> None:
        if len(self.board) not in BOARD_SIZES:
            raise CardtableError("the flop has fewer than three cards")
        self.steps.append(Step(self._seat(player), BOARD_SIZES.index(len(self.board)) + 1, kind, place=place))

    def _hold(self, seat: int, cards: Cards) -> None:
        """Add to what is known of a seat's cards."""
        if not 1 <= len(cards) <= 2:
            raise CardtableError(f"a player has two cards, not {len(cards)}")
        known = [card for card in self.holes[seat] if card != HIDDEN]
        known += without([card for card in cards if card != HIDDEN], known)
        if len(known) > 2:
            raise CardtableError(f"that player was dealt {cards_text(self.holes[seat])}")
        self.holes[seat] = (*known, HIDDEN, HIDDEN)[:2]

    def _show(self, seat: int, cards: list[str]) -> None:
        self.showdown = True
        if not cards:
            self.mucked += [seat] * (seat not in self.mucked)
        elif cards != ["-"]:
            self._hold(seat, parse_cards(" ".join(cards)))
