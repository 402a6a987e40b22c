"""Reading PHH, the Poker Hand History standard: its variants FT and NT."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Annotated, Any, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from cardtable.cards import HIDDEN
from cardtable.engine import Hand
from cardtable.engine.action import MOST_CHIPS
from cardtable.engine.checking import check, plain_keys
from cardtable.engine.units import MOST_DECIMALS, Units
from cardtable.errors import CardtableError, quote
from cardtable.games import holdem
from cardtable.records.holdem.phh_actions import Transcript
from cardtable.records.holdem.phh_text import as_json, tables
from cardtable.records.holdem.steps import (
    USUAL_CAP,
    deck_text,
    most_raises,
    play_steps,
    result_differs,
)
from cardtable.records.record import MOST_ACTIONS, Replay

FIXED_LIMIT = "_fixed_limit"
"""Our own field: the two bet sizes of a fixed-limit hand that has more raises than FT allows."""
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
_UNKNOWN_STACK = 10**12


def _deep_if_unknown(stack: Any) -> Any:
    return None if isinstance(stack, Decimal) and stack.is_infinite() and not stack.is_signed() else stack


Signed = Annotated[Decimal, Field(ge=-MOST_CHIPS, le=MOST_CHIPS)]
Amount = Annotated[Decimal, Field(ge=0, le=MOST_CHIPS)]
Stack = Annotated[Amount | None, BeforeValidator(_deep_if_unknown)]


class Fields(BaseModel):
    """The fields that decide the play. The others are kept under the record's `phh`."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)
    variant: str
    ante_trimming_status: bool = False
    antes: list[Amount]
    blinds_or_straddles: list[Signed]
    min_bet: Amount | None = None
    small_bet: Amount | None = None
    big_bet: Amount | None = None
    starting_stacks: list[Stack]
    actions: list[str]
    players: list[str] | None = None
    fixed_limit: tuple[Amount, Amount] | None = Field(None, alias=FIXED_LIMIT)

    @property
    def sizes(self) -> tuple[Decimal | None, ...]:
        """Fixed limit's two bets, or no limit's smallest."""
        return (self.small_bet, self.big_bet) if self.variant == "FT" else self.fixed_limit or (self.min_bet,)


def read_phh(text: str, file: str, quiet: bool) -> Iterator[Replay]:
    """One hand, or a table for each of many."""
    place = ""
    for place, table, damage in tables(text, file):
        try:
            played = _replay(_fields(table), place, quiet)
        except CardtableError as error:
            played = Replay(None, f"{place}: {error}", place=place)
        played.error = damage or played.error
        yield played
    if not place:
        yield Replay(None, f"{file}: the file holds no hand", place=file)


def _fields(table: dict[str, Any]) -> Fields:
    values = plain_keys(table, ["variant"])
    variant = str(values.get("variant", "NT")).strip().upper()
    if variant not in ("FT", "NT"):
        raise CardtableError(f"variant {quote(variant)} is not supported; only hold'em's FT and NT are")
    fields = check(Fields, values)
    fields.variant, seats = variant, len(fields.starting_stacks)
    holdem.GAME.check_seats(seats)
    if len(fields.actions) > MOST_ACTIONS:
        raise CardtableError(f"it has more than the limit of {MOST_ACTIONS:,} actions")
    for key in ("antes", "blinds_or_straddles", "players"):
        if (given := getattr(fields, key)) is not None and len(given) != seats:
            raise CardtableError(f"{key} has {len(given)} entries for {seats} players")
    for key in ("small_bet", "big_bet") if variant == "FT" else ("min_bet",):
        if not getattr(fields, key):
            raise CardtableError(f"{key} is missing or 0")
    return fields


def _units(amounts: Sequence[Decimal], extras: dict[str, Any]) -> Units:
    """Cents or finer if any amount has a fraction."""
    decimals = max(-cast(int, amount.normalize().as_tuple().exponent) for amount in amounts)
    # `normalize` rounds a tiny enough amount to 0.
    if decimals > MOST_DECIMALS or any(amount and not amount.normalize() for amount in amounts):
        raise CardtableError(f"an amount has more than the limit of {MOST_DECIMALS} decimal places")
    symbol = extras.get("currency_symbol") or _SYMBOLS.get(str(extras.get("currency")), "")
    return Units(max(decimals, 2) if decimals > 0 else 0, str(symbol)[:8])


def _numbers(extras: dict[str, Any], key: str, seats: int) -> list[float]:
    """An optional field with a number for each seat; empty if it is anything else."""
    values = extras.get(key)
    if not isinstance(values, list) or len(values) != seats:
        return []
    return values if all(type(one) in (int, float) and abs(one) <= MOST_CHIPS for one in values) else []


def _replay(fields: Fields, place: str, quiet: bool) -> Replay:
    seats, extras = len(fields.starting_stacks), as_json(fields.model_extra)
    told = Transcript.of(fields.actions, seats)
    amounts = [*fields.antes, *fields.blinds_or_straddles, *fields.sizes, *fields.starting_stacks]
    units = _units([amount for amount in (*amounts, *told.totals.values()) if amount is not None], extras)
    for at, total in zip(told.totals, _chips(told.totals.values(), units), strict=True):
        told.steps[at] = told.steps[at]._replace(total=total)
    _muck_unknown_losers(told, _numbers(extras, "winnings", seats))
    played = play_steps(_record(fields, told, units, extras), told.steps, place, quiet)
    if played.hand is None or played.error:
        return played
    played.hand = _as_far_as_known(played.hand, told)
    if None not in fields.starting_stacks and (recorded := _numbers(extras, "finishing_stacks", seats)):
        scaled = [stack * 10**units.decimals for stack in recorded]
        played.mismatch = result_differs(played.hand, scaled, place, raked=True)
    return played


def _chips(amounts: Iterable[Decimal | None], units: Units) -> list[int]:
    return [_UNKNOWN_STACK if amount is None else int(amount.scaleb(units.decimals)) for amount in amounts]


def _record(fields: Fields, told: Transcript, units: Units, extras: dict[str, Any]) -> dict[str, Any]:
    """The hand before any action."""
    stacks = _chips(fields.starting_stacks, units)
    # With two players PHH lists the forced bets the other way round.
    order = -1 if len(stacks) == 2 else 1
    antes, blinds = _chips(fields.antes[::order], units), _chips(fields.blinds_or_straddles[::order], units)
    rules = _ante_rules(antes, stacks, fields.ante_trimming_status)
    rules |= _blind_rules(blinds, [max(0, stack - ante) for stack, ante in zip(stacks, antes, strict=True)])
    rules |= _limit_rules(_chips(fields.sizes, units), rules["big_blind"], most_raises(told.steps))
    return {
        "game": holdem.GAME.name,
        "rules": rules | {"mucked": told.mucked},
        "seats": [{"name": name, "stack": stack} for name, stack in zip(_names(fields), stacks, strict=True)],
        "deck": deck_text(told.holes, told.board),
        "units": units._asdict(),
        **({"hand": extras["hand"]} if type(extras.get("hand")) is int else {}),
        **({"phh": extras} if extras else {}),
    }


def _names(fields: Fields) -> list[str]:
    given = fields.players or [""] * len(fields.starting_stacks)
    return [name or f"p{number}" for number, name in enumerate(given, 1)]


def _muck_unknown_losers(told: Transcript, winnings: Sequence[float]) -> None:
    """Where cards are never shown, the recorded winnings say who lost."""
    folded = {step.seat for step in told.steps if step.kind == "fold"}
    for seat, won in enumerate(winnings if any(winnings) else ()):
        if not won and HIDDEN in told.holes[seat] and seat not in (*folded, *told.mucked):
            told.mucked.append(seat)


def _ante_rules(antes: list[int], stacks: list[int], trimmed: bool) -> dict[str, Any]:
    paid = list(map(min, antes, stacks))
    if len(set(antes)) == 1 and (trimmed or paid == antes):
        return {"ante": antes[0]}
    if trimmed:
        return {"antes": [min(ante, sorted(paid)[-2]) for ante in paid]}
    return {"antes": antes, "dead_antes": True}


def _blind_rules(listed: list[int], chips: list[int]) -> dict[str, Any]:
    """A negative entry is a late post. In PHH a short blind lowers the price."""
    price = max(map(min, map(abs, listed), chips))
    blinds = [min(max(amount, 0), price) for amount in listed]
    small, big = sorted(map(abs, listed[:2]))
    rules: dict[str, Any] = {"small_blind": small, "big_blind": big or max(*listed, 1)}
    heads_up = len(listed) == 2
    usual = [big, small] if heads_up else [small, big, *[0] * (len(listed) - 2)]
    if blinds != usual or not big or (heads_up and small == big):
        rules["blinds"] = blinds
    if min(listed) < 0:
        rules["posts"] = [min(max(-amount, 0), price) for amount in listed]
    return rules


def _limit_rules(sizes: list[int], big_blind: int, raises: int) -> dict[str, Any]:
    rules: dict[str, Any] = {"min_bet": 0 if sizes[0] == big_blind else sizes[0]}
    if len(sizes) == 1:
        return rules | {"limit": "none"}
    return rules | {
        "big_bet": 0 if sizes[1] == 2 * sizes[0] else sizes[1],
        "max_raises": USUAL_CAP if raises <= USUAL_CAP else 0,
        "blind_counts": False,
    }


def _as_far_as_known(hand: Hand, told: Transcript) -> Hand:
    """The hand, one move short if its file stops before the result can be known."""
    state = cast(holdem.HoldemState, hand.state)
    if not hand.finished and len(told.board) > len(state.board):
        street = holdem.STREETS[state.betting.street]
        raise CardtableError(f"the {street} is dealt before the betting is over")
    rivals = [seat for seat in state.betting.live if seat not in told.mucked]
    unseen = not told.showdown and any(HIDDEN in told.holes[seat] for seat in rivals)
    if not (hand.finished and len(rivals) > 1 and (unseen or HIDDEN in state.board)):
        return hand
    if not hand.moves:
        raise CardtableError("the hand stops before the cards that decide it are shown")
    hand.marks["note"] = f"The file ends after '{hand.moves[-1].action}', before the result is known."
    return hand.at(len(hand.moves) - 1)
