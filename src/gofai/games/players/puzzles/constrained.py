"""Most-constrained-first search, for puzzles whose moves fill in slots in any order.

A *slot* is a group of moves that exclude each other, such as the digits for one cell, or the cells
for one digit of a row. If a solution takes a move from each slot, then it is enough to branch on
the slot with the fewest legal moves, and a slot with none is a dead end. That is only a guess, so
this search finds plans and proves nothing.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, count
from typing import TypeAlias

from gofai.games.game import State
from gofai.games.players.puzzles.plans import Puzzle, Work, play_out
from gofai.logic.terms import Term

Allowed: TypeAlias = Callable[[Puzzle, State], Work[Sequence[Term]]]
"""Gives the moves to consider in a state: the legal ones, or some of them."""

FIRST_LIMIT = 200  # States before the first restart.
MAX_MOVES, MAX_ARGUMENTS = 5_000, 6
MOVES_PER_EFFORT = 20


def most_constrained_first(puzzle: Puzzle, allowed: Allowed, rng: random.Random) -> Work[None]:
    """Backtrack, restarting with a limit that doubles. If that fails, relax the search.

    The relaxed search need not take a move from every slot.
    """
    slots = yield from find_slots(puzzle, allowed)
    for strict in (True, False) if slots else ():
        search = Backtracking(puzzle, allowed, slots, strict, rng)
        for restart in count():
            if (yield from search.run(FIRST_LIMIT << restart)):
                break


def legal_moves(puzzle: Puzzle, state: State) -> Work[Sequence[Term]]:
    """Return a state's legal moves, after yielding the effort of finding them."""
    moves = puzzle.moves(state)
    yield 3 + len(moves) // MOVES_PER_EFFORT
    return moves


def find_slots(puzzle: Puzzle, allowed: Allowed) -> Work[list[Sequence[Term]]]:
    """Group the first moves into slots: sets of moves that exclude each other.

    Moves are grouped by the facts that they delete, and by some of their arguments.
    """
    game = puzzle.game
    legal = yield from allowed(puzzle, puzzle.start)
    if len(legal) > MAX_MOVES:
        return []
    facts = frozenset(game.facts(puzzle.start))
    bits = {move: 1 << n for n, move in enumerate(legal)}
    still_legal: dict[Term, int] = {}
    divisions: dict[Hashable, dict[Hashable, list[Term]]] = defaultdict(lambda: defaultdict(list))
    for move in legal:
        child = puzzle.after(puzzle.start, move)
        if left := (yield from allowed(puzzle, child)):
            still_legal[move] = sum(bits.get(other, 0) for other in left)
            divisions["deleted"][facts.difference(game.facts(child))].append(move)
            for places, arguments in projections(move):
                divisions[places][arguments].append(move)

    exclusive = []
    for groups in divisions.values():
        masks: dict[Term, int] = {}  # For each move, those of its group.
        for group in groups.values():
            masks |= dict.fromkeys(group, sum(bits[move] for move in group))
        whole = len(masks) == len(still_legal)
        if whole and not any(still_legal[move] & mask for move, mask in masks.items()):
            exclusive.append(list(map(tuple, groups.values())))
        yield 1 + len(masks) // MOVES_PER_EFFORT
    fewest = min(map(len, exclusive), default=0)
    if not 1 < fewest < len(still_legal):
        return []
    return list(
        dict.fromkeys(slot for slots in exclusive if len(slots) == fewest for slot in slots)
    )


def projections(move: Term) -> Iterator[tuple[tuple[int, ...], tuple[Term, ...]]]:
    """Yield each subset of a move's argument positions, with the arguments at them.

    >>> list(projections(("mark", "1", "x")))
    [((1,), ('1',)), ((2,), ('x',)), ((1, 2), ('1', 'x'))]
    """
    if not isinstance(move, str) and len(move) <= 1 + MAX_ARGUMENTS:
        for size in range(1, len(move)):
            for places in combinations(range(1, len(move)), size):
                yield places, tuple(move[place] for place in places)


class Backtracking:
    """Depth-first search that branches on the most constrained slot: a group of exclusive moves.

    A slot that has often been a dead end counts as more constrained.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        allowed: Allowed,
        slots: Sequence[Sequence[Term]],
        strict: bool,
        rng: random.Random,
    ) -> None:
        self.puzzle, self.allowed, self.strict, self.rng = puzzle, allowed, strict, rng
        self.weights = [1] * len(slots)
        self.filled_by: Mapping[Term, list[int]] = defaultdict(list)
        for number, slot in enumerate(slots):
            for move in slot:
                self.filled_by[move].append(number)

    def run(self, limit: int) -> Work[bool]:
        """Run a backtracking search of at most `limit` states. Tell whether it tried everything."""
        puzzle = self.puzzle
        moves: list[Term] = []
        states, unfilled = [puzzle.start], [frozenset(range(len(self.weights)))]
        untried = [self.choices((yield from self.allowed(puzzle, puzzle.start)), unfilled[-1])]
        while untried and limit:
            if not untried[-1]:
                del untried[-1], unfilled[-1], states[-1], moves[-1:]
                continue
            moves.append(untried[-1].pop())
            states.append(puzzle.after(states[-1], moves[-1]))
            unfilled.append(unfilled[-1].difference(self.filled_by[moves[-1]]))
            legal = yield from self.allowed(puzzle, states[-1])
            untried.append(self.choices(legal, unfilled[-1]))
            is_dead_end = self.strict and legal and unfilled[-1]
            if not untried[-1] and not is_dead_end:
                yield from play_out(puzzle, moves.copy(), states.copy(), self.rng)
            limit -= 1
        return not untried

    def choices(self, legal: Iterable[Term], unfilled: frozenset[int]) -> list[Term]:
        """List the legal moves of the most constrained slot, in a random order."""
        options = defaultdict(list)
        for move in legal:
            for slot in self.filled_by[move]:
                if slot in unfilled:
                    options[slot].append(move)
        if self.strict and len(options) < len(unfilled):
            for slot in unfilled.difference(options):
                self.weights[slot] += 1
            return []

        def freedom(slot: int) -> float:
            """Count a slot's spare options, divided by its weight. Lowest is most constrained."""
            return (len(options[slot]) - 1) / self.weights[slot]

        moves = options[min(options, key=freedom)] if options else []
        self.rng.shuffle(moves)
        return moves
