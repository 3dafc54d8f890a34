"""Serve the GGP protocol over HTTP: one message a request, one reply, and the connection closes.

A web framework would cut some hosts' messages short. ggp-base states their length in characters
instead of bytes, and other hosts state none.
"""

import logging
import os
import re
import socket
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, parse_headers
from io import BufferedReader
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Semaphore
from urllib.parse import unquote_plus

from gofai.errors import InputError
from gofai.games.matches.service import Service

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 64
MAX_MESSAGE = 8 * 2**20
SHORT_WAIT, LONG_WAIT = 0.5, 30.0  # Seconds to wait if the request may be complete, or not.
HEADERS = (
    "Content-Type: text/acl\r\n"
    "Connection: close\r\n"
    "Access-Control-Allow-Origin: *\r\n"
    "Access-Control-Allow-Methods: POST, GET, OPTIONS\r\n"
    "Access-Control-Allow-Headers: Content-Type\r\n"
    "Access-Control-Max-Age: 86400\r\n"
)


class Server(ThreadingTCPServer):
    """The HTTP server. It binds its port at once, to report a taken one. Call `serve_forever`."""

    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # On Windows it would share a port that is in use.
    request_queue_size = MAX_CONNECTIONS

    def __init__(self, service: Service, host: str, port: int) -> None:
        self.service, self.room = service, Semaphore(MAX_CONNECTIONS)
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), Exchange)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"cannot listen on {host} port {port}: {cause}") from None
        self.port: int = self.socket.getsockname()[1]


class Exchange(StreamRequestHandler):
    """One request and its reply."""

    server: Server
    rfile: BufferedReader
    timeout = LONG_WAIT

    def handle(self) -> None:
        """Answer one HTTP request, or reply `busy` if too many are under way."""
        admitted = self.server.room.acquire(blocking=False)
        with suppress(OSError, HTTPException):  # The host has left, or does not speak HTTP.
            if not admitted:
                return self.reply("busy", HTTPStatus.SERVICE_UNAVAILABLE)
            try:
                self.respond()
            finally:
                self.server.room.release()

    def respond(self) -> None:
        """Read the message from a GET's path or a POST's body, and send the player's answer."""
        method, _, rest = self.rfile.readline(MAX_MESSAGE).partition(b" ")
        headers = parse_headers(self.rfile)
        if "Expect" in headers:
            self.wfile.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        if method == b"GET":
            message = unquote_plus(rest.rpartition(b" ")[0][1:].decode(errors="replace")).encode()
        elif method != b"POST":
            return self.reply("")
        elif "Transfer-Encoding" in headers:
            message = self.read_chunks()
        else:
            stated = re.fullmatch(r" *([0-9]{1,12}) *", headers.get("Content-Length", ""))
            message = self.read_body(int(stated[1]) if stated else None)
        if len(message) > MAX_MESSAGE:
            return self.refuse()
        reply = self.server.service.answer(message.decode(errors="replace"))
        # A host that takes the length for characters reads on past the end: a space ends the move.
        return self.reply(reply if reply.isascii() else f"{reply} ")

    def refuse(self) -> None:
        """Reply that the message is too large (HTTP 413), and discard the rest of it."""
        log.warning("refused a message over the limit of %d MB", MAX_MESSAGE // 2**20)
        self.reply("nil", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        self.connection.shutdown(socket.SHUT_WR)
        while self.rfile.read1():  # Or else its sender would never see the refusal.
            pass

    def read_body(self, length: int | None) -> bytes:
        """Read `length` bytes, and then more until the message is complete or the sender pauses."""
        body = self.rfile.read(min(length or 0, MAX_MESSAGE + 1))
        self.connection.settimeout(SHORT_WAIT)
        with suppress(TimeoutError):
            while len(body) <= MAX_MESSAGE and not is_whole(body, length):
                if not (more := self.rfile.read1(MAX_MESSAGE)):
                    break
                body += more
        return body

    def read_chunks(self) -> bytes:
        """Read an HTTP body in chunked encoding, stopping once it exceeds `MAX_MESSAGE`."""
        body = bytearray()
        while len(body) <= MAX_MESSAGE:
            if not (size := re.match(rb"[0-9a-fA-F]+", self.rfile.readline(100))):
                raise HTTPException
            chunk = self.rfile.read(min(int(size[0], 16), MAX_MESSAGE + 1))
            body += chunk
            if len(body) <= MAX_MESSAGE and self.rfile.readline(100) and not chunk:
                break
        return bytes(body)

    def reply(self, text: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        """Send an HTTP response with this text as its body."""
        body = text.encode()
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\n{HEADERS}Content-Length: {len(body)}"
        self.wfile.write(f"{head}\r\n\r\n".encode() + body)


def is_whole(body: bytes, length: int | None) -> bool:
    """Tell whether a message is complete: its brackets close, or it has the stated length."""
    is_closed = 0 < body.count(b"(") <= body.count(b")")
    return is_closed or (length is not None and len(body.decode(errors="replace")) >= length)
