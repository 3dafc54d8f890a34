"""The matches that pages are showing. They run on the interpreter, which needs no grounding."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from gofai.games import Description
from gofai.games.interpreter import Interpreter
from gofai.games.walk import Playthrough
from gofai.lab.work import Job
from gofai.sexpr import parse_expressions

T = TypeVar("T")

GAMES_KEPT = 4


class Shelf(Generic[T]):
    """What was built from the last few texts. A thing that is taken is its taker's alone."""

    def __init__(self) -> None:
        self._things: dict[str, T] = {}

    def take(self, text: str) -> T | None:
        return self._things.pop(text, None)

    def put(self, text: str, thing: T) -> None:
        self._things[text] = thing
        for old in list(self._things)[:-GAMES_KEPT]:
            self.take(old)


MATCHES: Shelf[Playthrough] = Shelf()


@contextmanager
def refereeing(text: str, job: Job, steps: Sequence[str] | None = None) -> Iterator[Playthrough]:
    """Borrow the match of some rules, after some steps. A step is each role's move, in KIF."""
    job.progress("Reading the rules")
    match = MATCHES.take(text) or Playthrough(Interpreter(Description.parse(text)))
    try:
        if steps is not None:
            job.progress("Following the moves")
            match.follow(map(parse_expressions, steps))
        yield match
    finally:
        MATCHES.put(text, match)
