"""`cardtable convert`: hands from one format to another."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from cardtable.cli.common import warn
from cardtable.errors import CardtableError


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A file of hands.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="Its ending names the format.")],
) -> None:
    """Convert between .json, .jsonl, .phh, .phhs and .xml."""
    from cardtable.records import read_hands

    replays = read_hands(source, quiet=True)
    if target.exists() and target.samefile(source):
        raise CardtableError(f"{target}: the input and the output are the same file")

    def hands() -> Iterable[tuple[str, dict[str, Any] | None]]:
        for played in replays:
            if played.error or played.mismatch:
                warn(played.error or played.mismatch)
            yield played.place, None if played.error else played.record()

    export(target, hands())


def export(path: Path, hands: Iterable[tuple[str, dict[str, Any] | None]]) -> None:
    """Write the records that the file can hold. Each comes with its place, and is None if it was bad."""
    from cardtable.records.files import format_of, write_texts

    write, texts, left_out = format_of(path).write, [], 0
    for place, record in hands:
        try:
            texts += [write(record)] if record else []
            left_out += not record
        except CardtableError as error:
            warn(f"{place}: {error}")
            left_out += 1
    if texts or not left_out:
        write_texts(path, texts)
        rest = f"; {left_out:,} left out" if left_out else ""
        print(f"Wrote {len(texts):,} hand{'' if len(texts) == 1 else 's'} to {path}{rest}.")
    if left_out:
        raise typer.Exit(1)
