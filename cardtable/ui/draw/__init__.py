"""Draw's table."""

from cardtable.ui.draw.board import DrawBoard

BOARD = DrawBoard
TOOLS = {"&Jensen's net": "net:show_net"}
