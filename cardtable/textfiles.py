"""Reading text as people save it, and writing it so that a crash loses nothing."""

import codecs
import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardtable.errors import CardtableError, os_cause

MIB = 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# tomllib takes quadratic time over a key of many dotted parts.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+[\w"'-]++[ \t]*+){50}""")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with no byte-order mark and with plain line ends."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        fallback = "cp1252" if encoding == "utf-8" else encoding
        text = data.removeprefix(codecs.BOM_UTF8).decode(fallback, errors="replace")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MIB) -> str:
    """A file's text; a file of more than `limit` bytes is refused."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            too_large = size > limit
            # `read` reserves all that it is asked for. A pipe has no size.
            data = b"" if too_large else file.read(size or limit + 1)
    except OSError as error:
        raise CardtableError(f"{path}: {os_cause(error)}") from error
    if too_large or len(data) > limit:
        raise CardtableError(f"{path}: the file is larger than the limit of {limit / MIB:g} MiB")
    return decode(data)


def parse_toml(
    text: str, source: object, number: Callable[[str], Any] = float, line: int = 1
) -> dict[str, Any]:
    """A TOML document that starts on `line` of `source`. `number` reads what has a decimal point."""
    try:
        if _LONG_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text, parse_float=number)
    except (ValueError, ArithmeticError) as error:
        cause = re.sub("(?<=at line )[0-9]+", lambda found: str(int(found[0]) + line - 1), str(error))
        raise CardtableError(f"{source}: not valid TOML: {cause}") from error
    except RecursionError:
        raise CardtableError(f"{source}: the TOML is nested too deeply") from None


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that it is never seen half written."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe is written to, never replaced.
            path.write_text(text, encoding="utf-8", errors="replace")
            return
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CardtableError(f"{path}: cannot write: {os_cause(error)}") from error


def as_key(name: str) -> str:
    """A key in any letter case and spacing, as `min_bet`."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def as_name(name: str) -> str:
    """A name in any letter case and spacing, as `classic-stud`."""
    return as_key(name).replace("_", "-")


def counted(number: int, noun: str) -> str:
    """`1 hand`, `2,000 hands`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def one_line(text: str) -> str:
    """A user's text without line breaks, or control codes that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+", " ", text)
