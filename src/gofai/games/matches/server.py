"""The GGP protocol's HTTP: one message in a request, one reply, and the connection closes."""

import asyncio
import logging
import socket
from urllib.parse import unquote_plus

import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gofai.errors import InputError
from gofai.games.matches.background import in_background
from gofai.games.matches.framing import MAX_MESSAGE, TolerantProtocol
from gofai.games.matches.service import Service

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 64
HEADERS = {
    "Content-Type": "text/acl",
    "Connection": "close",  # Some hosts read until the connection closes.
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "POST, GET, OPTIONS",
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Max-Age": "86400",
}


def application(service: Service) -> ASGIApp:
    async def respond(request: Request) -> Response:
        if request.method not in ("GET", "POST"):
            return Response(headers=HEADERS)
        message = await read_message(request)
        if message is None:
            log.warning("refused a message over the limit of %d MB", MAX_MESSAGE // 2**20)
            return Response("nil", 413, HEADERS)
        reply = await asyncio.wrap_future(in_background(lambda: service.answer(message)))
        # A host that takes the length for characters reads on past the end: a space ends the move.
        return Response(reply if reply.isascii() else f"{reply} ", headers=HEADERS)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await respond(Request(scope, receive))
        except ClientDisconnect:
            return
        await response(scope, receive, send)

    return app


async def read_message(request: Request) -> str | None:
    """The message in the path or the body; None if it is too long.

    A long one is read to its end and dropped, or else its sender would never see the refusal.
    """
    if request.method == "GET":
        query = request.scope["query_string"]
        target = request.scope["raw_path"] + (b"?" + query if query else b"")
        return unquote_plus(target[1:].decode(errors="replace"))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk[: MAX_MESSAGE + 1 - len(body)]
    return body.decode(errors="replace") if len(body) <= MAX_MESSAGE else None


def listen(host: str, port: int) -> socket.socket:
    """Open the port before anything else, so that a taken one is reported at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0].lower()
        raise InputError(f"cannot listen on {host} port {port}: {cause}") from None


def http_server(service: Service) -> uvicorn.Server:
    """A server for the player: call its `run(sockets=[listen(host, port)])`."""
    config = uvicorn.Config(
        application(service),
        http=TolerantProtocol,
        ws="none",
        lifespan="off",
        log_level="critical",
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=1,
        h11_max_incomplete_event_size=MAX_MESSAGE,
    )
    return uvicorn.Server(config)
