"""Finding where a request ends, for hosts whose Content-Length is not that of HTTP.

ggp-base counts characters instead of bytes, and some hosts state no length at all. So a POST is
held back until it is whole, and then handed to uvicorn with its true length.
"""

import asyncio
import re

from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_MESSAGE = 8 * 2**20
SHORT_WAIT, LONG_WAIT = 0.5, 30.0  # For a request that may be whole; for one that cannot be.

BLANK_LINE = re.compile(rb"\r?\n\r?\n")
LENGTH = re.compile(rb"(?i)\r?\ncontent-length: *([0-9]{1,12}) *")
OWN_FRAMING = re.compile(rb"(?i)\n(transfer-encoding|expect):")


class TolerantProtocol(H11Protocol):
    """It overrides only the methods of `asyncio.Protocol`, and of uvicorn's own reads `cycle`."""

    held: bytes | None = b""  # The request so far; None once it has been handed on.
    timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.wait(LONG_WAIT)

    def connection_lost(self, exc: Exception | None) -> None:
        self.held = None
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.held is None:
            super().data_received(data)
            return
        self.held += data
        head, *rest = BLANK_LINE.split(self.held, maxsplit=1)
        stated = LENGTH.search(head)
        body, length = b"".join(rest), int(stated[1]) if stated else 0
        ordinary = not head.startswith(b"POST") or OWN_FRAMING.search(head)
        if len(self.held) > MAX_MESSAGE or (rest and ordinary):
            self.hand_on(self.held)
        elif not rest or len(body) < length:
            self.wait(LONG_WAIT)
        elif (stated and len(body.decode(errors="replace")) >= length) or is_closed(body):
            self.finish()
        else:
            self.wait(SHORT_WAIT)

    def eof_received(self) -> bool:  # type: ignore[override]
        """A host may close its half of the connection, and still wait for the reply."""
        self.finish()
        return self.cycle is not None and not self.cycle.more_body

    def wait(self, seconds: float) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = asyncio.get_running_loop().call_later(seconds, self.finish)

    def finish(self) -> None:
        """Take what has come for the whole request."""
        if self.held is not None:
            head, *rest = BLANK_LINE.split(self.held, maxsplit=1)
            head, body = LENGTH.sub(b"", head.rstrip()), b"".join(rest)
            head = head.replace(b" HTTP/1.1", b" HTTP/1.0", 1)  # Which needs no Host header.
            self.hand_on(b"%b\r\nContent-Length: %d\r\n\r\n%b" % (head, len(body), body))

    def hand_on(self, request: bytes) -> None:
        self.held = None
        super().data_received(request)


def is_closed(body: bytes) -> bool:
    return 0 < body.count(b"(") <= body.count(b")")
