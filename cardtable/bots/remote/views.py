"""A seat's view as versioned JSON, in any game."""

import json
from functools import cache
from random import Random
from typing import Any, get_type_hints

from cardtable.bots.remote.shapes import Shape, shape_of
from cardtable.engine import Game, View
from cardtable.errors import CardtableError, quote
from cardtable.games import find_game

VERSION = 1
"""It goes up when a field is removed or changes its meaning; a new field leaves it alone."""


@cache
def view_shape(game: Game) -> Shape:
    return shape_of(get_type_hints(game.state.view)["return"], game)


def write_view(view: View) -> str:
    fields = view_shape(find_game(view.game)).write(view)
    return json.dumps({"version": VERSION, "game": view.game, **fields}, separators=(",", ":"))


def parse_object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except ValueError as error:
        raise CardtableError(f"not valid JSON: {error!s:.100}") from None
    except RecursionError:
        raise CardtableError("the JSON is nested too deeply") from None
    if not isinstance(data, dict):
        raise CardtableError(f"should be a JSON object, not {quote(text)}")
    return data


def read_view(text: str) -> View:
    """The view of a seat that must act, or of a finished hand."""
    data = parse_object(text)
    if data.get("version") != VERSION:
        raise CardtableError(f"version should be {VERSION}, not {quote(data.get('version'))}")
    if not isinstance(data.get("game"), str):
        raise CardtableError("game is missing")
    game = find_game(data["game"])
    view: View = view_shape(game).read(data)
    game.check_seats(len(view.names))
    if view.seat not in range(len(view.names)):
        raise CardtableError(f"there is no seat {view.seat}")
    if not view.finished and view.to_act != view.seat:
        raise CardtableError(f"it is not the turn of seat {view.seat}")
    if not _possible(view):
        raise CardtableError("its fields contradict one another, or the rules")
    return view


def _possible(view: View) -> bool:
    """Whether a state that is built from the view agrees with it."""
    by_seat = (view.stacks, view.payoffs or view.names)
    if set(map(len, by_seat)) != {len(view.names)} or view.finished != (view.payoffs is not None):
        return False
    try:
        getattr(view, "cards", ())
        again = view.sample(Random(0)).view(view.seat)
    except (ArithmeticError, LookupError, MemoryError, TypeError, ValueError):
        return False
    return view.finished or write_view(again) == write_view(view)
