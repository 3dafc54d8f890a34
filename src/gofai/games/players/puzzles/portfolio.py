"""Several methods that take turns on one puzzle, since no one method suits all puzzles."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gofai.deadline import Deadline
from gofai.games.game import Game, State
from gofai.games.players.puzzles.best_first import best_first, breadth_first
from gofai.games.players.puzzles.constrained import legal_moves, most_constrained_first
from gofai.games.players.puzzles.goals import highest_goal
from gofai.games.players.puzzles.plans import MEGABYTES, Puzzle, Work, playouts

if TYPE_CHECKING:
    from gofai.games.players.puzzles.compiled import Compiled

SLICE, PARTS_DELAY = 300, 2000  # In units of effort.


class Turn(NamedTuple):
    """A search method that is waiting to run, with its share of the effort."""

    used: float  # Its effort so far, divided by its share.
    name: str
    share: float
    work: Work[None]


class Portfolio:
    """Runs several search methods in turns. The one furthest behind its share goes next.

    No clock has a say in that. So a seed repeats the work up to any limit.
    """

    def __init__(
        self, game: Game, state: State, rng: random.Random, megabytes: float = MEGABYTES
    ) -> None:
        self.game, self.rng, self.megabytes = game, rng, megabytes
        self.delegated: set[str] = set()  # The methods that other processes run.
        self.highest = highest_goal(game.description)
        self.turns: list[Turn] = []
        self.begin(state)

    @cached_property
    def compiled(self) -> Compiled | None:
        """The methods for a circuit. Only these need numba and numpy."""
        if self.game.engine != "circuit":
            return None
        from gofai.games.players.puzzles.compiled import Compiled

        return Compiled.of(self.game)

    def begin(self, state: State) -> None:
        """Start a new search from a state, keeping only what holds for the whole game."""
        self.puzzle, self.turns = Puzzle(self.game, state, self.highest, self.megabytes), []
        if not self.puzzle.moves(state):
            self.puzzle.offer([], [state])
            self.puzzle.exhaust()

    def move_on(self, state: State) -> None:
        """Restart from a state. If the best plan goes through it, keep the rest and its bound."""
        old = self.puzzle
        if state != old.start:
            self.begin(state)
            if old.plan and (rest := old.plan.from_state(state)):
                self.puzzle.plan, self.puzzle.bound = rest, old.bound

    def methods(self) -> dict[str, tuple[float, Work[None]]]:
        """Create each search by name, with its share of the effort."""
        puzzle, rng = self.puzzle, self.rng
        if self.compiled:
            puzzle.bound = min(puzzle.bound, self.compiled.highest)
            return self.compiled.methods(puzzle, rng) | {"by parts": (8.0, self.by_parts())}
        return {
            "playouts": (1.0, playouts(puzzle, rng)),
            "most constrained first": (6.0, most_constrained_first(puzzle, legal_moves, rng)),
            "breadth first": (2.0, breadth_first(puzzle)),
            "best first": (1.0, best_first(puzzle)),
        }

    def by_parts(self) -> Work[None]:
        """Solve the puzzle's independent parts separately, if it has any."""
        from gofai.games.parts import Part, parts_of
        from gofai.games.players.puzzles.by_parts import by_parts

        def search(part: Part) -> tuple[Puzzle, Work[None]]:
            """Start a portfolio on one part. Return the part's puzzle and its generator of work."""
            start, megabytes = part.project(self.puzzle.start), self.megabytes / (2 * len(parts))
            portfolio = Portfolio(part.game, start, self.rng, megabytes)
            return portfolio.puzzle, portfolio.in_slices()

        yield PARTS_DELAY  # Many puzzles are solved sooner than their parts could be found.
        parts = parts_of(self.game)
        yield from by_parts(self.puzzle, parts, search)

    def in_slices(self) -> Work[None]:
        """Find the best plan and then a shortest one, yielding the effort after each slice."""
        while not (self.puzzle.is_solved and (self.puzzle.is_shortest or not self.turns)):
            work = self.shorten if self.puzzle.is_solved else self.solve
            work(deadline := Deadline(effort=SLICE))
            yield deadline.spent

    def solve(self, deadline: Deadline, *, until_full: bool = False) -> None:
        """Go on until the best plan is proven to be the best, or until the deadline.

        Playouts and beams never end. `until_full` ends them when the exhaustive search has no room.
        """
        if not self.turns and not self.puzzle.is_solved:
            for name, (share, work) in self.methods().items():
                self.turns.append(Turn(0, name, share, work))
        self.take_turns(
            deadline, lambda: self.puzzle.is_solved or (until_full and not self.exhaustive_turns())
        )

    def exhaustive_turns(self) -> list[Turn]:
        """Return the breadth-first search in a list, which is empty if that search has ended."""
        return [turn for turn in self.turns if turn.name == "breadth first"]

    def shorten(self, deadline: Deadline) -> None:
        """Search breadth first, until no plan can be shorter than the best, or the deadline."""
        puzzle, compiled = self.puzzle, self.compiled
        self.turns = self.exhaustive_turns()
        if not self.turns:
            work = compiled.breadth_first(puzzle) if compiled else breadth_first(puzzle)
            self.turns = [Turn(0, "breadth first", 1, work)]
        self.take_turns(deadline, lambda: puzzle.is_shortest)

    def take_turns(self, deadline: Deadline, is_done: Callable[[], bool]) -> None:
        """Run the searches a slice at a time, until done or out of time."""
        while not is_done() and not deadline.is_due():
            if not (
                turn := min((t for t in self.turns if t.name not in self.delegated), default=None)
            ):
                return
            self.turns.remove(turn)
            if (effort := next(turn.work, None)) is not None:
                deadline.spend(effort)
                self.turns.append(turn._replace(used=turn.used + effort / turn.share))
