"""PHH's TOML: cutting a file into hands, so that a bad one spoils no other, and writing values."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from typing import Any

from cardtable.errors import CardtableError
from cardtable.textfiles import parse_toml

MOST_HAND_CHARACTERS = 256 * 1024
_MOST_NESTING = 40
# A table's header, unless it stands in a string of several lines.
_HEADER = re.compile(
    r"""=[ \t]*+("{3}|'{3})(?s:.{0,9999}?)\1"""
    r"""|^[ \t\ufeff]*+\[[ \t]*+(?P<name>"[^"\n]*+"|'[^'\n]*+'|[\w-]++)[^\]\n,]*+\][ \t]*+(?:\#.*)?$""",
    re.MULTILINE,
)
_VARIANT = re.compile(r"""^[ \t]*+["']?variant["']?[ \t]*=""", re.MULTILINE | re.IGNORECASE)
_ACTIONS = re.compile(
    r"""^[ \t]*+actions[ \t]*+=[ \t]*+\[(?:[\s,]++|\#.*+|"[^"\n]*+"|'[^'\n]*+')*+""", re.MULTILINE
)


class _Number(Decimal):
    """A message quotes it as a number, not as Python."""

    def __repr__(self) -> str:
        return str(self)


def _sections(text: str) -> Iterator[tuple[str, int, str]]:
    """Each top-level table's name, first line and text. What comes before them has no name."""
    name, start, line = "", 0, 1
    for header in _HEADER.finditer(text):
        # A header with a dot adds to the hand above it.
        if header["name"] and not (header["name"] == name and text[header.end("name")] == "."):
            if not name and _VARIANT.search(text, 0, header.start()):
                break
            yield name, line, text[start : header.start()]
            name, start, line = header["name"], header.start(), line + text.count("\n", start, header.start())
    yield name, line, text[start:]


def _cut_short(section: str) -> dict[str, Any] | None:
    """The fields of a hand whose text breaks off after its actions begin, as far as the last whole action."""
    with suppress(CardtableError):
        if found := _ACTIONS.search(section[:MOST_HAND_CHARACTERS]):
            return parse_toml(section[: found.end()].lstrip("\ufeff") + "\n]", "", _Number, 1)
    return None


def tables(text: str, file: str) -> Iterator[tuple[str, Any, str]]:
    """Each hand's place, its fields as far as they can be read, and the error that stopped them, if any."""
    for name, line, section in _sections(text):
        place = f"{file}, hand [{name[:40]}] at line {line}" if name else file
        try:
            if len(section) > MOST_HAND_CHARACTERS:
                raise CardtableError(
                    f"{place}: longer than the limit of {MOST_HAND_CHARACTERS // 1024} KiB a hand"
                )
            fields = parse_toml(section.lstrip("\ufeff"), place, _Number, line)
        except CardtableError as error:
            part = _cut_short(section) or {}
            yield place, next(iter(part.values()), {}) if name else part, str(error)
            continue
        if name:
            yield from ((place, hand, "") for hand in fields.values())
        elif fields:
            yield place, fields, ""


def as_json(value: Any, room: int = _MOST_NESTING) -> Any:
    """A TOML value as one that a record can keep."""
    if not room:
        raise CardtableError(f"a field is nested deeper than the limit of {_MOST_NESTING}")
    if isinstance(value, dict):
        return {key: as_json(part, room - 1) for key, part in value.items()}
    if isinstance(value, list):
        return [as_json(part, room - 1) for part in value]
    if isinstance(value, Decimal):
        return float(value) if value.is_finite() and value.adjusted() < 300 else str(value)
    return value.isoformat() if isinstance(value, date | time) else value


def as_toml(value: Any) -> str:
    """A value on one line. tomlkit would do, but it takes minutes over a large file."""
    if isinstance(value, dict):
        return "{" + ", ".join(as_entry(key, part) for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, time):
        return value.isoformat()
    return json.dumps("" if value is None else value, ensure_ascii=False).replace("\x7f", "\\u007f")


def as_entry(key: str, value: Any) -> str:
    return f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else as_toml(key)} = {as_toml(value)}"


def join_one(hands: Sequence[str]) -> str:
    if len(hands) != 1:
        raise CardtableError(f"a .phh file holds one hand, not {len(hands):,}; name a .phhs file")
    return hands[0]


def join_many(hands: Sequence[str]) -> str:
    return "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, 1))
