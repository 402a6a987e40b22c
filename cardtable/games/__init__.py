"""The games, and the registry through which everything else finds them."""

from cardtable.engine import Game
from cardtable.errors import CardtableError, unknown
from cardtable.games import blackjack, draw, holdem, rummy, stud
from cardtable.textfiles import as_name

GAMES: dict[str, Game] = {module.GAME.name: module.GAME for module in (stud, holdem, draw, blackjack, rummy)}


def find_game(name: str) -> Game:
    """A game by its name, in any letter case and spacing."""
    key = as_name(name).replace("-", "").replace("'", "").replace("’", "")
    if key not in GAMES:
        raise CardtableError(unknown("game", name, GAMES))
    return GAMES[key]
