"""The rules and the match so far. The interpreter serves here: it needs no grounding to begin."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic, TypeVar

from gofai.errors import InputError
from gofai.games import Description
from gofai.games.interpreter import Interpreter
from gofai.games.matches.contestant import require_legal
from gofai.games.walk import Position, look
from gofai.lab.work import Job
from gofai.logic.terms import Term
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


class Referee:
    """A game, and the positions of the match that it was last asked about."""

    def __init__(self, text: str) -> None:
        self.game = Interpreter(Description.parse(text))
        self.positions = [look(self.game, self.game.initial)]

    def follow(self, steps: Sequence[str], job: Job) -> list[Position]:
        """The positions that some steps lead through. A step is each role's move, in KIF."""
        for number, step in enumerate(steps):
            job.progress("Following the moves", number, len(steps))
            try:
                self.play(number, list(map(self.game.description.term, parse_expressions(step))))
            except InputError as error:
                raise InputError(f"step {number + 1} of the match: {error.cause}") from None
        return [*self.positions[: len(steps)], replace(self.positions[len(steps)], moves=None)]

    def play(self, number: int, moves: Sequence[Term]) -> None:
        """Make a step. What follows it is kept if it is the step that was made before."""
        here = self.positions[number]
        if here.moves != tuple(moves):
            require_legal(self.game, here.state, moves)
            after = look(self.game, self.game.next(here.state, moves))
            self.positions[number:] = [replace(here, moves=tuple(moves)), after]


REFEREES: Shelf[Referee] = Shelf()


@contextmanager
def refereeing(text: str, job: Job) -> Iterator[Referee]:
    """Borrow the referee of some rules. Work that is cut short leaves it fit for use."""
    job.progress("Reading the rules")
    referee = REFEREES.take(text) or Referee(text)
    try:
        yield referee
    finally:
        REFEREES.put(text, referee)
