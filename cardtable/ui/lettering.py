"""Ranks as SVG outlines, set from the glyphs that the deck's script writes out."""

import json
from functools import cache

from cardtable.paths import shipped

CAP_HEIGHT = 700
_GAP = 62
_TENTHS_SIZE = 0.72
# Squeezed further than this, a digit's upright strokes fade, so the whole label shrinks instead.
_NARROWEST = 0.7


@cache
def _glyphs() -> dict[str, tuple[int, str]]:
    """Each character's width and outline. Its ink starts at x = 0, and the top of a capital is at y = 0."""
    table = json.loads(shipped("assets", "cards", "glyphs.json").read_text(encoding="utf-8"))
    return {character: (width, outline) for character, (width, outline) in table.items()}


def lettering(label: str, height: float, room: float) -> str:
    """A label centred on the origin, at most `height` high and `room` wide, with its tenths set smaller."""
    paths, x, size = [], 0.0, 1.0
    for character in label:
        if character == ".":
            size = _TENTHS_SIZE
        width, outline = _glyphs()[character]
        place = f"translate({x:.0f} {CAP_HEIGHT * (1 - size):.0f}) scale({size:g})"
        paths.append(f'<path transform="{place}" d="{outline}"/>')
        x += (width + _GAP) * size
    total = x - _GAP * size
    across = min(height / CAP_HEIGHT, room / total)
    down = min(height / CAP_HEIGHT, across / _NARROWEST)
    place = f"scale({across:.4f} {down:.4f}) translate({-total / 2:.0f} {-CAP_HEIGHT // 2})"
    return f'<g transform="{place}">{"".join(paths)}</g>'
