"""Parsing XML that others have written: no entities, and within limits."""

import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from cardtable.cards import Cards, parse_card
from cardtable.errors import CardtableError, quote

MOST_NESTING = 50
MOST_ELEMENTS = 20_000
"""In one hand."""
_GAME_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|(?P<start><game[\s/>])|(?P<end></game\s*+>)",
    re.DOTALL | re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)[\w.:-]++;")
_DECLARES = "the XML declares entities, which are not allowed"


def games(text: str) -> Iterator[Element | CardtableError]:
    """Each `game` as soon as it is read, or what is wrong with it."""
    done = 0
    try:
        for game in _parse(text, 0):
            done += 1
            yield game
    except CardtableError as damage:
        yield from _salvage(text, done, damage)


def _salvage(text: str, done: int, damage: CardtableError) -> Iterator[Element | CardtableError]:
    """A parser stops at the first damage, so each later hand is parsed by itself, without any DOCTYPE."""
    blamed = False
    if str(damage) != _DECLARES or any(_ENTITY.search(piece) for piece, _ in _pieces(text)):
        for piece, lines in islice(_pieces(text), done, None):
            try:
                yield next(_parse(piece, lines))
            except CardtableError as error:
                blamed = True
                yield error
    if not blamed:
        yield damage


def _pieces(text: str) -> Iterator[tuple[str, int]]:
    """The text of each `game`, closed or not, and how many lines come before it."""
    start, lines, inside = 0, 0, False
    for tag in _GAME_TAG.finditer(text):
        if inside and tag.lastgroup:
            yield text[start : tag.end() if tag["end"] else tag.start()], lines
            inside = False
        if tag["start"]:
            start, lines, inside = tag.start(), lines + text.count("\n", start, tag.start()), True
    if inside:
        yield text[start:], lines


def _parse(text: str, lines: int) -> Iterator[Element]:
    depth = count = 0
    body, inside = text.lstrip(), False
    try:
        for event, element in iterparse(StringIO(body), ("start", "end")):
            depth, count = (depth + 1, count + 1) if event == "start" else (depth - 1, count)
            if depth > MOST_NESTING or count > MOST_ELEMENTS:
                raise CardtableError(
                    f"past the limit of {MOST_ELEMENTS:,} elements a hand, {MOST_NESTING} deep"
                )
            if event == "start":
                element.tag = element.tag.rpartition("}")[2].lower()
                element.attrib = {key.lower(): value for key, value in element.attrib.items()}
                if inside and element.tag == "game":
                    raise CardtableError("not valid XML: a <game> is not closed")
                inside = inside or element.tag == "game"
            elif element.tag == "game":
                yield element
                element.clear()
                count, inside = 0, False
    except DefusedXmlException:
        raise CardtableError(_DECLARES) from None
    except ParseError as error:
        line = lines + text.count("\n", 0, len(text) - len(body)) + error.position[0]
        cause = str(error).partition(": line")[0]
        if cause.startswith("undefined entity"):
            raise CardtableError(f"line {line}: XML entities are not allowed") from None
        raise CardtableError(f"not valid XML: {cause} at line {line}") from None


def attribute(element: Element, name: str) -> str:
    if name not in element.attrib:
        raise CardtableError(f"a <{element.tag}> has no {name}")
    return element.attrib[name]


def word(element: Element, name: str) -> str:
    return attribute(element, name).strip().lower()


def number(element: Element, name: str) -> int:
    text = attribute(element, name).strip()
    if not re.fullmatch(r"-?[0-9]{1,18}(\.0*)?", text):
        raise CardtableError(f"a <{element.tag}>'s {name} should be a whole number, not {quote(text)}")
    return int(text.partition(".")[0])


def cards_in(element: Element, path: str) -> Cards:
    return tuple(
        parse_card(word(card, "rank") + word(card, "suit")) for card in element.iterfind(f"{path}/card")
    )
