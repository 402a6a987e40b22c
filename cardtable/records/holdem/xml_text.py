"""Parsing XML that others have written: no entities, and within limits."""

import re
from collections.abc import Iterator
from io import StringIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from cardtable.cards import Cards, parse_card
from cardtable.errors import CardtableError, quote

MOST_NESTING = 50
MOST_ELEMENTS = 20_000
"""In one hand."""


def games(text: str) -> Iterator[Element]:
    """Each `game`, as soon as it is read. Damage raises, after the hands before it."""
    depth = count = 0
    try:
        for event, element in iterparse(StringIO(text.lstrip()), ("start", "end")):
            depth, count = (depth + 1, count + 1) if event == "start" else (depth - 1, count)
            if depth > MOST_NESTING or count > MOST_ELEMENTS:
                raise CardtableError(
                    f"past the limit of {MOST_ELEMENTS:,} elements a hand, {MOST_NESTING} deep"
                )
            if event == "start":
                element.tag = element.tag.rpartition("}")[2].lower()
                element.attrib = {key.lower(): value for key, value in element.attrib.items()}
            elif element.tag == "game":
                yield element
                element.clear()
                count = 0
    except DefusedXmlException:
        raise CardtableError("the XML declares entities, which are not allowed") from None
    except ParseError as error:
        raise CardtableError(f"not valid XML: {error}") from None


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
