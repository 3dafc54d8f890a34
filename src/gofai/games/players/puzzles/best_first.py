"""Search of a puzzle's states one at a time, on any engine. `beam` does the like in lanes."""

from collections.abc import Callable
from heapq import heappop, heappush
from sys import getsizeof
from typing import TypeAlias

from gofai.games.game import State
from gofai.games.players.puzzles.goals import wanted_facts
from gofai.games.players.puzzles.plans import SEARCH_SHARE, Puzzle, Work
from gofai.logic.terms import Term

Parents: TypeAlias = dict[State, tuple[State, Term] | None]

ENTRY_BYTES = 600  # Roughly what it takes to keep a state, beside the state itself.


def breadth_first(puzzle: Puzzle) -> Work[None]:
    """Try every state, nearest first. So each score is first reached by a shortest plan."""
    yield from search(puzzle, None)


def best_first(puzzle: Puzzle) -> Work[None]:
    """Go on from the state with the best goal so far, and the most of the facts that it wants."""
    wanted = wanted_facts(puzzle.game.description, puzzle.bound)

    def promise(state: State) -> int:
        facts = puzzle.game.facts(state) if wanted else ()
        return puzzle.score(state) + sum(wanted.get(fact, 0) for fact in facts)

    yield from search(puzzle, promise)


def search(puzzle: Puzzle, promise: Callable[[State], int] | None) -> Work[None]:
    """Expand the most promising state, and the newest of equals. With no promise, the oldest."""
    room = SEARCH_SHARE * puzzle.megabytes * 2**20
    parents: Parents = {puzzle.start: None}
    frontier = [(0, 0, 0, puzzle.start)]
    while frontier:
        _, _, steps, state = heappop(frontier)
        if promise is None:
            puzzle.least_steps = max(puzzle.least_steps, steps + 1)
        for move in puzzle.moves(state):
            if room < 0:
                return
            if (child := puzzle.after(state, move)) not in parents:
                parents[child] = state, move
                room -= ENTRY_BYTES + getsizeof(child)
                if puzzle.moves(child):
                    order = (-promise(child), -len(parents)) if promise else (0, len(parents))
                    heappush(frontier, (*order, steps + 1, child))
                elif is_worth_offering(puzzle, child, steps + 1):
                    puzzle.offer(*line_to(child, parents))
            yield 1
    puzzle.exhaust()


def is_worth_offering(puzzle: Puzzle, end: State, steps: int) -> bool:
    """Whether it ends a better plan, or is the first state with no move though not terminal."""
    if puzzle.game.is_terminal(end):
        return puzzle.would_keep(puzzle.score(end), steps)
    return puzzle.stuck is None


def line_to(state: State, parents: Parents) -> tuple[list[Term], list[State]]:
    moves, states = [], [state]
    while step := parents[states[-1]]:
        states.append(step[0])
        moves.append(step[1])
    return moves[::-1], states[::-1]
