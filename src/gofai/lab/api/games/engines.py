"""The engines behind the Games page, kept from one request to the next.

A match is followed on the interpreter, which starts at once. Only the computer's thinking needs
speed, so a game is grounded when that first happens.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gofai.games import Description, Game
from gofai.games.interpreter import Interpreter
from gofai.games.walk import Playthrough
from gofai.lab.api.cache import Cache
from gofai.lab.work import Job
from gofai.sexpr import parse_expressions

MATCHES: Cache[Playthrough] = Cache(keep_interrupted=True)
ENGINES: Cache[Game] = Cache(keep_interrupted=True)


@contextmanager
def borrow_match(text: str, job: Job, steps: Sequence[str] | None = None) -> Iterator[Playthrough]:
    """Borrow the match of some rules, after some steps. A step is each role's move, in KIF."""
    job.progress("Reading the rules")
    with MATCHES.borrow(text, lambda: Playthrough(Interpreter(Description.parse(text)))) as match:
        if steps is not None:
            job.progress("Following the moves")
            match.follow(map(parse_expressions, steps))
        yield match


@contextmanager
def borrow_fastest(description: Description, job: Job) -> Iterator[Game]:
    """Borrow the game on its circuit, or on the interpreter if grounding is beyond the limits."""
    job.progress("Grounding the rules")
    with ENGINES.borrow(description.text, lambda: Game.of(description)) as game:
        yield game
