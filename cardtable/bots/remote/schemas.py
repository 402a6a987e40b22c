"""The JSON Schema of each game's view. `python -m cardtable.bots.remote.schemas FOLDER` writes them."""

import ast
import inspect
import json
import sys
from itertools import pairwise
from pathlib import Path

from cardtable.bots.remote.views import VERSION, view_shape
from cardtable.engine import Game
from cardtable.games import GAMES
from cardtable.textfiles import write_text


def _notes(kind: type) -> dict[str, str]:
    """The docstring under each field, in the class and those that it builds on."""
    notes = {}
    for base in reversed([base for base in kind.__mro__ if vars(base).get("__annotations__")]):
        (definition,) = ast.parse(inspect.getsource(base)).body
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(note))):
                    notes[name] = " ".join(note.split())
    return notes


def schema_text(game: Game) -> str:
    fields = view_shape(game).schema(_notes)
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.title}: what one seat may know",
        "description": "Seats count from 0. A card that this seat cannot see is '??'. None stands for null.",
        "type": "object",
        "required": ["version", "game", *fields["required"]],
        "properties": {"version": {"const": VERSION}, "game": {"const": game.name}, **fields["properties"]},
    }
    return json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    for one in GAMES.values():
        write_text(Path(sys.argv[1], f"{one.name}.json"), schema_text(one))
