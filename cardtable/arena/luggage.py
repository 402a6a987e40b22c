"""The files beside a Python player that it needs on another machine."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardtable.bots.hosting.source import Source
from cardtable.errors import CardtableError
from cardtable.textfiles import MIB, decode

MOST_BYTES = 16 * MIB


def luggage_of(source: Source) -> dict[str, bytes]:
    """By relative path: the modules in its folder that it imports, and the files that its code names."""
    if source.kind != "python" or source.path is None:
        return {}
    folder, texts, room = source.path.resolve().parent, [source.text], MOST_BYTES
    files: dict[str, bytes] = {}
    while texts:
        for path in _needed(texts.pop(), folder):
            name = path.relative_to(folder).as_posix()
            if name in files:
                continue
            if (room := room - path.stat().st_size) < 0:
                raise CardtableError(f"{source.path}: its files pass the limit of {MOST_BYTES // MIB} MiB")
            files[name] = path.read_bytes()
            if path.suffix == ".py":
                texts.append(decode(files[name]))
    return files


def _needed(text: str, folder: Path) -> Iterator[Path]:
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    yield from _module(alias.name, folder)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield from _module(node.module, folder)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield from _file(node.value, folder)


def _module(name: str, folder: Path) -> Iterator[Path]:
    top = name.partition(".")[0]
    if top != "cardtable":
        yield from _file(f"{top}.py", folder)
        yield from (folder / top).rglob("*.py")


def _file(name: str, folder: Path) -> Iterator[Path]:
    with suppress(OSError, ValueError):
        path = folder / name
        if ".." not in path.parts and path.is_relative_to(folder) and path.is_file():
            yield path


def unpack(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
