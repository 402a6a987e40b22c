"""The program's icon, drawn from its SVG in each system's format."""

import struct
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from cardtable.paths import shipped

SVG = shipped("assets", "icons", "cardtable.svg")
SIZES = (16, 32, 48, 64, 128, 256, 512)
_ICNS_KINDS = {32: b"ic11", 64: b"ic12", 128: b"ic07", 256: b"ic08", 512: b"ic09"}


def _png(size: int, path: Path) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    if not image.save(str(path)):
        raise OSError(f"{path} cannot be written")
    return path.read_bytes()


def _ico(pictures: dict[int, bytes]) -> bytes:
    """A header, an entry for each picture, then the pictures. Qt's own writer takes only one size."""
    entries, offset = b"", 6 + 16 * len(pictures)
    for size, png in pictures.items():
        entries += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return struct.pack("<3H", 0, 1, len(pictures)) + entries + b"".join(pictures.values())


def _chunk(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(body)) + body


def draw_icons(folder: Path) -> None:
    """Write SIZE.png, cardtable.ico and cardtable.icns."""
    folder.mkdir(parents=True, exist_ok=True)
    pictures = {size: _png(size, folder / f"{size}.png") for size in SIZES}
    (folder / "cardtable.ico").write_bytes(_ico({size: png for size, png in pictures.items() if size <= 256}))
    chunks = b"".join(_chunk(kind, pictures[size]) for size, kind in _ICNS_KINDS.items())
    (folder / "cardtable.icns").write_bytes(_chunk(b"icns", chunks))
