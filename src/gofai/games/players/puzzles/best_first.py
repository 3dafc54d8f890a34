"""Search of a puzzle's states one at a time, on any engine. `beam` takes 1,024 at once."""

from collections.abc import Callable, Iterator
from itertools import count
from sys import getsizeof

from gofai.games.game import State
from gofai.games.players.puzzles.goals import wanted_facts
from gofai.games.players.puzzles.plans import SEARCH_SHARE, Puzzle, Work
from gofai.games.walk import explore
from gofai.logic.terms import Term

ENTRY_BYTES = 600  # Roughly what it takes to keep a state, beside the state itself.


def best_first(puzzle: Puzzle) -> Work[None]:
    """Expand the state with the best goal so far and the most wanted facts, newest first."""
    wanted, age = wanted_facts(puzzle.game.description, puzzle.bound), count()

    def rank(state: State) -> float:
        """Return a state's priority, lowest first: by score plus wanted facts, then by recency."""
        facts = puzzle.game.facts(state) if wanted else ()
        return -puzzle.score(state) - sum(wanted.get(fact, 0) for fact in facts) - next(age) / 1e9

    yield from breadth_first(puzzle, rank)


def breadth_first(puzzle: Puzzle, rank: Callable[[State], float] | None = None) -> Work[None]:
    """Try every state, nearest first unless ranked. So a score is first met by a shortest plan."""

    def successors(state: State) -> Iterator[tuple[Term, State]]:
        return ((move, puzzle.after(state, move)) for move in puzzle.moves(state))

    room = SEARCH_SHARE * puzzle.megabytes * 2**20
    for node, is_new in explore(puzzle.start, successors, rank):
        if rank is None:
            puzzle.least_steps = max(puzzle.least_steps, node.depth)
        if is_new:
            if not puzzle.moves(node.state) and is_worth_offering(puzzle, node.state, node.depth):
                path = node.path()
                puzzle.offer([step.action for step in path[1:]], [step.state for step in path])
            if (room := room - ENTRY_BYTES - getsizeof(node.state)) < 0:
                return
        yield 1
    puzzle.exhaust()


def is_worth_offering(puzzle: Puzzle, end: State, steps: int) -> bool:
    """Tell whether a state ends a better plan, or is the first deadlock that is met."""
    if puzzle.game.is_terminal(end):
        return puzzle.would_keep(puzzle.score(end), steps)
    return puzzle.stuck is None
