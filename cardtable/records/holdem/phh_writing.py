"""Writing a hand of hold'em as PHH, in a form that PokerKit plays to the same result."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import time
from typing import Any

from cardtable.cards import HIDDEN, Cards, cards_text
from cardtable.engine import Hand, clockwise
from cardtable.errors import CardtableError
from cardtable.games.holdem import HoldemView
from cardtable.records.holdem.phh_reading import FIXED_LIMIT, Fields
from cardtable.records.holdem.phh_text import as_entry
from cardtable.records.holdem.steps import (
    BOARD_SIZES,
    USUAL_CAP,
    Step,
    after_antes,
    forced_bets,
    holdem_of,
    most_raises,
    steps_of,
)

_RESULTS = ("finishing_stacks", "winnings")


def write_phh(record: Mapping[str, Any]) -> str:
    hand, view = holdem_of(record, "PHH")
    seats, rules, value = clockwise(view.first, len(view.stacks)), view.rules, hand.units.value
    antes, blinds, steps = _opening(view)
    # With two players PHH lists the forced bets the other way round.
    forced_order = seats[:: -1 if len(seats) == 2 else 1]
    sizes = [value(rules.limit_on(street).least) for street in (1, 4)]
    fixed = rules.limit == "fixed" and most_raises(steps) <= USUAL_CAP
    fields: dict[str, Any] = {
        "variant": "FT" if fixed else "NT",
        "ante_trimming_status": not rules.dead_antes,
        "antes": [value(antes[seat]) for seat in forced_order],
        "blinds_or_straddles": [value(blinds[seat]) for seat in forced_order],
        **({"small_bet": sizes[0], "big_bet": sizes[1]} if fixed else {"min_bet": sizes[0]}),
        "starting_stacks": [value(view.starting_stacks[seat]) for seat in seats],
        "actions": list(_actions(hand, view, steps)),
        "players": [view.names[seat] for seat in seats],
        "hand": hand.number,
    }
    if hand.finished:
        fields["finishing_stacks"] = [value(view.stacks[seat]) for seat in seats]
    if rules.limit == "fixed" and not fixed:
        fields[FIXED_LIMIT] = sizes
    return "".join(as_entry(key, part) + "\n" for key, part in (fields | _kept(hand)).items())


def _kept(hand: Hand) -> dict[str, Any]:
    """The other fields of the file that the hand came from."""
    marks = hand.marks.get("phh")
    dropped = (*Fields.model_fields, FIXED_LIMIT, *(() if hand.finished else _RESULTS))
    kept = {key: part for key, part in marks.items() if key not in dropped} if isinstance(marks, dict) else {}
    with suppress(KeyError, TypeError, ValueError):
        kept["time"] = time.fromisoformat(kept["time"]).replace(tzinfo=None)
    if hand.units.symbol and "currency" not in kept:
        kept["currency_symbol"] = hand.units.symbol
    return kept


def _opening(view: HoldemView) -> tuple[list[int], list[int], list[Step]]:
    """Each seat's ante and blind, where a post is negative, and the steps that follow."""
    antes, blinds, posts = forced_bets(view)
    if any(blind and post for blind, post in zip(blinds, posts, strict=True)):
        raise CardtableError("PHH cannot hold a blind and a late post by one player")
    listed = [blind - post for blind, post in zip(blinds, posts, strict=True)]
    if len(listed) == 2 and listed[0] == listed[1] and not view.rules.blinds:
        # PHH would let the big blind open; a post does not count as a blind.
        listed[view.button] *= -1
    if not any(listed) and not any(antes):
        raise CardtableError("PHH needs an ante or a blind")
    chips, steps = after_antes(view), list(steps_of(view))
    if steps and max(map(min, listed, chips)) <= 0 < max(listed):
        # The seat after the largest blind opens, so one that anted its all is given a chip to post.
        if view.rules.dead_antes:
            raise CardtableError("PHH cannot hold a big blind that a dead ante has left with no chips")
        big = listed.index(max(listed))
        antes[big], chips[big] = view.starting_stacks[big] - 1, 1
    _keep_price(listed, chips, steps)
    return antes, listed, _without_idle_turn(steps, list(map(min, map(abs, listed), chips)), chips)


def _keep_price(listed: list[int], chips: Sequence[int], steps: list[Step]) -> None:
    """PHH lowers the price to a short blind. Where that matters, the first to pay in full posts it."""
    price, posted = max(map(abs, listed)), max(map(min, map(abs, listed), chips))
    above = [step for step in steps if step.street == 1 and (step.total or 0) > posted]
    if posted == price or not (len(above) > 1 or any(step.kind == "raise" for step in above)):
        return
    payer = max(above, key=lambda step: min(step.total or 0, price))
    listed[payer.seat] = -min(payer.total or 0, price)
    if chips[payer.seat] <= price:
        steps.remove(payer)


def _without_idle_turn(steps: list[Step], posted: Sequence[int], chips: Sequence[int]) -> list[Step]:
    """PHH does not ask a player whose blind is as much as anybody else has."""
    idle = [step for step in steps if step.street == 1 and posted[step.seat] >= sorted(chips)[-2]]
    if any(step.kind == "fold" for step in idle):
        raise CardtableError("PHH cannot hold a fold by a player whose blind covers every other stack")
    return [step for step in steps if step not in idle]


def _run_together(cards: Cards) -> str:
    return cards_text(cards).replace(" ", "")


def _actions(hand: Hand, view: HoldemView, steps: Sequence[Step]) -> Iterator[str]:
    seats = clockwise(view.first, len(view.stacks))
    player = {seat: f"p{place}" for place, seat in enumerate(seats, 1)}
    yield from (f"d dh {player[seat]} {_run_together(view.hands[seat])}" for seat in seats)
    street = 1
    for step in steps:
        yield from _board(view, street, step.street)
        street = step.street
        words = {"raise": f"cbr {hand.units.value(step.total or 0):f}", "fold": "f"}
        yield f"{player[step.seat]} {words.get(step.kind, 'cc')}"
    if view.finished and len(view.live) > 1:
        # All-in hands are shown before the rest of the board.
        mucked = [seats[place] for place in view.rules.mucked if seats[place] in view.live]
        shown = [seat for seat in view.live if seat not in mucked]
        yield from (f"{player[seat]} sm {_run_together(view.hands[seat])}" for seat in shown)
        yield from (f"{player[seat]} sm" for seat in (mucked if shown else mucked[:-1]))
    if HIDDEN not in view.board:
        yield from _board(view, street, view.street)


def _board(view: HoldemView, street: int, up_to: int) -> Iterator[str]:
    for start, end in zip(BOARD_SIZES[street - 1 : up_to - 1], BOARD_SIZES[street:], strict=False):
        yield f"d db {_run_together(view.board[start:end])}"
