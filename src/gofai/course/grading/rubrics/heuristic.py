"""Grading a heuristic for the mission in a visible cave: 10 points.

The submission only gives its value for each state. The audit and the searches are run here.
Its mean value, the nodes that A* expands and its speed are judged in fixed caves, so that those
marks do not depend on the seed.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from math import inf, isclose
from statistics import fmean
from typing import Any, TypeAlias

from gofai.batch import seeds
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Job, Part, grade_of
from gofai.course.grading.rubrics.series import run_each
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run
from gofai.course.handouts import starter
from gofai.errors import InputError
from gofai.search import Audit, audit, solve, zero
from gofai.search.problem import Heuristic
from gofai.wumpus import Cave, MissionProblem, random_cave
from gofai.wumpus.notation import cave_record
from gofai.wumpus.problems import MissionState

Tables: TypeAlias = Mapping[Cave, Mapping[MissionState, float]]  # The heuristic's values.
Audits: TypeAlias = Mapping[Cave, Audit[Any, Any]]

EXPECTED = Expected(
    "heuristic.py", r"\bdef heuristic\b|\bheuristic *=", documents=("answers.pdf", "search.py")
)
ADMISSIBLE, CONSISTENT = Part("admissible", 2), Part("consistent", 2)
BASELINES = {name: Part(f"as good as {name}", 2) for name in ("manhattan", "tour", "turns")}
MAX_STATES = 200_000
FIXED_SEED = 2010
# Small caves with the gold in every direction, and with the wumpus in and out of the way.
RARE_LAYOUTS = [
    Cave(width=3, height=3, pits=frozenset(pits), wumpus=wumpus, gold=gold)
    for gold, wumpus, *pits in [
        *((gold, (3, 3)) for gold in [(2, 1), (3, 1), (1, 2), (1, 3), (2, 2), (3, 2), (2, 3)]),
        ((3, 3), (2, 2)),
        ((3, 1), (2, 1), (2, 2), (2, 3)),
        ((1, 3), (1, 2), (2, 2)),
    ]
]


def seeded_caves(count: int, *, seed: int = 0, size: int = 6) -> list[Cave]:
    """Draw solvable caves of several kinds. Those with no pits expose overestimates best."""
    kinds = [(0.2, False), (0.0, False), (0.1, False), (0.2, True)]
    return [
        random_cave(size, seed=each, pit_chance=chance, solvable=True, needs_kill=kill)
        for each, (chance, kill) in zip(seeds(seed, count), kinds * count, strict=False)
    ]


def check_caves(caves: Sequence[Cave]) -> None:
    """Refuse too large an audit. A mission has at most 24 reachable states a square."""
    if sum(24 * cave.width * cave.height for cave in caves) > MAX_STATES:
        raise InputError(f"the caves may hold more than the limit of {MAX_STATES:,} states in all")


def assignment(caves: Sequence[Cave], *, fixed: Sequence[Cave] = ()) -> Assignment:
    """Make the heuristic assignment. If there are `fixed` caves, the others are only audited."""
    work = partial(Job("grade", grade, fixed=fixed), tuple(caves))
    return Assignment(EXPECTED, work, (starter("search"),), ("wumpus/problems.py",))


@cache
def true_costs(cave: Cave) -> dict[MissionState, float]:
    """Map each state of a cave's mission to h*, its cheapest cost to a goal."""
    return {state: cost for state, _, cost in audit(MissionProblem(cave), zero).estimates}


def grade(
    caves: Sequence[Cave], limits: Limits, submission: Submission, *, fixed: Sequence[Cave]
) -> Grade:
    """Ask for the heuristic's value in every state, then audit it and run A* with it."""
    sets = [[*RARE_LAYOUTS, *fixed], caves] if fixed else [caves]
    requests = [("heuristic:estimates", {"questions": list(map(question, some))}) for some in sets]
    tables: dict[Cave, dict[MissionState, float]] = {}
    notes: list[str] = []
    runs: list[Run] = []
    for some, answered in zip(sets, run_each(submission, limits, requests), strict=True):
        if runs and answered.timed_out:  # It was fast enough in the fixed caves.
            break
        runs.append(answered)
        costs = [cost for cave in some for cost in true_costs(cave).values()]
        values = estimates_in(answered, len(costs))
        notes = notes or search_notes(answered, values, costs)
        if values is None:
            reason = answered.failure_or("gave no values")
            marks = [part.mark(0, reason) for part in (ADMISSIBLE, CONSISTENT, *BASELINES.values())]
            return grade_of(submission, marks, runs, reason, notes=notes)
        rest = iter(values)
        tables |= {cave: {state: next(rest) for state in true_costs(cave)} for cave in some}
    audits = {cave: audit(MissionProblem(cave), h.__getitem__) for cave, h in tables.items()}
    compared = {cave: tables[cave] for cave in fixed or caves}
    marks = [
        ADMISSIBLE.judged(judge_property, overestimate(audits), audits, compared),
        CONSISTENT.judged(judge_property, inconsistency(audits), audits, compared),
        *(part.judged(judge_nodes, name, audits, compared) for name, part in BASELINES.items()),
    ]
    kinds = {"inadmissible": overestimate(audits), "inconsistent": inconsistency(audits)}
    flaw = next((kind for kind, found in kinds.items() if found), None)
    shown = next((mark for mark in marks if not mark.is_full), marks[-1])
    return grade_of(submission, marks, runs, shown.reason, flaw=flaw, notes=notes)


def question(cave: Cave) -> tuple[object, list[MissionState]]:
    """Return a cave as JSON values, with the states to try the student's heuristic on."""
    return cave_record(cave), list(true_costs(cave))


def estimates_in(run: Run, count: int) -> list[float] | None:
    """Return the heuristic's values if the run gave `count` floats, all at least 0, else None."""
    values = run.last("estimates")
    is_whole = isinstance(values, list) and len(values) == count
    return values if is_whole and all(type(h) is float and h >= 0 for h in values) else None


def search_notes(run: Run, values: list[float] | None, true_costs: Iterable[float]) -> list[str]:
    """Return a note if the heuristic runs a search of its own, and so saves A* no work.

    One that does not call the problem's successors is detected by being both slow and exact.
    """
    pairs = zip(values or [], true_costs, strict=False)
    is_exact = all(isclose(h, cost) for h, cost in pairs if cost < inf)
    if expanded := run.last("expanded"):
        return [f"the heuristic runs a search: one call expanded {expanded} states"]
    if run.last("works_long") and (is_exact if values else run.timed_out):
        result = "it gives the true cost in every state" if values else "it is too slow to audit"
        return [f"the heuristic seems to run a search: one call works long, and {result}"]
    return []


def judge_property(fault: str, audits: Audits, tables: Tables) -> str:
    """Judge admissibility or consistency, which earn nothing if the values are too small."""
    if fault:
        raise WrongAnswer(fault)
    pairs = [
        (h, mission.manhattan(state))
        for mission, (cave, table) in zip(map(MissionProblem, tables), tables.items(), strict=True)
        for state, h in table.items()
        if true_costs(cave)[state] < inf
    ]
    mean, to_beat = (fmean(column) for column in zip(*pairs or [(0, 0)], strict=True))
    if mean <= (least := max(1, to_beat / 2)):
        wanted = f"it must average over {least:.1f} (half of manhattan's mean, and at least 1)"
        raise WrongAnswer(f"says too little to earn points: h averages {mean:.1f}, and {wanted}")
    return f"on all {sum(found.states for found in audits.values()):,} states"


def judge_nodes(baseline: str, audits: Audits, tables: Tables) -> str:
    """Require that A* expands no more nodes than with one of gofai's heuristics."""
    if overestimate(audits):
        raise WrongAnswer("not admissible")
    expanded = sum(expansions(cave, table.__getitem__) for cave, table in tables.items())
    to_beat = sum(baseline_expansions(cave, baseline) for cave in tables)
    figures = f"A* expands {expanded:,} nodes, against {to_beat:,} with {baseline}"
    if expanded > to_beat:
        raise WrongAnswer(figures)
    return figures


def expansions(cave: Cave, heuristic: Heuristic[MissionState] | str) -> int:
    """Count the nodes that A* expands on a cave's mission with this heuristic."""
    return solve(MissionProblem(cave), "astar", heuristic=heuristic).expanded


baseline_expansions = cache(expansions)


def overestimate(audits: Audits) -> str:
    """Describe the first state in which h exceeds the true cost, if there is one."""
    for cave, found in audits.items():
        for state, h, h_star in found.overestimates:
            flaw = f"h = {h:g}, but h* = {h_star:g} {layout(cave)}"
            return f"overestimates at {MissionProblem(cave).describe(state)}: {flaw}"
    return ""


def inconsistency(audits: Audits) -> str:
    """Describe the first action over which h falls by more than its cost, if there is one."""
    for cave, found in audits.items():
        for state, action, _, cost, h, after in found.inconsistencies:
            flaw = f"{action} costs {cost}, but h falls {h:g} to {after:g} {layout(cave)}"
            return f"inconsistent at {MissionProblem(cave).describe(state)}: {flaw}"
    return ""


def layout(cave: Cave) -> str:
    """Describe a cave, so that a student can check the figures without knowing the seed."""
    held = {"gold": [cave.gold], "wumpus": [cave.wumpus], "pits": sorted(cave.pits)}
    places = {name: " ".join(f"[{x},{y}]" for x, y in squares) for name, squares in held.items()}
    named = (f"{name} {squares}" for name, squares in places.items() if squares)
    return f"({cave.width}x{cave.height}; {'; '.join(named)})"
