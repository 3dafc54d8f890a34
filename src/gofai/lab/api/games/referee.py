"""The matches that pages are showing. They run on the interpreter, which needs no grounding."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gofai.games import Description
from gofai.games.interpreter import Interpreter
from gofai.games.walk import Playthrough
from gofai.lab.api.shelf import Shelf
from gofai.lab.work import Job
from gofai.sexpr import parse_expressions

MATCHES: Shelf[Playthrough] = Shelf(sturdy=True)


@contextmanager
def refereeing(text: str, job: Job, steps: Sequence[str] | None = None) -> Iterator[Playthrough]:
    """Borrow the match of some rules, after some steps. A step is each role's move, in KIF."""
    job.progress("Reading the rules")
    with MATCHES.lend(text, lambda: Playthrough(Interpreter(Description.parse(text)))) as match:
        if steps is not None:
            job.progress("Following the moves")
            match.follow(map(parse_expressions, steps))
        yield match
