"""Breadth-first search, 1,024 states at a time: exhaustive, or keeping the best of each layer."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from gofai.games.circuit.lanes import LANES
from gofai.games.players.puzzles.kernels import Table
from gofai.games.players.puzzles.plans import BEAM_SHARE, MAX_STEPS, SEARCH_SHARE, Puzzle, Work
from gofai.games.players.puzzles.space import Space, StateSet, blocks

Ranking: TypeAlias = Callable[["Search", Table], Work[Table]]
"""Gives a number for each of a block of a search's states, by their numbers. Lowest is best."""


def exhaustive(puzzle: Puzzle, space: Space) -> Work[None]:
    """Search breadth first through all states, until done or out of memory."""
    search = Search(puzzle, space, StateSet(space.everything, SEARCH_SHARE * puzzle.megabytes))
    while search.layer.size:
        puzzle.least_steps = max(puzzle.least_steps, search.steps + 1)
        if not (yield from search.expand()):
            return
    puzzle.exhaust()


def beam(puzzle: Puzzle, space: Space, ranking: Ranking, width: int, mask: Table) -> Work[None]:
    """Keep only the best states of each layer. States that agree on the mask count as one."""
    search = Beam(puzzle, space, StateSet(mask, BEAM_SHARE * puzzle.megabytes), ranking, width)
    while search.layer.size and search.steps < MAX_STEPS and (yield from search.expand()):
        pass


class Search:
    """A breadth-first search. `layer` holds the numbers of the states to expand next."""

    def __init__(self, puzzle: Puzzle, space: Space, seen: StateSet) -> None:
        self.puzzle, self.space, self.seen = puzzle, space, seen
        self.layer = np.zeros(1, np.int32)
        self.steps = 0
        self.following: list[Table] = []
        seen.add(space.pack(puzzle.start), self.layer, self.layer)

    def expand(self) -> Work[bool]:
        """Expand the current layer into the next. Return False if memory ran out."""
        space, seen = self.space, self.seen
        self.steps += 1
        examined = seen.count
        for block in blocks(len(self.layer)):
            space.load(seen.states[self.layer[block]])
            lanes, moves = space.legal()
            parents = self.layer[block][lanes]
            for part in blocks(len(moves)):
                if not (yield from seen.make_room()):
                    return False
                space.load(seen.states[parents[part]])
                seen.add(space.successors(moves[part]), parents[part], moves[part])
                yield space.take_effort() + 3 + len(moves[part]) // 100
                if seen.count - examined >= LANES // 2:
                    yield from self.examine(examined)
                    examined = seen.count
        yield from self.examine(examined)
        yield from self.close_layer()
        return True

    def examine(self, first: int) -> Work[None]:
        """Process the states from number `first` on: offer finished plans, and queue the rest."""
        puzzle, space = self.puzzle, self.space
        fresh = np.arange(first, self.seen.count, dtype=np.int32)
        puzzle.states += len(fresh)
        for block in blocks(len(fresh)):
            numbers = fresh[block]
            space.load(self.seen.states[numbers])
            terminal, stuck = space.ends()
            if terminal.any():
                scores = space.scores(terminal)[terminal]
                if puzzle.would_keep(scores.max(), self.steps):
                    yield from self.offer(numbers[terminal][scores.argmax()])
            if puzzle.stuck is None and stuck.any():
                yield from self.offer(numbers[stuck.argmax()])
            if (going := numbers[~terminal & ~stuck]).size:
                yield from self.admit(going)

    def offer(self, number: int, further: list[int] | None = None) -> Work[None]:
        """Offer the puzzle the moves that lead to a state, and any further ones, as a plan."""
        moves = self.seen.line_to(number) + (further or [])
        yield from self.puzzle.replay(self.space.moves[move] for move in moves)

    def admit(self, numbers: Table) -> Work[None]:
        """Queue some states for the next layer."""
        self.following.append(numbers)
        yield self.space.take_effort()

    def close_layer(self) -> Work[None]:
        """Make the successors found so far the current layer, and yield the effort spent."""
        self.layer, self.following = np.concatenate([self.layer[:0], *self.following]), []
        yield self.space.take_effort() + 1


class Beam(Search):
    """A search that ranks the states of the next layer, and forgets all but the best."""

    def __init__(
        self, puzzle: Puzzle, space: Space, seen: StateSet, ranking: Ranking, width: int
    ) -> None:
        super().__init__(puzzle, space, seen)
        self.ranking, self.width = ranking, width
        self.ranks: list[Table] = []
        self.first = seen.count  # The number of the first state of the next layer.

    def admit(self, numbers: Table) -> Work[None]:
        self.ranks.append((yield from self.ranking(self, numbers)))
        yield from super().admit(numbers)

    def examine(self, first: int) -> Work[None]:
        yield from super().examine(first)
        if self.seen.count - self.first > 4 * self.width + LANES:
            yield from self.narrow()

    def close_layer(self) -> Work[None]:
        yield from self.narrow()
        yield from super().close_layer()
        self.ranks, self.first = [], self.seen.count

    def narrow(self) -> Work[None]:
        """Keep only the best states of the next layer so far."""
        seen = self.seen
        numbers, ranks = (
            np.concatenate([self.layer[:0], *x]) for x in (self.following, self.ranks)
        )
        if len(numbers) > self.width:
            best = np.sort(np.argpartition(ranks, self.width)[: self.width])
            numbers, ranks = numbers[best], ranks[best]
        yield from seen.keep_only(self.first, numbers)
        self.following = [np.arange(self.first, seen.count, dtype=np.int32)]
        self.ranks = [ranks]
