"""`gofai search audit`"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import typer

from gofai import search
from gofai.batch import run_batch, stable_name
from gofai.catalog import Posed, picture
from gofai.cli.options import BatchOptions, Json, TimeLimit
from gofai.cli.search.problems import (
    MEMORY_LIMIT,
    MemoryLimit,
    ProblemName,
    ProblemOptions,
    Question,
    print_record,
    questions,
)
from gofai.cli.terminal import tracked
from gofai.search import Audit
from gofai.search.auditing import MAX_STATES

FAULTS = ("overestimates", "inconsistencies", "negative_goals")
VERDICTS = {True: "yes", False: "NO", None: "not proven, but the sample has no counterexample"}


def audit(
    problem: ProblemName = "mission",
    source: ProblemOptions = ProblemOptions(),
    max_states: Annotated[
        int, typer.Option(metavar="N", min=1, help="Sample a larger space.")
    ] = MAX_STATES,
    time_limit: TimeLimit = 20,
    memory_limit: MemoryLimit = MEMORY_LIMIT,
    batch: BatchOptions = BatchOptions(),
    as_json: Json = False,
) -> None:
    """Compare a heuristic with the true cost of every state. Exit status 1 if it has a fault."""
    asked = questions(problem, source)
    work = partial(answer, max_states=max_states, time_limit=time_limit, memory_limit=memory_limit)
    records = run_batch(work, asked, **batch._asdict())
    faulty = False
    for record in tracked(records, "Auditing", len(asked)):
        faulty |= any(record.get(faults) for faults in FAULTS)
        print_record(record, as_json, spaced=len(asked) > 1)
    raise typer.Exit(int(faulty))


@stable_name("answer")
def answer(question: Question, **limits: Any) -> dict[str, object]:
    """Audit one problem's heuristic. Return the findings as JSON values, with a text report."""
    with question.posed() as posed:
        found = search.audit(posed.problem, posed.heuristic, **limits)
        text = "\n".join(report(posed, found))
        return {**found.as_dict(posed.describe), "heuristic": posed.heuristic_name, "report": text}


def report(posed: Posed, found: Audit[Any, Any]) -> Iterator[str]:
    """Yield the lines that say if a heuristic is admissible and consistent, and how tight it is."""
    yield picture(posed.shown, None) + "\n"
    extent = f"{found.states:,} states and {found.edges:,} edges"
    if found.complete:
        yield f"The heuristic {posed.heuristic_name} on all {extent}"
    else:
        yield f"The heuristic {posed.heuristic_name} on a SAMPLE: the {extent} nearest the start"
        yield "To see more, raise --max-states, --time-limit and --memory-limit."
    yield f"Admissible: {VERDICTS[found.admissible]}"
    if found.overestimates:
        state, h, h_star = found.overestimates[0]
        yield f"  It overestimates in {len(found.overestimates):,} of the states. The worst:"
        relation = "=" if found.complete else "≤"
        yield f"  {posed.describe(state)}: h = {h:g}, but h* {relation} {h_star:g}"
    yield f"Consistent: {VERDICTS[found.consistent]}"
    if found.inconsistencies:
        state, action, successor, cost, h, next_h = found.inconsistencies[0]
        count = len(found.inconsistencies)
        yield f"  It drops by more than the cost on {count:,} of the edges. The worst:"
        yield f"  {posed.describe(state)} ─{action}→ {posed.describe(successor)}"
        yield f"  h = {h:g}, but the cost {cost:g} + the next h {next_h:g} = {cost + next_h:g}"
    if found.negative_goals:
        state, h, _ = found.negative_goals[0]
        yield "Negative at a goal, so A* may stop at a plan that is not the cheapest:"
        yield f"  {posed.describe(state)}: h = {h:g}"
    if found.tightness is not None:
        exact = f"exact in {found.exact:.1%} of the states"
        yield f"Tightness: h is {found.tightness:.1%} of h* on average, and {exact}"
