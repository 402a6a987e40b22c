"""Files of hands, in the format that their ending names."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.errors import CardtableError, located
from cardtable.records import jsonfiles
from cardtable.records.record import Replay
from cardtable.textfiles import MIB, read_text, write_text

MOST_BYTES = 1024 * MIB


class Format(NamedTuple):
    read: Callable[[str, str, bool], Iterator[Replay]]
    """From the text, the file's name, and whether to make no events."""
    write: Callable[[Iterable[dict[str, Any]]], str]


FORMATS = {
    ".json": Format(jsonfiles.read_json, jsonfiles.write_json),
    ".jsonl": Format(jsonfiles.read_jsonl, jsonfiles.write_jsonl),
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise CardtableError(f"{path}: a file of hands must end in one of {', '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


def read_hands(path: Path, quiet: bool = False) -> Iterator[Replay]:
    """Each hand of a file, replayed. A bad hand carries its error; a file that cannot be read raises."""
    text = read_text(path, MOST_BYTES)
    if not text.strip():
        raise CardtableError(f"{path}: the file is empty")
    # An editor may have added an ending of its own, as in `hand.json.txt`.
    known = [FORMATS[suffix.lower()] for suffix in path.suffixes if suffix.lower() in FORMATS]
    return (known[-1] if known else FORMATS[".json"]).read(text, str(path), quiet)


def write_hands(path: Path, records: Iterable[dict[str, Any]]) -> int:
    """Replace the file with these hands, and say how many they were."""
    write, hands = format_of(path).write, list(records)
    with located(path):
        text = write(hands)
    write_text(path, text)
    return len(hands)
