"""The application, and how it is served: on loopback only."""

import os
import socket
from threading import Semaphore

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from gofai.errors import InputError
from gofai.lab.api import blocks, games, maze, search, wumpus
from gofai.lab.assets import asset_router
from gofai.lab.guard import Guard, refusal
from gofai.lab.work import MAX_RUNNING, Options

HOST = "127.0.0.1"
USUAL_PORT = 8642


def create_app(options: Options) -> FastAPI:
    app = FastAPI(openapi_url=None, exception_handlers={RequestValidationError: invalid_request})
    app.state.options, app.state.room = options, Semaphore(MAX_RUNNING)
    app.add_middleware(Guard)
    for page in search, wumpus, games, maze, blocks:
        app.include_router(page.router, prefix="/api")
    app.include_router(asset_router())
    return app


async def invalid_request(request: Request, error: RequestValidationError) -> Response:
    """Name the first field that is wrong, without repeating what was sent."""
    fault = error.errors()[0]
    field = " ".join(part[:40] for part in fault["loc"][1:] if isinstance(part, str))
    reason = fault["msg"][0].lower() + fault["msg"][1:]
    return refusal(422, f"{field or 'the request'}: {reason}")


def listen(port: int | None = None) -> socket.socket:
    """A socket on that port. With none given, the usual port or else any that is free."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        reason = os.strerror(error.errno or 0).lower()
        raise InputError(f"cannot listen on port {port}: {reason}") from None


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    """A quiet server. Start it with `.run([listener])`."""
    config = uvicorn.Config(
        app, log_level="critical", ws="none", lifespan="off", timeout_graceful_shutdown=1
    )
    return uvicorn.Server(config)
