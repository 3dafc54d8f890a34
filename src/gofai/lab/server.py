"""The operations and the pages over HTTP, on loopback only. Each operation runs in a thread."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from pathlib import Path
from threading import Lock, Semaphore, Thread

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from gofai.errors import InputError
from gofai.lab.api import operation_named
from gofai.lab.guard import Guard, refusal
from gofai.lab.work import TICK, Job, Operation, Options, Query

HOST = "127.0.0.1"
USUAL_PORT = 8642
MAX_RUNNING = 8
STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
FILES = {  # By address. They are listed once, so a request can only pick from the list.
    file.relative_to(STATIC).as_posix().removesuffix("index.html"): file
    for file in STATIC.rglob("*")
    if file.suffix in MEDIA_TYPES
}


def create_app(options: Options) -> FastAPI:
    """Make the web app that serves the lab's pages and operations, behind the request guard."""
    app = FastAPI(openapi_url=None)
    app.state.options = options
    app.state.slots = Semaphore(MAX_RUNNING)
    app.state.exclusive = Lock()
    app.add_middleware(Guard)
    app.post("/api/{name:path}")(serve_operation)
    app.api_route("/{address:path}", methods=["GET", "HEAD"])(serve_file)
    return app


async def serve_file(address: str) -> Response:
    """Respond with one of the lab's static files, a redirect to its folder, or a 404."""
    if file := FILES.get(address):
        return Response(file.read_bytes(), media_type=MEDIA_TYPES[file.suffix])
    if f"{address}/" in FILES:
        return RedirectResponse(f"/{address}/")
    return Response("The lab has no such page.", 404, media_type="text/plain")


async def serve_operation(name: str, request: Request) -> Response:
    """Run the named operation on a request, and stream its messages as lines of JSON."""
    try:
        operation = await asyncio.to_thread(operation_named, name)
        query = operation.read((await request.body()).decode(errors="replace"))
    except InputError as error:
        return refusal(422, str(error))
    return StreamingResponse(relay(operation, query, request), media_type="application/x-ndjson")


async def relay(operation: Operation, query: Query, request: Request) -> AsyncIterator[str]:
    """Start the work when a slot is free, and yield its messages. A disconnect cancels it."""
    loop, state = asyncio.get_running_loop(), request.app.state
    outbox: asyncio.Queue[str | None] = asyncio.Queue()

    def send(line: str | None) -> None:
        """Queue a message from the worker thread for the response. None marks the end."""
        with suppress(RuntimeError):  # The server may have shut down meanwhile.
            loop.call_soon_threadsafe(outbox.put_nowait, line)

    def run() -> None:
        """Run the operation in the worker thread, then free its slot and end the stream."""
        try:
            with state.exclusive if operation.exclusive else nullcontext():
                operation.run(query, job)
        finally:
            state.slots.release()
            send(None)

    job, started = Job(send, state.options), False
    try:
        while not await request.is_disconnected():
            if not started and (started := state.slots.acquire(blocking=False)):
                Thread(target=run, daemon=True).start()
            if not started and outbox.empty():
                job.progress("Waiting for other work")
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK):
                    line = await outbox.get()
                if line is None:
                    return
                yield line
    finally:
        job.deadline.cancel()


def listen(port: int | None = None) -> socket.socket:
    """Open a socket on that port. With none given, take the usual port or else any that is free."""
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        reason = str(error.strerror).partition(" (while")[0].lower()
        raise InputError(f"cannot listen on port {port}: {reason}") from None


def address_of(listener: socket.socket) -> str:
    """Return the URL at which a listening socket serves the lab."""
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    """Make a server that logs nothing. Start it with `.run([listener])`."""
    config = uvicorn.Config(
        app, log_level="critical", ws="none", lifespan="off", timeout_graceful_shutdown=1
    )
    return uvicorn.Server(config)
