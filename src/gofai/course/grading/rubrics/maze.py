"""Grading `maze.py`, out of 20. Each part has a run of its own, so one fault costs one part."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random
from typing import Any, TypeAlias

from gofai import optimize
from gofai.batch import seeds, stable_name
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Mark, first_loss, grade_of
from gofai.course.grading.rubrics import learning
from gofai.course.grading.rubrics.searches import MAZES, SEARCHES
from gofai.course.grading.rubrics.variants import Variant
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.handouts import starter
from gofai.errors import excerpt
from gofai.maze import Board, Maze, features, solve
from gofai.maze.landscape import MazeLandscape

Verdict: TypeAlias = tuple[bool, str]  # Whether a part is right, and why.

EXPECTED = Expected("maze.py", r"\bdef (distances|energy|descend)\b")
EVALUATED = 18
PAIRS, PAIRS_NEEDED = 20, 16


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


evaluated_mazes = cache(partial(seeded_mazes, EVALUATED))
variant_examples = cache(Variant.examples)


@cache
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


@stable_name("grade maze")
def grade(seed: int, limits: Limits, submission: Submission) -> Grade:
    runs = [first := run(submission, "maze:variant", limits)]
    marks: list[Mark] = []

    def part(
        name: str, points: int, judge: Callable[[Run], Verdict], trial: str, /, **given: Any
    ) -> None:
        """One that cannot even be imported fails every part in the same way."""
        if not first.failure:
            runs.append(run(submission, f"maze:{trial}", limits, **given))
        is_right, reason = (False, runs[-1].failure.text) if runs[-1].failure else judge(runs[-1])
        marks.append(Mark(name, points * is_right, points, reason))

    def asking(
        name: str,
        points: int,
        function: str,
        grids: Sequence[Any],
        judge: Callable[[list[Any]], Verdict],
    ) -> None:
        arguments = [[grid] for grid in grids]
        part(
            name,
            points,
            lambda r: judge(r.last("answers")),
            "calls",
            name=function,
            arguments=arguments,
        )

    mazes = evaluated_mazes(seed)
    grids = [maze.grid for maze in mazes]
    asking("distances", 2, "distances", grids, partial(judge_distances, mazes))
    asking("energy", 1, "energy", grids, partial(judge_energies, mazes))
    for search, each in zip(SEARCHES, seeds(seed, len(SEARCHES)), strict=True):
        given = {"name": search.function, "runs": search.runs(each), "seed": each + 1}
        part(search.name, 2, search.verdict, "searches", **given)
    pairs = [*design_pairs(seed), *((good, mazes[2]) for good, _ in design_pairs(seed)[:3])]
    compared = [maze.grid for pair in pairs for maze in pair]
    asking("design", 2, "design_energy", compared, partial(judge_design, pairs))
    for name, cases in learning.CHOICES.items():
        draws = [case for case in cases for _ in range(learning.DRAWS)]
        judge = faultless(lambda r, name=name: learning.chooser_fault(name, r.last("answers")))
        part(name, 1, judge, "calls", name=name, arguments=draws, seed=seed)
    bandit = {"arms": learning.ARMS, "pulls": learning.PULLS, "seed": seed}
    part("bandit", 1, faultless(learning.bandit_fault), "bandit", **bandit)
    part("sarsa", 2, faultless(learning.sarsa_fault), "sarsa", settings=learning.SARSA, seed=seed)
    if variant := Variant.parse(first.last("variant")):
        examples = variant_examples(variant, seed)
        judge_variant = partial(judge_moves, variant, examples)
        asking("variant", 2, "variant_moves", [grid for grid, _ in examples], judge_variant)
    else:
        lack = first.failure.text if first.failure else "does not keep the kit's VARIANT"
        marks.append(Mark("variant", 0, 2, lack))
    graded = grade_of(submission, marks, runs, first_loss(marks, "every part is right"))
    return graded | {"variant": variant and str(variant)}


def faultless(fault_in: Callable[..., str]) -> Callable[[Run], Verdict]:
    return lambda played: (not (fault := fault_in(played)), fault or "right")


def text_of(grid: Sequence[Sequence[int]]) -> str:
    return "/".join("".join(map(str, row)) for row in grid)


def judge_distances(mazes: Sequence[Maze], answers: list[Any]) -> Verdict:
    for maze, answer in zip(mazes, answers, strict=True):
        try:
            given = {(row, column): distance for (row, column), distance in answer}
        except (TypeError, ValueError):
            return False, f"gives {excerpt(answer)}, not a dictionary by (row, column)"
        right = solve(maze).distances
        for row, column in maze.board.cells:
            if (theirs := given.get((row, column))) != (ours := right[row][column]):
                a, b = ("out of reach" if d is None else f"{d} jumps away" for d in (ours, theirs))
                return False, f"in {text_of(maze.grid)}, {(row, column)} is {a}, not {b}"
    return True, f"right in all {len(mazes)} mazes"


def judge_energies(mazes: Sequence[Maze], answers: list[Any]) -> Verdict:
    for maze, answer in zip(mazes, answers, strict=True):
        if answer != (right := solve(maze).energy):
            return False, f"that of {text_of(maze.grid)} is {right}, not {excerpt(answer)}"
    return True, f"right in all {len(mazes)} mazes"


def judge_design(pairs: Sequence[tuple[Maze, Maze]], answers: list[Any]) -> Verdict:
    if wrong := [answer for answer in answers if not isinstance(answer, int | float)]:
        return False, f"gives {excerpt(wrong[0])}, not a number"
    prefers = [good < bad for good, bad in zip(answers[::2], answers[1::2], strict=True)]
    if not all(prefers[PAIRS:]):
        return (
            False,
            f"does not prefer every sound maze to the unsolvable {text_of(pairs[-1][1].grid)}",
        )
    tally = (
        f"prefers the better of two mazes of one length in {sum(prefers[:PAIRS])} of {PAIRS} pairs"
    )
    if sum(prefers[:PAIRS]) >= PAIRS_NEEDED:
        return True, tally
    good, bad = (text_of(maze.grid) for maze in pairs[prefers.index(False)])
    return (
        False,
        f"{tally}: not {good} to {bad}, which has several shortest solutions and more holes",
    )


def judge_moves(
    variant: Variant, examples: Sequence[tuple[Any, int | None]], answers: list[Any]
) -> Verdict:
    for (grid, moves), answer in zip(examples, answers, strict=True):
        if answer != moves:
            return (
                False,
                f"in {variant}, {text_of(grid)} takes {moves} jumps, not {excerpt(answer)}",
            )
    return True, f"{variant} is right in all {len(examples)} mazes"
