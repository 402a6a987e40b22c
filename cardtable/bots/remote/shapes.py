"""How a value is written as JSON, read back and described, worked out from its type."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from cardtable.cards import Card, card_text, parse_card
from cardtable.engine import Action, Game, Rules
from cardtable.errors import CardtableError, located, quote

_CARD = r"^(\?\?|([TJQKA]|[0-9]{1,2}(\.[0-9])?)[cdhs])$"
_SIZED = re.compile(r"([a-z]+ ([0-9]{1,18}))(?:\.\.([0-9]{1,18}))?")
_LARGEST = 10**18
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}
Schema = dict[str, Any]
Notes = Callable[[type], Mapping[str, str]]
"""Gives the descriptions of a class's fields."""


class Shape(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]
    schema: Callable[[Notes], Schema]


@cache
def shape_of(hint: Any, game: Game) -> Shape:
    """Cards and actions are text, tuples are arrays, and named tuples and dataclasses are objects."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Card:
        return Shape(card_text, lambda data: parse_card(_typed(data, str)), _text(pattern=_CARD))
    if hint is Action:
        return Shape(lambda action: action.offer, lambda data: _action(_typed(data, str), game), _text())
    if hint in (bool, int, float, str):
        return Shape(hint, lambda data: _typed(data, hint), lambda _: {"type": _JSON_TYPES[hint]})
    if origin is Literal:
        return Shape(lambda value: value, lambda data: _choice(data, parts), lambda _: {"enum": list(parts)})
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        return _optional(shape_of(parts[0], game))
    if origin is tuple and parts[1:] == (...,):
        return _array(shape_of(parts[0], game))
    if isinstance(hint, type) and issubclass(hint, Rules):
        return _rules(game)
    if isinstance(hint, type) and (is_dataclass(hint) or hasattr(hint, "_fields")):
        return _object(hint, game)
    raise TypeError(f"a view's field of type {hint} has no JSON form")


def _typed(data: Any, kind: type) -> Any:
    if type(data) is not kind and (kind, type(data)) != (float, int):
        raise CardtableError(f"should be a JSON {_JSON_TYPES[kind]}, not {quote(data)}")
    if kind is int and abs(data) > _LARGEST:
        raise CardtableError("the number is too large")
    return data


def _text(**limits: str) -> Callable[[Notes], Schema]:
    return lambda _: {"type": "string", **limits}


def _choice(data: Any, choices: tuple[Any, ...]) -> Any:
    if data not in choices:
        raise CardtableError(f"should be one of {', '.join(map(str, choices))}, not {quote(data)}")
    return data


def _action(text: str, game: Game) -> Action:
    # A game's own parser reads neither a range of sizes, nor a word that only its history uses.
    if sized := _SIZED.fullmatch(text):
        return Action(sized[1], int(sized[2]), most=int(sized[3] or 0))
    return game.state.parse(text)


def _optional(inner: Shape) -> Shape:
    return Shape(
        lambda value: None if value is None else inner.write(value),
        lambda data: None if data is None else inner.read(data),
        lambda notes: {"anyOf": [inner.schema(notes), {"type": "null"}]},
    )


def _array(item: Shape) -> Shape:
    return Shape(
        lambda values: list(map(item.write, values)),
        lambda data: tuple(map(item.read, _typed(data, list))),
        lambda notes: {"type": "array", "items": item.schema(notes)},
    )


def _rules(game: Game) -> Shape:
    return Shape(
        lambda rules: rules.model_dump(mode="json"),
        lambda data: game.make_rules(_typed(data, dict)),
        lambda _: game.rules.model_json_schema(),
    )


def _object(kind: Any, game: Game) -> Shape:
    hints = get_type_hints(kind, include_extras=True)
    names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind._fields
    shapes = {name: shape_of(hints[name], game) for name in names}

    def read(data: Any) -> Any:
        given, values = _typed(data, dict), {}
        for name, shape in shapes.items():
            if name not in given:
                raise CardtableError(f"{name} is missing")
            with located(name):
                values[name] = shape.read(given[name])
        return kind(**values)

    def schema(notes: Notes) -> Schema:
        said = {name: {"description": note} for name, note in notes(kind).items()}
        properties = {name: said.get(name, {}) | shape.schema(notes) for name, shape in shapes.items()}
        return {"type": "object", "required": list(shapes), "properties": properties}

    return Shape(
        lambda value: {name: shape.write(getattr(value, name)) for name, shape in shapes.items()},
        read,
        schema,
    )
