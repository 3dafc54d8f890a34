"""Grading `maze.py`, out of 20. Each function has its own trial, so a fault costs only its part.

Parts that are judged by statistics use one fixed seed, so a program always gets the same marks.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from gofai import optimize
from gofai.batch import seeds
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Job, Part, first_loss, grade_of
from gofai.course.grading.rubrics import design, learning
from gofai.course.grading.rubrics.local_search import SEARCHES
from gofai.course.grading.rubrics.series import run_each
from gofai.course.grading.rubrics.variants import Variant
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.handouts import starter
from gofai.errors import excerpt
from gofai.maze import Board, Maze, solve
from gofai.maze.landscape import MazeLandscape

EXPECTED = Expected(
    "maze.py", r"\bdef (distances|energy|descend)\b", documents=("answers.pdf", "best.txt")
)
EVALUATED = 18  # Mazes from the seed, and as many fixed ones.
FIXED_SEED = 2010
VARIANT = Part("variant", 2)


class Trial(NamedTuple):
    """A run of the submission, and the judge of each part that is marked from it."""

    name: str
    given: dict[str, Any]
    judges: dict[Part, Callable[[Run], str]]


def assignment(seed: int, variant: str | None = None) -> Assignment:
    """Make the maze assignment. If the class was given one `variant`, no other earns its points."""

    def finish(grade: Grade, submission: Submission) -> Grade:
        """Take away the variant's points if the student solved another than the one assigned."""
        if variant and grade.variant not in (None, variant):
            return grade.without(f"solves {grade.variant}, but was given {variant}", VARIANT.name)
        return grade

    shipped = "optimize/*.py", "learn/*.py", "maze/solving.py", "maze/analysis.py"
    work = partial(Job("grade maze", grade), seed)
    return Assignment(EXPECTED, work, (starter("maze"),), shipped, finish)


def seeded_mazes(count: int, seed: int) -> list[Maze]:
    """Draw random mazes, deep ones and unsolvable ones in turn, each kind in growing sizes."""
    mazes = []
    for index, each in enumerate(seeds(seed, count)):
        side, rng = 5 + index // 3 % 6, Random(each)
        landscape = MazeLandscape(Board(side, side))
        made = landscape.random_state(rng)
        if index % 3 == 1:
            made = optimize.minimize(landscape, optimize.descent(500), seed=each).best
        while index % 3 == 2 and solve(made).path is not None:
            made = landscape.random_state(rng)
        mazes.append(made)
    return mazes


@cache
def common_trials(seed: int) -> list[Trial]:
    """List the trials of all parts but the student's own variant."""
    return [*evaluation_trials(seed), *method_trials()]


def evaluation_trials(seed: int) -> Iterator[Trial]:
    """Yield the trials of the student's `distances` and `energy` functions."""
    mazes = [*seeded_mazes(EVALUATED, seed), *seeded_mazes(EVALUATED, FIXED_SEED)]
    mazes.sort(key=lambda maze: maze.board.rows)
    grids = [maze.grid for maze in mazes]
    yield calls("distances", grids, {Part("distances", 2): partial(judge_distances, mazes)})
    yield calls("energy", grids, {Part("energy", 1): partial(judge_energies, mazes)})


def method_trials() -> Iterator[Trial]:
    """Yield the trials of the local searches, of the design objective and of learning."""
    part = partial(Part, secret=False)
    for search, seed in zip(SEARCHES, seeds(FIXED_SEED, len(SEARCHES)), strict=True):
        yield Trial("searches", search.trial(seed), {part(search.name, 2): search.judge})
    judges = {
        part("design: one solution", 1): design.judge_uniqueness,
        part("design: holes", 1): design.judge_holes,
    }
    yield calls("design_energy", list(map(design.grid_of, design.MAZES)), {**judges})
    for name, cases in learning.CHOICES.items():
        given = {"name": name, "arguments": [c for c in cases for _ in range(learning.DRAWS)]}
        yield Trial("calls", given, {part(name, 1): partial(learning.judge_chooser, name)})
    bandit = {"arms": learning.ARMS, "pulls": learning.PULLS}
    yield Trial("bandit", bandit, {part("bandit", 1): learning.judge_bandit})
    yield Trial("sarsa", {"settings": learning.SARSA}, {part("sarsa", 2): learning.judge_sarsa})


@cache
def variant_trial(variant: Variant, seed: int) -> Trial:
    """Make the trial of the student's `variant_moves`, on seeded and fixed mazes."""
    examples = [*variant.examples(seed), *variant.fixed_examples()]
    judge = partial(judge_moves, variant, examples)
    return calls("variant_moves", [grid for grid, _ in examples], {VARIANT: judge})


def calls(function: str, grids: Sequence[Any], judges: dict[Part, Callable[[Run], str]]) -> Trial:
    """Make a trial that calls one of the student's functions on each grid."""
    return Trial("calls", {"name": function, "arguments": [[grid] for grid in grids]}, judges)


def grade(seed: int, limits: Limits, submission: Submission) -> Grade:
    """Run a maze submission through every trial, with its own variant's, and mark each part."""
    imported = run(submission, "maze:variant", limits)
    variant = Variant.parse(imported.last("variant"))
    trials = common_trials(seed) + ([variant_trial(variant, seed)] if variant else [])
    requests = [(f"maze:{trial.name}", trial.given) for trial in trials]
    runs = [imported] if imported.failure else list(run_each(submission, limits, requests))
    marks = [
        part.judged(judge, tried)
        for trial, tried in zip(trials, cycle(runs))  # If the import fails, so does every part.
        for part, judge in trial.judges.items()
    ]
    if not variant:
        marks.append(VARIANT.mark(0, imported.failure_or("does not keep the kit's VARIANT")))
    graded = grade_of(submission, marks, runs, first_loss(marks, "every part is right"))
    return replace(graded, variant=str(variant) if variant else None)


def text_of(grid: Sequence[Sequence[int]]) -> str:
    """Write a maze's jump numbers as rows of digits with slashes between them."""
    return "/".join("".join(map(str, row)) for row in grid)


def judge_distances(mazes: Sequence[Maze], asked: Run) -> str:
    """Raise `WrongAnswer` unless the student gave the fewest jumps to each cell of each maze."""
    for maze, answer in zip(mazes, asked.answer("answers"), strict=True):
        try:
            given = {(row, column): distance for (row, column), distance in answer}
        except (TypeError, ValueError):
            cause = f"gives {excerpt(answer)}, not a dictionary by (row, column)"
            raise WrongAnswer(cause) from None
        right = solve(maze).distances
        for row, column in maze.board.cells:
            if (theirs := given.get((row, column))) != (ours := right[row][column]):
                a, b = ("out of reach" if d is None else f"{d} jumps away" for d in (ours, theirs))
                raise WrongAnswer(f"in {text_of(maze.grid)}, {(row, column)} is {a}, not {b}")
    return f"right in all {len(mazes)} mazes"


def judge_energies(mazes: Sequence[Maze], asked: Run) -> str:
    """Raise `WrongAnswer` unless the student gave the right energy for each maze."""
    for maze, answer in zip(mazes, asked.answer("answers"), strict=True):
        if answer != (right := solve(maze).energy):
            raise WrongAnswer(f"that of {text_of(maze.grid)} is {right}, not {excerpt(answer)}")
    return f"right in all {len(mazes)} mazes"


def judge_moves(variant: Variant, examples: Sequence[tuple[Any, int | None]], asked: Run) -> str:
    """Raise `WrongAnswer` unless the student gave each maze's fewest jumps under the variant."""
    for (grid, moves), answer in zip(examples, asked.answer("answers"), strict=True):
        if answer != moves:
            right = f"takes {moves} jumps" if moves else "has no solution, which is None"
            raise WrongAnswer(f"in {variant}, {text_of(grid)} {right}, not {excerpt(answer)}")
    return f"{variant} is right in all {len(examples)} mazes"
