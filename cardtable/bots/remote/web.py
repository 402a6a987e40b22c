"""Reaching a bot by HTTP."""

import socket
import ssl
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from threading import Event, Lock
from typing import Any

import httpx

from cardtable.bots.remote.messages import MOST_REPLY, TOO_LARGE, Deadline, Reply, Request
from cardtable.errors import CardtableError
from cardtable.textfiles import decode

TRIES = 3
_PAUSE_SECONDS = 0.1
# A connection is not kept, as a simple server would then keep every other seat waiting.
_HEADERS = {"Accept-Encoding": "identity", "Connection": "close", "User-Agent": "Cardtable"}
_certificates = cache(httpx.create_ssl_context)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"
    # Servers print 0.0.0.0 as their address, and it leads to this machine too.
    return address.is_loopback or address.is_unspecified


class WebBot:
    def __init__(self, url: str) -> None:
        try:
            self._url = httpx.URL(url)
        except (httpx.InvalidURL, ValueError) as error:
            raise CardtableError(f"not a valid URL: {error}") from None
        # Reading the certificates takes longer than many a request, and plain HTTP needs none.
        secure = self._url.scheme == "https"
        self._certificates = _certificates() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def send(self, request: Request, deadline: Deadline) -> Reply:
        call = _Call(self._url, self._certificates, deadline.seconds)
        try:
            return deadline.wait_for(lambda: call.post(request))
        finally:
            call.hang_up()


class _Call:
    """One request, which another thread can cut off at any stage."""

    def __init__(self, url: httpx.URL, certificates: ssl.SSLContext, seconds: float) -> None:
        self._url, self._certificates, self._seconds = url, certificates, seconds
        self._sockets: list[socket.socket] = []
        self._over, self._lock = Event(), Lock()

    def post(self, request: Request) -> Reply:
        for attempt in range(1, TRIES + 1):
            try:
                return self._post(request)
            except (httpx.HTTPError, httpx.InvalidURL, ImportError, OSError, ValueError) as error:
                cause = f"{error!s:.200}" or type(error).__name__
                # A finished hand that may have arrived is not sent again, or it would be learned twice.
                again = request.actions or isinstance(error, httpx.ConnectError)
            if not again or attempt == TRIES or self._over.wait(_PAUSE_SECONDS):
                break
        raise CardtableError(f"no answer in {attempt} {'tries' if attempt > 1 else 'try'}: {cause}")

    def _post(self, request: Request) -> Reply:
        client = httpx.Client(
            headers=_HEADERS,
            verify=self._certificates,
            trust_env=not is_loopback(self._url.host),
            timeout=self._seconds + 1,
        )
        form = {key: value.encode(errors="replace").decode() for key, value in request.form().items()}
        with client, client.stream("POST", self._url, data=form, extensions={"trace": self._note}) as answer:
            return _read(answer)

    def _note(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            # A duplicate stays usable after TLS has taken the socket over.
            with self._lock:
                self._sockets.append(details["return_value"].get_extra_info("socket").dup())
            if self._over.is_set():
                self.hang_up()

    def hang_up(self) -> None:
        self._over.set()
        with self._lock:
            while self._sockets:
                with self._sockets.pop() as connection, suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)


def _read(answer: httpx.Response) -> Reply:
    status = f"HTTP {answer.status_code} {answer.reason_phrase}".strip()[:100]
    if answer.has_redirect_location:
        target = answer.headers["location"][:200]
        return Reply(f"{status}\nLocation: {target}", "redirects are not followed")
    if (packing := answer.headers.get("content-encoding", "").lower()) not in ("", "identity"):
        return Reply(f"{status}\nContent-Encoding: {packing[:40]}", "a reply may not be compressed")
    body = bytearray()
    for chunk in answer.iter_raw():
        body += chunk
        if len(body) > MOST_REPLY:
            return Reply(decode(bytes(body[:MOST_REPLY])), TOO_LARGE)
    text = decode(bytes(body))
    return Reply(text) if answer.is_success else Reply(text or status, f"it answered {status}")
