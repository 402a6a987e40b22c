"""Faces, hair and beards. The origin is between the eyes, and everyone looks to the right."""

from svg import GOLD, LINE, PAPER, at, disc, line, path, shape

SKIN = "#fbe3c8"
SHADE = "#eec3a0"
_LIPS = "#c03a3f"
_BLUSH = "#f7c9b2"
_IRIS = "#35507f"

_BROAD = "M-20-24C-22-8-21 4-18 13C-14 22-4 29 5 29C12 29 18 20 20 10C22 3 21.5-3 20.5-6C21.5-12 21-18 20-24z"
_FINE = "M-19-24C-21-8-20 3-16 12C-12 20-2 28 5 28C10 28 16 18 19 9C21 3 20.5-3 19.8-6C21-12 20-18 19-24z"
_PROFILE = (
    "M-14-24H16C18-16 20-10 19-5C20 0 24 5 25.5 8.5C25 11 22 11 20 11.5C20 13.5 21.5 14.5 21 16"
    "L19.5 17.3L20.5 19C20 21 18.5 21 18.5 22.5C20 28 16 30 11 29C2 27-8 20-14 10z"
)

# An outline and its strands: long, forked, rounded and curled.
_BEARD_TOP = "M-20-2C-18 8-12 13-5 15C-2 23 13 24 16 15C19 13 20 9 21 5"
_BEARDS = (
    (
        "C25 20 22 34 17 48C12 46 8 41 5 36C2 42-3 46-9 48C-16 36-24 20-20-2z",
        (
            "M-15 15C-14 26-10 34-8 42M-8 21C-7 28-4 32-4 39M0 26Q1 31 0 36M9 26Q9 33 13 40"
            "M15 23Q17 31 16 40M5 27V35"
        ),
    ),
    (
        "C25 16 24 30 18 36C14 42 8 42 5 41C-2 43-8 40-11 36C-20 30-24 14-20-2z",
        (
            "M-16 14Q-16 25-10 31M-9 21Q-8 30-3 36M-1 26Q0 33 3 37M7 27Q8 32 8 37M14 24Q16 30 13 36"
            "M20 18Q21 25 18 31"
        ),
    ),
    (
        "C25 14 26 24 21 29C23 36 17 40 13 39C11 46 1 47-2 40C-8 42-14 37-12 32C-22 28-23 12-20-2z",
        (
            "M-16 15C-17 24-11 28-9 24M-8 28C-8 36-2 37-1 32M3 28C0 38 7 43 9 37M11 27C17 29 17 35 13 35"
            "M19 19Q22 25 17 26"
        ),
    ),
    (
        "C25 20 20 38 7 52C-10 42-24 22-20-2z",
        (
            "M-15 15C-14 26-8 36 0 43M-8 21C-6 30 0 37 4 45M0 26Q2 35 6 41M7 27Q9 35 8 44"
            "M13 24Q14 32 11 40M19 18Q19 26 16 33"
        ),
    ),
)


def _strands(outline: str) -> str:
    return f'<g opacity=".55">{line(outline, LINE, 0.7)}</g>'


def neck() -> str:
    return (
        path("M-12 14C-11 24-11 29-17 33L0 46L17 33C11 30 11 26 12 20z", SKIN)
        + path("M-11.5 18L11.6 22V28C4 35-6 30-11.5 23z", SHADE)
        + line("M-12 14C-11 24-11 29-17 33M17 33C11 30 11 26 12 20", LINE, 1)
    )


def _eye(lashes: bool) -> str:
    return (
        path("M-5.5 .4C-3-3.2 3-3.4 5.5 .8C2 3-2.5 3-5.5 .4z", PAPER, "#a8775c", 0.5)
        + path(disc(1, -0.1, 2.4), _IRIS)
        + path(disc(1, -0.1, 1.3), LINE)
        + line(
            "M-7.2-.6Q-6.2 .3-5.5 .2C-3-3.2 3-3.4 5.5 .8" if lashes else "M-6 .6C-3-3.2 3-3.4 5.5 .8",
            LINE,
            1.25,
        )
        + line("M-4.5-2.6C-2-4.8 2.5-4.8 5-2", "#b9876a", 0.5)
    )


def face(fine: bool = False, smiling: bool = False) -> str:
    """A three-quarter face: a man's, or with `fine` a woman's."""
    outline = _FINE if fine else _BROAD
    brows = "M-12.5-7.5C-9-11-3-11.2 1-8.6M9-8C11-10.4 15.5-10.8 18.5-8.5"
    return (
        path(outline, SKIN)
        + path("M-19-24C-21-8-20 3-16 12C-13 18-7 23-2 26C-13 16-17 2-14-13L19-14V-24z", SHADE)
        + path(disc(-6.5, 9.5, 5) + disc(15.8, 9, 2.8), _BLUSH)
        + path(outline, "none", LINE, 1)
        + at(-5.5, -2, _eye(fine))
        + f'<g transform="translate(14 -2) scale(.78 .96)">{_eye(False)}</g>'
        + line(brows, LINE, 0.9 if fine else 1.5)
        + path("M6.5-5C5.5 1 5.5 5 3.5 8.5L7 10.8L10.5 9C9 5 7.5 0 6.5-5z", "#f5d3b4")
        + line("M9-8C6.5-4 8.5 3 11 8.5C10.5 10.5 8.5 11 6.8 10.8M4.8 10.4Q2.6 10 3.4 8", LINE, 0.8)
        + _mouth(fine, smiling)
    )


def _mouth(fine: bool, smiling: bool) -> str:
    if smiling:
        return path("M-2 14.5Q7 18 13.5 14.5Q12 22.5 6 22.5Q0 22-2 14.5z", _LIPS, LINE, 0.7) + path(
            "M0 15.7Q7 18.2 12.3 15.7L11.5 18Q6 20 1 18z", PAPER
        )
    lips = "M.5 16.8Q3.5 15.8 5 14.8L6.5 15.5L7.8 14.8Q9.5 16 11.5 16.6Q9.5 20.6 6.4 20.6T.5 16.8z"
    return path(lips, _LIPS if fine else "#dd8d7a") + line("M0 16.6Q6.5 18.4 11.8 16.4", LINE, 0.7)


def profile() -> str:
    return (
        shape(_PROFILE, SKIN)
        + path(disc(7, 10, 5), _BLUSH)
        + path("M7-1.6Q11-5.5 15.2-3.4L14.5 .6Q11 1.2 7-1.6z", PAPER, "#a8775c", 0.5)
        + path("M13.6-3.9a1.7 2.3 0 1 0 .1 0z", LINE)
        + line("M6.5-1.4Q11-5.5 15.8-3.4M5.5-7.5Q11-11 17.5-8.3", LINE, 1.3)
        + path("M14 17.2L20.8 15.3L19.5 17.3L20.2 19.5Q17 20 14 17.2z", "#dd8d7a")
        + line("M13.5 16.7Q16 17.8 19.5 17.3M20.5 9.5Q16.5 10.5 17.5 6.8", LINE, 0.8)
    )


def beard(suit: int, colour: str) -> str:
    outline, strands = _BEARDS[suit]
    moustache = (
        "M6.5 12.5C2 10.5-2 14-5 15.5Q-8 16.5-10 14.5C-9 21 1 19.5 6.5 15.3"
        "C11 19 19 20 20.5 14Q18.5 16 16 14.8C13.5 13 10 10.8 6.5 12.5z"
    )
    return shape(_BEARD_TOP + outline, colour) + _strands(strands) + path(moustache, colour, LINE, 0.8)


def _curl(x: float, y: float, colour: str, flip: bool = False) -> str:
    spiral = line("M5.5 1C4-5-3.5-4-3.5 .5C-3.5 4 1.5 4 1.5 .8", LINE, 0.7)
    return at(x, y, shape(disc(0, 0, 6), colour), spiral, flip=flip)


def locks(colour: str) -> str:
    """Hair to the shoulders, behind the face."""
    return (
        shape("M-22-22C-31-10-27 4-33 20L-22 32H22L31 20C26 6 30-10 22-22z", colour)
        + _strands("M-24-14C-28-2-25 8-30 18M-22-4C-24 6-22 14-25 24M24-12C26 0 24 8 28 18M22 8Q22 16 24 24")
        + _curl(-31, 24, colour)
        + _curl(-22, 30, colour)
        + _curl(28, 25, colour, flip=True)
    )


def bob(colour: str, side_on: bool) -> str:
    """A page's hair, over the ear."""
    if side_on:
        return (
            shape("M-21-22H17Q18-15 14-13Q6-12 2-16C1-6-2 4 0 16L-6 24L-27 22C-29 8-30-10-21-22z", colour)
            + _strands(
                "M-3-15C-6-4-7 6-5 16M-9-15C-13-4-13 8-11 17M-15-15C-19-4-19 8-17 17M-21-14C-25-4-24 8-23 16"
            )
            + "".join(_curl(x, y, colour) for x, y in ((-25, 20), (-15, 23), (-5, 21)))
        )
    return (
        shape("M-22-22H21L21.5-12Q15-12 11-17Q2-11-12-15C-16-6-17 4-14 16L-28 18C-28 6-31-10-22-22z", colour)
        + _strands("M-17-14C-21-4-20 6-18 14M-22-14C-26-4-24 6-24 14")
        + _curl(-27, 19, colour)
        + _curl(-18, 21, colour)
    )


def far_bob(colour: str) -> str:
    return (
        shape("M18-22C29-12 27 4 28 18L8 24z", colour)
        + _strands("M23-10Q25 2 23 14")
        + _curl(23, 20, colour, True)
    )


def long_hair(colour: str) -> str:
    return shape(
        (
            "M-20-24C-32-14-27 0-30 10C-33 20-28 24-31 34Q-28 44-16 40H16Q28 44 30 33C27 24 32 18 29 8"
            "C26-2 31-14 20-24z"
        ),
        colour,
    ) + _strands(
        "M-25 2C-29 14-22 22-26 36M-20 12C-22 22-17 28-20 38M24 4C28 14 22 24 25 36M19 16Q17 28 19 38"
    )


def parting(colour: str) -> str:
    """A queen's hair swept back from her brow, and her earring."""
    return (
        shape(
            (
                "M5-20C0-12-10-14-14-6C-16-1-16 4-18 8C-27 4-29-14-19-26H20C28-16 27-2 21 4C21-8 16-15 10-15"
                "Q7-16 5-20z"
            ),
            colour,
        )
        + _strands("M-2-19C-10-17-19-14-19 2M-12-20C-20-16-24-8-22 0M11-19C19-17 23-10 23-3")
        + path(disc(-17.5, 10, 1.7), GOLD, LINE, 0.5)
        + path("M-17.5 11.5c-4 5-2 7 0 7s4-2 0-7z", PAPER, LINE, 0.6)
    )
