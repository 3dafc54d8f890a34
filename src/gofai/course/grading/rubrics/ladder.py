"""Marking a player against ever stronger players of gofai's, on a game small enough to solve.

Each match begins in a position whose minimax value the player can secure against any defence, and
could lose by a mistake. So a correct player gets that value every time, against any opponent.
"""

from functools import cache
from itertools import product
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.marks import Mark, Part
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.grading.trials.game import MAX_STATES, memoized
from gofai.games.game import Game, State
from gofai.games.walk import explore

Line: TypeAlias = tuple[tuple[int, ...], ...]  # Joint moves, as indexes of the legal moves.

OPPONENTS = {
    "legal": "legal",
    "random": "random",
    "minimax to depth 2": "minimax:depth=2",
    "uct": "uct:40",
    "minimax": "minimax",
}
MATCHES = 6
SEED = 0  # Fixed, so that a player gets the same marks under every seed of the grader.
EARLIEST, HARDEST = 150, 40  # Of the earliest positions, matches begin in the hardest.
MAX_STEPS = 5 * MAX_STATES


class Start(NamedTuple):
    """Where a match begins: the player's seat, the moves so far, and the goal it can secure."""

    seat: int
    line: Line
    value: int


game_of = cache(memoized)


def children(game: Game, state: State) -> dict[tuple[int, ...], State]:
    """Map each joint move, as indexes of the legal moves, to the state that follows."""
    if game.is_terminal(state):
        return {}
    legal = [game.legal(state, role) for role in game.roles]
    indexes = product(*(range(len(moves)) for moves in legal))
    return dict(zip(indexes, (game.next(state, joint) for joint in product(*legal)), strict=True))


@cache
def lines_of(rules: str) -> dict[State, Line] | None:
    """Find a shortest sequence of moves to each state. Return None if the game is too large."""
    game = game_of(rules)
    lines: dict[State, Line] = {game.initial: ()}
    tried = explore(game.initial, lambda state: children(game, state).items())
    for steps, (node, is_new) in enumerate(tried, 1):
        if is_new and node.parent:
            lines[node.state] = (*lines[node.parent.state], node.action)
        if len(lines) > MAX_STATES or steps >= MAX_STEPS:
            return None
    return lines


@cache
def starts_of(rules: str) -> list[Start]:
    """List early positions in which some move loses value, and random play does worst."""
    game, lines = game_of(rules), lines_of(rules)
    if lines is None or game.description.hides_information or game.description.chance:
        return []

    @cache
    def move_values(state: State, seat: int) -> tuple[list[int], float]:
        """Return the goal that each move secures, and the mean goal of random play."""
        after = {joint: move_values(child, seat) for joint, child in children(game, state).items()}
        if not after:
            return [goal := game.goal(state, game.roles[seat]) or 0], goal
        moves = {joint[seat] for joint in after}
        secured = [min(max(v) for p, (v, _) in after.items() if p[seat] == m) for m in moves]
        return secured, fmean(at_random for _, at_random in after.values())

    found = []
    try:
        for (state, line), seat in product(lines.items(), range(len(game.roles))):
            secured, at_random = move_values(state, seat)
            if min(secured) < max(secured):
                found.append((at_random - max(secured), Start(seat, line, max(secured))))
    except RecursionError:  # The game need not end.
        return []
    return [start for _, start in sorted(found[:EARLIEST])[:HARDEST]]


def marks(rules: str, limits: Limits, player: Submission) -> tuple[list[Mark], Run]:
    """Mark a player: a point per opponent, less half for each match where it loses an advantage."""
    rng, starts = Random(SEED), starts_of(rules)
    drawn = {name: rng.sample(starts * (MATCHES // len(starts) + 1), MATCHES) for name in OPPONENTS}
    opponents = [(OPPONENTS[name], [start[:2] for start in some]) for name, some in drawn.items()]
    given: dict[str, Any] = {"reference": rules, "opponents": opponents, "seed": SEED}
    played = run(player, "game:matches", limits, timed_parts=len(OPPONENTS), **given)
    earned, lines = [], played.all("match")
    for name, some in drawn.items():
        results = (loss_in(rules, start, line) for start, line in zip(some, lines, strict=False))
        losses = list(filter(None, results))
        held = f"holds its advantage in {MATCHES - len(losses)} of {MATCHES} matches"
        score, reason = max(0, 1 - len(losses) / 2), "; ".join([held, *losses[:1]])
        if len(lines) < MATCHES:
            score, reason = 0, played.failure_or("does not play")
        earned.append(Part(f"against {name}", 1, secret=False).mark(score, reason))
        del lines[:MATCHES]
    return earned, played


def loss_in(rules: str, start: Start, line: list[list[int]]) -> str:
    """Replay a match, and describe it if the player got less than it could have secured."""
    game = game_of(rules)
    state, steps, role = game.initial, [], game.roles[start.seat]
    for indexes in line:
        legal = [game.legal(state, each) for each in game.roles]
        joint = [moves[index] for moves, index in zip(legal, indexes, strict=True)]
        steps.append(" ".join(game.description.spelled(move for move in joint if move != "noop")))
        state = game.next(state, joint)
    if (goal := game.goal(state, role) or 0) >= start.value:
        return ""
    opening, rest = " ".join(steps[: len(start.line)]), " ".join(steps[len(start.line) :])
    where = f"after {opening}" if opening else "at the start"
    return f"{where}, {role} could secure {start.value}, but got {goal} by {rest}"
