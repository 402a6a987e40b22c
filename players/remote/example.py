"""A bot in Python's standard library alone. It plays every game, over either protocol.

python example.py 8000    is a web bot at http://127.0.0.1:8000/
python example.py         is a program bot: it answers one request on standard input
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl
from xml.etree import ElementTree


def decide(pocket: str, actions: list[str], state: str) -> str:
    """Raise with a pair that uses one of its own cards, and otherwise go along."""
    if not actions:
        return ""  # A finished hand, sent to learn from.
    ranks = [card[:-1] for card in pocket.split()]
    if speaks_json := state.startswith("{"):
        board = [card[:-1] for card in json.loads(state).get("board", [])]
    else:
        board = [card.attrib["rank"] for card in ElementTree.fromstring(state).iterfind("community/card")]
    paired = any((ranks + board).count(rank) > 1 for rank in ranks)
    wishes = ["raise", "bet"] if paired else []
    wishes += ["check", "call", "allin", "stand", "decline", "meld", "lay", "discard"]
    action = next((one for wish in wishes for one in actions if one.split()[0] == wish), actions[0])
    reason = "I hold a pair." if paired else "I go along."
    return json.dumps({"action": action, "reason": reason}) if speaks_json else action


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        reply = decide(form.get("pocket", ""), form.get("actions", "").splitlines(), form["state"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(reply.encode())


if len(sys.argv) > 1:
    server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
    print(f"http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
else:
    name, pocket, _, *rest = sys.stdin.buffer.read().decode().split("\n")
    end = rest.index("")
    print(decide(pocket, rest[:end], "\n".join(rest[end + 1 :])))
