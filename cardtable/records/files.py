"""Files of hands, in the format that their ending names."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.errors import CardtableError, located
from cardtable.records import jsonfiles
from cardtable.records.holdem import phh_reading, phh_text, phh_writing, xml_reading, xml_writing
from cardtable.records.record import Replay
from cardtable.textfiles import MIB, counted, read_text, write_text

MOST_BYTES = 1024 * MIB


class Format(NamedTuple):
    read: Callable[[str, str, bool], Iterator[Replay]]
    """From the text, the file's name, and whether to make no events."""
    write: Callable[[dict[str, Any]], str]
    """One record's text; raises if the format cannot hold it."""
    join: Callable[[Sequence[str]], str]
    sign: str
    """A word that each hand has once."""


FORMATS = {
    ".json": Format(jsonfiles.read_json, jsonfiles.dump, jsonfiles.join_json, '"seats"'),
    ".jsonl": Format(jsonfiles.read_jsonl, jsonfiles.dump, jsonfiles.join_jsonl, '"seats"'),
    ".phh": Format(phh_reading.read_phh, phh_writing.write_phh, phh_text.join_one, "starting_stacks"),
    ".phhs": Format(phh_reading.read_phh, phh_writing.write_phh, phh_text.join_many, "starting_stacks"),
    ".xml": Format(xml_reading.read_xml, xml_writing.write_game, xml_writing.join_games, "<table"),
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise CardtableError(f"{path}: a file of hands must end in one of {', '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


def holds_hands(path: Path) -> bool:
    return any(suffix.lower() in FORMATS for suffix in path.suffixes[-2:])


def read_hands(path: Path, quiet: bool = False) -> Iterator[Replay]:
    """Each hand of a file, replayed. A bad hand carries its error; a file that cannot be read raises."""
    return count_and_read(path, quiet)[1]


def count_and_read(path: Path, quiet: bool) -> tuple[int, Iterator[Replay]]:
    """About how many hands a file has, for a progress bar, and the hands."""
    text = read_text(path, MOST_BYTES)
    if not text.strip():
        raise CardtableError(f"{path}: the file is empty")
    # An editor may have added an ending of its own, as in `hand.json.txt`.
    known = [FORMATS[suffix.lower()] for suffix in path.suffixes if suffix.lower() in FORMATS]
    kind = known[-1] if known else FORMATS[".json"]
    return text.count(kind.sign), kind.read(text, str(path), quiet)


def write_hands(path: Path, records: Iterable[dict[str, Any]]) -> int:
    """Replace the file with these hands, and say how many they were. If one does not fit, nothing changes."""
    write, texts = format_of(path).write, []
    for number, record in enumerate(records, 1):
        with located(f"{path}, hand {number}"):
            texts.append(write(record))
    write_texts(path, texts)
    return len(texts)


def export_hands(
    path: Path, hands: Iterable[tuple[str, dict[str, Any] | None]], warn: Callable[[str], object]
) -> tuple[str, bool]:
    """Write the records that the file can hold. Each comes with its place, and is None if it was bad.

    The result is a sentence on what was written, if anything was, and whether every hand was.
    """
    write, texts, left_out = format_of(path).write, [], 0
    for place, record in hands:
        try:
            texts += [write(record)] if record else []
            left_out += not record
        except CardtableError as error:
            warn(f"{place}: {error}")
            left_out += 1
    if left_out and not texts:
        return "", False
    write_texts(path, texts)
    rest = f"; {left_out:,} left out" if left_out else ""
    return f"Wrote {counted(len(texts), 'hand')} to {path}{rest}.", not left_out


def write_texts(path: Path, texts: Sequence[str]) -> None:
    """Replace the file with hands that its format has written."""
    with located(path):
        text = format_of(path).join(texts)
    write_text(path, text)
