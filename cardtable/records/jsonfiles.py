"""Hands as `.json` and `.jsonl`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import isfinite
from typing import Any

from pydantic_core import from_json

from cardtable.errors import CardtableError, quote
from cardtable.records.record import Replay, replay

MOST_NESTING = 50


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError(f"{quote(Counter(key for key, _ in pairs).most_common(1)[0][0])} is given twice")
    return data


def _finite(word: str) -> float:
    if not isfinite(number := float(word)):
        raise ValueError(f"{quote(word)} is not a finite number")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats, parse_constant=_finite, parse_float=_finite)


def _too_deep(value: Any, room: int = MOST_NESTING) -> bool:
    inner = value.values() if isinstance(value, dict) else value
    return room == 0 or any(_too_deep(part, room - 1) for part in inner if isinstance(part, dict | list))


def _value_at(text: str, start: int, file: str, line: int = 1) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends. The text begins on `line` of the file."""
    try:
        value, end = _DECODER.raw_decode(text, start)
        if isinstance(value, dict | list) and _too_deep(value):
            raise RecursionError
    except json.JSONDecodeError as error:
        hint = "; use straight quotes" if text[error.pos : error.pos + 1] in tuple("“”‘’") else ""
        cause = f", column {error.colno}: not valid JSON: {error.msg.removesuffix(' at').lower()}{hint}"
        raise CardtableError(f"{file}, line {line + error.lineno - 1}{cause}") from None
    except (ValueError, RecursionError) as error:
        cause = (
            f"nested deeper than the limit of {MOST_NESTING}"
            if isinstance(error, RecursionError)
            else str(error)
        )
        first = line + text.count("\n", 0, start)
        raise CardtableError(f"{file}, line {first}: {cause.partition(':')[0]}") from None
    return value, end


def _sound_part(text: str, error: CardtableError, place: str, quiet: bool) -> Replay:
    """A hand whose text breaks off after its deck, as far as it was written."""
    try:
        _DECODER.raw_decode(text)
    except json.JSONDecodeError as damage:
        with suppress(ValueError):
            part = from_json(text[: damage.pos], allow_partial=True, allow_inf_nan=False)
            if isinstance(part, dict) and "deck" in part and not _too_deep(part):
                return replace(replay(part, place, quiet), error=str(error), mismatch="")
    except (ValueError, RecursionError):
        pass
    return Replay(None, str(error), place=place)


def _skip(text: str, at: int, gaps: str = "") -> int:
    while at < len(text) and (text[at].isspace() or text[at] in gaps or text[at] == "\ufeff"):
        at += 1
    return at


def read_json(text: str, file: str, quiet: bool) -> Iterator[Replay]:
    """One hand, a list of hands, or hands one after another. A damaged file is read as far as it is sound."""
    at = _skip(text, 0)
    in_list = text.startswith("[", at)
    at, number = _skip(text, at + in_list), 0
    while at < len(text):
        if in_list and text[at] == "]":
            in_list, at = False, _skip(text, at + 1)
            continue
        number += 1
        try:
            value, end = _value_at(text, at, file)
        except CardtableError as error:
            yield _sound_part(text[at:], error, file, quiet)
            return
        at = _skip(text, end, ",")
        alone = number == 1 and at == len(text) and not in_list
        yield replay(value, file if alone else f"{file}, hand {number}", quiet)
    if in_list:
        yield Replay(None, f"{file}: the file ends before its list does, after hand {number}", place=file)


def read_jsonl(text: str, file: str, quiet: bool) -> Iterator[Replay]:
    """A hand on each line. A bad line does not stop the others."""
    lines = text.split("\n")
    if next((line.strip() for line in lines if line.strip()), "")[:1] == "[" or lines[0].strip() == "{":
        yield from read_json(text, file, quiet)
        return
    for number, line in enumerate(lines, 1):
        place, at = f"{file}, line {number}", _skip(line, 0)
        while at < len(line):
            try:
                value, end = _value_at(line, at, file, number)
            except CardtableError as error:
                yield _sound_part(line[at:], error, place, quiet)
                break
            yield replay(value, place, quiet)
            at = _skip(line, end, ",")


def dump(record: object) -> str:
    """JSON on one line. It is plain ASCII, so that it survives any editor's encoding."""
    return json.dumps(record)


def join_jsonl(lines: Sequence[str]) -> str:
    return "".join(line + "\n" for line in lines)


def join_json(lines: Sequence[str]) -> str:
    return lines[0] + "\n" if len(lines) == 1 else "[\n" + ",\n".join(lines) + "\n]\n"
