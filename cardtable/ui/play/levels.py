"""Who sits down on one click."""

from itertools import cycle

from cardtable.engine import HUMAN
from cardtable.ui.table.board import board_for

LEVELS = {
    "easy": ("mcts:n=10", "steady", "rule"),
    "normal": ("mcts", "rule", "bayes", "rule"),
    "hard": ("bayes", "mcts", "bayes"),
}


def line_up(game: str, level: str) -> list[str]:
    board, bots = board_for(game), cycle(LEVELS[level])
    return [HUMAN if seat == board.your_seat else next(bots) for seat in range(board.usual_seats)]
