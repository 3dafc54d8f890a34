"""Grading `maze.py`, out of 20. Each part has a run of its own, so one fault costs one part.

A part's `judge` says what is right about the answers of that run, or raises `WrongAnswer`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

from gofai import optimize
from gofai.batch import seeds
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Mark, first_loss, grade_of, grader
from gofai.course.grading.rubrics import learning
from gofai.course.grading.rubrics.searches import MAZES, SEARCHES
from gofai.course.grading.rubrics.variants import Variant
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.handouts import starter
from gofai.errors import excerpt
from gofai.maze import Board, Maze, features, solve
from gofai.maze.landscape import MazeLandscape

EXPECTED = Expected("maze.py", r"\bdef (distances|energy|descend)\b")
EVALUATED = 18
PAIRS, PAIRS_NEEDED = 20, 16


class Part(NamedTuple):
    name: str
    points: int
    judge: Callable[[Run], str]
    trial: str
    given: dict[str, Any]


def assignment(seed: int) -> Assignment:
    shipped = "optimize/*.py", "learn/*.py", "maze/solving.py", "maze/analysis.py"
    return Assignment(EXPECTED, partial(grade, seed), (starter("maze"),), shipped)


def seeded_mazes(count: int, seed: int) -> list[Maze]:
    """Random mazes, deep ones and unsolvable ones in turn, each kind in growing sizes."""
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


def design_pairs(seed: int) -> list[tuple[Maze, Maze]]:
    """Solutions of one length, where the first maze is better in uniqueness and in both holes."""
    rng, pairs = Random(seed), list[tuple[Maze, Maze]]()
    waiting: dict[tuple[int | None, bool], Maze] = {}
    while len(pairs) < PAIRS:
        if (solve(maze := MAZES.random_state(rng)).moves or 0) < 4:
            continue
        found = features(maze)
        is_good = found.is_unique and not found.non_reaching and len(found.white_holes) <= 3
        if is_good or (not found.is_unique and found.black_holes and len(found.white_holes) > 3):
            if other := waiting.pop((found.moves, not is_good), None):
                pairs.append((maze, other) if is_good else (other, maze))
            else:
                waiting[found.moves, is_good] = maze
    return pairs


@cache
def common_parts(seed: int) -> list[Part]:
    """All parts but the student's own variant."""
    mazes, pairs = seeded_mazes(EVALUATED, seed), design_pairs(seed)
    pairs += [(good, mazes[2]) for good, _ in pairs[:3]]  # That one is unsolvable.
    grids, paired = [maze.grid for maze in mazes], [maze.grid for pair in pairs for maze in pair]
    parts = [
        Part("distances", 2, partial(judge_distances, mazes), "calls", asking("distances", grids)),
        Part("energy", 1, partial(judge_energies, mazes), "calls", asking("energy", grids)),
    ]
    for search, each in zip(SEARCHES, seeds(seed, len(SEARCHES)), strict=True):
        given = {"name": search.function, "runs": search.runs(each), "seed": each + 1}
        parts.append(Part(search.name, 2, search.judge, "searches", given))
    given = asking("design_energy", paired)
    parts.append(Part("design", 2, partial(judge_design, pairs), "calls", given))
    for name, cases in learning.CHOICES.items():
        draws = [case for case in cases for _ in range(learning.DRAWS)]
        given = {"name": name, "arguments": draws, "seed": seed}
        parts.append(Part(name, 1, partial(learning.judge_chooser, name), "calls", given))
    bandit = {"arms": learning.ARMS, "pulls": learning.PULLS, "seed": seed}
    return [
        *parts,
        Part("bandit", 1, learning.judge_bandit, "bandit", bandit),
        Part("sarsa", 2, learning.judge_sarsa, "sarsa", {"settings": learning.SARSA, "seed": seed}),
    ]


@cache
def variant_part(variant: Variant, seed: int) -> Part:
    examples = variant.examples(seed)
    given = asking("variant_moves", [grid for grid, _ in examples])
    return Part("variant", 2, partial(judge_moves, variant, examples), "calls", given)


def asking(function: str, grids: Sequence[Any]) -> dict[str, Any]:
    return {"name": function, "arguments": [[grid] for grid in grids]}


@grader("grade maze")
def grade(seed: int, limits: Limits, submission: Submission) -> Grade:
    runs = [imported := run(submission, "maze:variant", limits)]
    variant, marks = Variant.parse(imported.last("variant")), []
    for part in common_parts(seed) + ([variant_part(variant, seed)] if variant else []):
        if not imported.failure:  # Otherwise every part fails as the import did.
            runs.append(run(submission, f"maze:{part.trial}", limits, **part.given))
        marks.append(mark_of(part, runs[-1]))
    if not variant:
        marks.append(Mark("variant", 0, 2, imported.failure_or("does not keep the kit's VARIANT")))
    graded = grade_of(submission, marks, runs, first_loss(marks, "every part is right"))
    return replace(graded, variant=str(variant) if variant else None)


def mark_of(part: Part, tried: Run) -> Mark:
    if tried.failure:
        return Mark(part.name, 0, part.points, tried.failure.text)
    try:
        return Mark(part.name, part.points, part.points, part.judge(tried))
    except WrongAnswer as wrong:
        return Mark(part.name, 0, part.points, str(wrong))


def text_of(grid: Sequence[Sequence[int]]) -> str:
    return "/".join("".join(map(str, row)) for row in grid)


def judge_distances(mazes: Sequence[Maze], asked: Run) -> str:
    for maze, answer in zip(mazes, asked.last("answers"), strict=True):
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
    for maze, answer in zip(mazes, asked.last("answers"), strict=True):
        if answer != (right := solve(maze).energy):
            raise WrongAnswer(f"that of {text_of(maze.grid)} is {right}, not {excerpt(answer)}")
    return f"right in all {len(mazes)} mazes"


def judge_design(pairs: Sequence[tuple[Maze, Maze]], asked: Run) -> str:
    answers = asked.last("answers")
    if wrong := [answer for answer in answers if not isinstance(answer, int | float)]:
        raise WrongAnswer(f"gives {excerpt(wrong[0])}, not a number")
    prefers = [good < bad for good, bad in zip(answers[::2], answers[1::2], strict=True)]
    if not all(prefers[PAIRS:]):
        unsolvable = text_of(pairs[-1][1].grid)
        raise WrongAnswer(f"does not prefer every sound maze to the unsolvable {unsolvable}")
    count = sum(prefers[:PAIRS])
    tally = f"prefers the better of two mazes of one length in {count} of {PAIRS} pairs"
    if count < PAIRS_NEEDED:
        good, bad = (text_of(maze.grid) for maze in pairs[prefers.index(False)])
        flaws = "several shortest solutions and more holes"
        raise WrongAnswer(f"{tally}: not {good} to {bad}, which has {flaws}")
    return tally


def judge_moves(variant: Variant, examples: Sequence[tuple[Any, int | None]], asked: Run) -> str:
    for (grid, moves), answer in zip(examples, asked.last("answers"), strict=True):
        if answer != moves:
            right = f"takes {moves} jumps" if moves else "has no solution, which is None"
            raise WrongAnswer(f"in {variant}, {text_of(grid)} {right}, not {excerpt(answer)}")
    return f"{variant} is right in all {len(examples)} mazes"
