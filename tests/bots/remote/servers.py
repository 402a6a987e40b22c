"""Web bots on loopback, good and bad."""

import re
import socket
import subprocess
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import parse_qsl

import psutil


@contextmanager
def running(server):
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def web_bot(behave):
    """`behave(handler, form)` returns the reply, or writes its own. The server keeps each form in `forms`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            server.forms.append(form := dict(parse_qsl(body, keep_blank_values=True)))
            with suppress(OSError):
                if (reply := behave(self, form)) is not None:
                    self.say(200, reply)

        def say(self, status, text, **headers):
            self.send_response(status)
            for key, value in headers.items():
                self.send_header(key.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(text if isinstance(text, bytes) else text.encode())

        def log_message(self, *_):
            pass

    server = ThreadingTCPServer(("127.0.0.1", 0), Handler)
    server.daemon_threads, server.forms = True, []
    server.url = f"http://127.0.0.1:{server.server_address[1]}/"
    with running(server):
        yield server


@contextmanager
def dead_url():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{holder.getsockname()[1]}/"


@contextmanager
def started(*command):
    """A server in a process of its own, which prints its URL."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def second_word(_, form):
    """Check or call, in either protocol."""
    return [*form["actions"].split("\n"), ""][1]
