"""Solving the independent parts of a puzzle separately, and merging their plans into one."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice, permutations

from gofai.games.parts import Part
from gofai.games.players.puzzles.plans import MAX_STEPS, Puzzle, Work
from gofai.logic.terms import Term

MAX_ORDERS = 24


def by_parts(
    puzzle: Puzzle, parts: Sequence[Part], search: Callable[[Part], tuple[Puzzle, Work[None]]]
) -> Work[None]:
    """Search each independent part in turn, and merge their plans whenever one improves."""
    searches = {part: search(part) for part in parts}
    going = [work for _, work in searches.values()]
    merged: Mapping[Part, Sequence[Term]] = {}
    while going:
        for work in going.copy():
            if (effort := next(work, None)) is None:
                going.remove(work)
            yield effort or 1
        plans = {part: own.plan.moves for part, (own, _) in searches.items() if own.plan}
        if plans != merged:
            for order in islice(permutations(merged := plans), MAX_ORDERS):
                yield from interleave(puzzle, {part: plans[part] for part in order})
                without_waits = {
                    part: [m for m in plans[part] if m != idle_move(part)] for part in order
                }
                yield from interleave(puzzle, without_waits)


def idle_move(part: Part) -> Term | None:
    """Return the part's move that stands for all moves that do not affect it."""
    return next((move.name for move in part.classes[0].values() if not move.sets), None)


def interleave(puzzle: Puzzle, plans: Mapping[Part, Sequence[Term]]) -> Work[None]:
    """Merge the parts' plans greedily into one, favouring earlier parts, and offer it.

    It is played in the whole puzzle, so plans that do not fit together do no harm.
    """
    idle = {part: idle_move(part) for part in plans}
    left = {part: list(reversed(plan)) for part, plan in plans.items()}

    def merit(move: Term) -> list[int]:
        """Rate a move in each part: 2 if it is next in that part's plan, 1 if idle, else 0."""
        names = ((part, part.classes[0][move].name) for part in left)
        return [2 if [name] == left[part][-1:] else name == idle[part] for part, name in names]

    moves, states = list[Term](), [puzzle.start]
    while len(moves) < MAX_STEPS and (legal := puzzle.moves(states[-1])):
        moves.append(max(legal, key=lambda move: (2 in merit(move), merit(move))))
        states.append(puzzle.after(states[-1], moves[-1]))
        for plan, fit in zip(left.values(), merit(moves[-1]), strict=True):
            del plan[len(plan) - (fit == 2) :]
        yield 1 + len(legal) * len(plans) // 10
    if not puzzle.moves(states[-1]):
        puzzle.offer(moves, states)
