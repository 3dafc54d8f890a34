"""How every request runs: in a thread, with progress, until the page loses interest.

An operation is a plain function of a validated request and a `Job`. Its answer is a stream of
JSON lines: any number of `progress` and `partial` messages, then one `result` or `error`.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Semaphore, Thread
from time import monotonic
from typing import Annotated, Any, TypeVar, get_type_hints

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from gofai.errors import InputError
from gofai.stopping import Stopped, until

MAX_RUNNING = 8
MAX_SECONDS = 300
MAX_TEXT = 500_000
TICK = 0.1  # Seconds between reports of progress, and between looks at the connection.

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(max_length=200)]
Seed = Annotated[int, Field(ge=0, lt=2**53)]


class Query(BaseModel):
    """The base of every request. Give each field bounds."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Options:
    """What the command line chose. A request cannot change it."""

    heuristic: str | None = None


class Job:
    """An operation's line to the page that asked for it."""

    def __init__(self, options: Options, post: Callable[[bytes], object]) -> None:
        self.options = options
        self.stop = Event()  # Set when the page has gone or the time is up.
        self.latest: dict[str, object] | None = None
        self._post = post

    def check(self) -> None:
        """End the work here if it has been cancelled."""
        if self.stop.is_set():
            raise Stopped

    def progress(self, doing: str, done: float | None = None, total: float | None = None) -> None:
        """Say how far the work is, and `check`. Call it freely: only the latest word is sent."""
        self.check()
        self.latest = {"doing": doing, "done": done, "total": total}

    def partial(self, value: object) -> None:
        """Send a piece of the answer now, and `check`. Every piece arrives, in order."""
        self.check()
        self._post(message("partial", value))


Operation = TypeVar("Operation", bound=Callable[[Any, Job], object])


def operation(router: APIRouter, path: str) -> Callable[[Operation], Operation]:
    """Serve `work(query, job)` at a path. The annotation of `query` validates the request."""

    def register(work: Operation) -> Operation:
        async def endpoint(query: Any, request: Request) -> StreamingResponse:
            lines = conversation(lambda job: work(query, job), request)
            return StreamingResponse(lines, media_type="application/x-ndjson")

        endpoint.__annotations__["query"] = next(iter(get_type_hints(work).values()))
        router.post(path)(endpoint)
        return work

    return register


def message(kind: str, value: object) -> bytes:
    """A line of JSON. Infinity becomes null, and what JSON has no form for becomes its text."""
    return to_json({kind: value}, inf_nan_mode="null", fallback=str) + b"\n"


def outcome(work: Callable[[Job], object], job: Job) -> bytes:
    """Do the work, and give its last message."""
    try:
        with until(job.stop.is_set):
            return message("result", work(job))
    except InputError as error:
        return message("error", vars(error))
    except Stopped:
        return message("error", {"cause": "the work was cancelled"})
    except Exception as error:
        logging.getLogger(__name__).exception("An operation failed")
        cause = f"gofai failed with {type(error).__name__}; the terminal has the details"
        return message("error", {"cause": cause})


async def conversation(work: Callable[[Job], object], request: Request) -> AsyncIterator[bytes]:
    """Start the work when there is room, and relay its messages. To leave is to cancel it."""
    loop, deadline = asyncio.get_running_loop(), monotonic() + MAX_SECONDS
    room: Semaphore = request.app.state.room
    outbox: asyncio.Queue[bytes | None] = asyncio.Queue()

    def post(line: bytes | None) -> None:
        with suppress(RuntimeError):  # The server may have shut down meanwhile.
            loop.call_soon_threadsafe(outbox.put_nowait, line)

    def run() -> None:
        try:
            last = outcome(work, job)
            job.latest = None  # No progress may follow the last message.
            post(last)
        finally:
            room.release()
            post(None)

    job, started = Job(request.app.state.options, post), False
    try:
        while not await request.is_disconnected():
            if monotonic() > deadline:
                yield message("error", {"cause": f"stopped at the limit of {MAX_SECONDS} seconds"})
                return
            if not started and (started := room.acquire(blocking=False)):
                Thread(target=run, daemon=True).start()
            if latest := job.latest if started else {"doing": "Waiting for other work"}:
                job.latest = None
                yield message("progress", latest)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK):
                    line = await outbox.get()
                if line is None:
                    return
                yield line
    finally:
        job.stop.set()
