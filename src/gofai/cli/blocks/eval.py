"""`gofai blocks eval`."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gofai.blocks import random_task
from gofai.cli.options import Json, TimeLimit
from gofai.cli.terminal import notice, print_json, read_input

PROBLEMS, STUDENT = Path("problems"), Path("student.py")


def evaluate(
    size: Annotated[int, typer.Argument(metavar="N", min=1, help="How many blocks.")] = 7,
    number: Annotated[int, typer.Argument(metavar="PID", min=0, help="Which problem.")] = 0,
    student: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Run this file in place of student.py.")
    ] = None,
    time_limit: TimeLimit = 60,
    as_json: Json = False,
) -> None:
    """Run student.py on problems/N/PID, and check its plan.

    The report is that of the course's eval.py.
    With no problems folder, the problem is a seeded one; with no student.py, a worked solution
    runs. The exit status is 1 unless the plan is valid and as short as the reference.
    """
    from gofai.course import blocks_eval as course

    if PROBLEMS.is_dir():
        problem = read_input(PROBLEMS / str(size) / str(number), course.parse_problem)
    else:
        notice("There is no problems folder here, so this is a seeded problem.")
        problem = course.with_reference(random_task(size, seed=number), time_limit=time_limit)
    if student is None and not STUDENT.exists():
        notice("There is no student.py here, so gofai's worked solution runs.")
        student = course.WORKED_STUDENT
    is_ours = student is not None and student.resolve() == course.WORKED_STUDENT.resolve()
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        yours = course.attempt(student or STUDENT, problem.task, time_limit=time_limit)
    optimal = yours.fault is None and course.excess(problem, yours) <= 0
    if as_json:
        verdict = {"valid": yours.fault is None, "optimal": optimal, "fault": yours.fault}
        effort = {"heuristic_calls": yours.heuristic_calls, "reference": asdict(problem.reference)}
        print_json(
            {
                "plan": yours.plan,
                **asdict(yours.figures),
                **verdict,
                **effort,
                "student": None if is_ours else student or STUDENT,
            }
        )
    else:
        print(course.report(f"{size}/{number}", problem, yours, "gofai's" if is_ours else "Yours"))
    raise typer.Exit(not optimal)
