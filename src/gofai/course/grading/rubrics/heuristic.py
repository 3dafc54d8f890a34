"""Grading a heuristic for the mission in a visible cave: 10 points.

The submission only gives its value for each state. The audit and the searches are run here.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from gofai.batch import seeds
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Mark, Part, grade_of, grader
from gofai.course.grading.rubrics.estimates import estimates_in, search_notes
from gofai.course.grading.runs.process import Limits, run
from gofai.course.handouts import starter
from gofai.errors import InputError
from gofai.search import Audit, Heuristic, audit, solve, zero
from gofai.wumpus import Cave, MissionProblem, random_cave
from gofai.wumpus.notation import cave_record
from gofai.wumpus.problems import MissionState

Table: TypeAlias = Mapping[MissionState, float]

EXPECTED = Expected("heuristic.py", r"\bdef heuristic\b|\bheuristic *=")
BASELINES = ("manhattan", "tour", "turns")
PARTS = ("admissible", "consistent", *(f"as good as {name}" for name in BASELINES))
POINTS = 2
MAX_STATES = 200_000


def seeded_caves(count: int, *, seed: int = 0, size: int = 6) -> list[Cave]:
    """Solvable caves of several kinds. Open ones leave a wrong heuristic the least slack."""
    kinds = [(0.2, False), (0.0, False), (0.1, False), (0.2, True)]
    return [
        random_cave(size, seed=each, pit_chance=chance, solvable=True, needs_kill=kill)
        for each, (chance, kill) in zip(seeds(seed, count), kinds * count, strict=False)
    ]


def check_caves(caves: Sequence[Cave]) -> None:
    """A mission has at most 24 reachable states a square."""
    if sum(24 * cave.width * cave.height for cave in caves) > MAX_STATES:
        raise InputError(f"the caves may hold more than the limit of {MAX_STATES:,} states in all")


def assignment(caves: Sequence[Cave]) -> Assignment:
    shipped = ("wumpus/problems.py",)
    return Assignment(EXPECTED, partial(grade, caves), (starter("search"),), shipped)


@grader("grade")
def grade(caves: Sequence[Cave], limits: Limits, submission: Submission) -> Grade:
    problems = [MissionProblem(cave) for cave in caves]
    known = [audit(problem, zero).estimates for problem in problems]
    states = [[state for state, _, _ in some] for some in known]
    questions = [(cave_record(cave), some) for cave, some in zip(caves, states, strict=True)]
    answered = run(submission, "heuristic:estimates", limits, questions=questions)
    values = estimates_in(answered, sum(map(len, states)))
    notes = search_notes(answered, values, (cost for some in known for _, _, cost in some))
    if values is None:
        reason = answered.failure_or("gave no values")
        marks = [Mark(part, 0, POINTS, reason) for part in PARTS]
        return grade_of(submission, marks, [answered], reason, notes=notes)
    rest = iter(values)
    marks, flaw = judge(problems, [{state: next(rest) for state in some} for some in states])
    shown = next((mark for mark in marks if not mark.score), marks[-1])
    return grade_of(submission, marks, [answered], shown.reason, flaw=flaw, notes=notes)


def judge(
    problems: Sequence[MissionProblem], tables: Sequence[Table]
) -> tuple[list[Mark], str | None]:
    """The marks, and any flaw. Soundness counts only if h helps, and speed only if it is sound."""
    heuristics = [table.__getitem__ for table in tables]
    audits = [audit(problem, h) for problem, h in zip(problems, heuristics, strict=True)]
    expanded = expansions(problems, heuristics)
    idle = expanded >= expansions(problems, [zero] * len(problems))
    useless = "earns nothing while A* expands no fewer nodes than with h = 0" if idle else ""
    too_high, uneven = overestimate(problems, audits), inconsistency(problems, audits)
    checked = f"on all {sum(found.states for found in audits):,} states"
    verdicts = [(too_high or useless, checked), (uneven or useless, checked)]
    for name in BASELINES:
        bar = expansions(problems, [problem.heuristics[name] for problem in problems])
        figures = f"A* expands {expanded:,} nodes, against {bar:,} with {name}"
        slower = figures if expanded > bar else ""
        verdicts.append(("not admissible" if too_high else slower, figures))
    marks = [Part(n, POINTS).mark(not f, f or p) for n, (f, p) in zip(PARTS, verdicts, strict=True)]
    return marks, "inadmissible" if too_high else "inconsistent" if uneven else None


def expansions(
    problems: Sequence[MissionProblem], heuristics: Sequence[Heuristic[MissionState]]
) -> int:
    pairs = zip(problems, heuristics, strict=True)
    return sum(solve(problem, "astar", heuristic=h).expanded for problem, h in pairs)


def overestimate(problems: Sequence[MissionProblem], audits: Sequence[Audit[Any, Any]]) -> str:
    for problem, found in zip(problems, audits, strict=True):
        for state, h, h_star in found.overestimates:
            flaw = f"h = {h:g}, but h* = {h_star:g}"
            return f"overestimates at {problem.describe(state)}: {flaw} {layout(problem.cave)}"
    return ""


def inconsistency(problems: Sequence[MissionProblem], audits: Sequence[Audit[Any, Any]]) -> str:
    for problem, found in zip(problems, audits, strict=True):
        for state, action, _, cost, h, after in found.inconsistencies:
            flaw = f"{action} costs {cost}, but h falls {h:g} to {after:g}"
            return f"inconsistent at {problem.describe(state)}: {flaw} {layout(problem.cave)}"
    return ""


def layout(cave: Cave) -> str:
    """Enough for a student to check the figures, in a cave from a seed that they do not know."""
    held = {"gold": [cave.gold], "wumpus": [cave.wumpus], "pits": sorted(cave.pits)}
    places = {name: " ".join(f"[{x},{y}]" for x, y in squares) for name, squares in held.items()}
    named = (f"{name} {squares}" for name, squares in places.items() if squares)
    return f"({cave.width}x{cave.height}; {'; '.join(named)})"
