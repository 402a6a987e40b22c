"""The four suit signs, and where they stand on the number cards."""

from svg import INK, at, path

# Clubs, diamonds, hearts and spades, each about 100 high round the origin.
OUTLINES = (
    "M0-50C13-50 22-40 22-29C22-19 15-13 9-4C15-9 20-11 27-11C39-11 48-1 48 11C48 24 38 33 26 33"
    "C16 33 8 27 4 17C4 33 9 43 18 50H-18C-9 43-4 33-4 17C-8 27-16 33-26 33C-38 33-48 24-48 11"
    "C-48-1-39-11-27-11C-20-11-15-9-9-4C-15-13-22-19-22-29C-22-40-13-50 0-50z",
    "M0-53Q18-23 41 0Q18 23 0 53Q-18 23-41 0Q-18-23 0-53z",
    "M0 50C-11 29-47 6-47-22C-47-38-37-48-24-48C-12-48-3-40 0-28C3-40 12-48 24-48C37-48 47-38 47-22"
    "C47 6 11 29 0 50z",
    "M0-52C11-32 44-14 44 11C44 25 35 33 24 33C15 33 8 28 4 20C4 34 9 43 18 50H-18C-9 43-4 34-4 20"
    "C-8 28-15 33-24 33C-35 33-44 25-44 11C-44-14-11-32 0-52z",
)

# For each rank, the rows of the two outer columns and those of the middle one.
_ROWS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (70, 280)),
    3: ((), (70, 175, 280)),
    4: ((70, 280), ()),
    5: ((70, 280), (175,)),
    6: ((70, 175, 280), ()),
    7: ((70, 175, 280), (122,)),
    8: ((70, 175, 280), (122, 228)),
    9: ((70, 138, 212, 280), (175,)),
    10: ((70, 140, 210, 280), (105, 245)),
}


def pip(suit: int, x: float, y: float, height: float, fill: str = INK, turn: float = 0) -> str:
    return at(x, y, path(OUTLINES[suit], fill), scale=height / 100, turn=turn)


def pips(rank: int, suit: int) -> str:
    outer, middle = _ROWS[rank]
    places = [(x, y) for x in (89, 161) for y in outer] + [(125, y) for y in middle]
    height = 60 if rank <= 3 else 45 if rank <= 8 else 39 if suit == 0 else 42
    return "".join(pip(suit, x, y, height, turn=180 * (y > 175)) for x, y in places)
