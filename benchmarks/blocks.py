"""Shortest BlockWorld plans beside Fast Downward's, and how each method grows."""

import json
import resource
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import Table
from gofai.blocks import EXAMPLE, random_task, solve
from gofai.blocks.world import GROUND

CAP = 5  # Seconds for one problem.
DOMAIN = """(define (domain blocks) (:requirements :strips)
  (:predicates (on ?x ?y) (ontable ?x) (clear ?x) (holding ?x) (handempty))
  (:action pick-up :parameters (?x) :precondition (and (ontable ?x) (clear ?x) (handempty))
    :effect (and (holding ?x) (not (ontable ?x)) (not (clear ?x)) (not (handempty))))
  (:action put-down :parameters (?x) :precondition (holding ?x)
    :effect (and (ontable ?x) (clear ?x) (handempty) (not (holding ?x))))
  (:action unstack :parameters (?x ?y) :precondition (and (on ?x ?y) (clear ?x) (handempty))
    :effect (and (holding ?x) (clear ?y) (not (on ?x ?y)) (not (clear ?x)) (not (handempty))))
  (:action stack :parameters (?x ?y) :precondition (and (holding ?x) (clear ?y))
    :effect (and (on ?x ?y) (clear ?x) (handempty) (not (holding ?x)) (not (clear ?y)))))
"""


def as_pddl(task):
    def supports(stacks):
        pairs = stacks.supports.items()
        return " ".join(f"(ontable b{a})" if b == GROUND else f"(on b{a} b{b})" for a, b in pairs)

    objects = " ".join(f"b{block}" for block in task.start.blocks)
    clear = " ".join(f"(clear b{stack[0]})" for stack in task.start)
    return f"""(define (problem random) (:domain blocks) (:objects {objects})
      (:init (handempty) {clear} {supports(task.start)}) (:goal (and {supports(task.goal)})))"""


def run_python(folder, *words):
    """The outcome of a whole command, and the processor time of all its processes."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)
    return done, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def race(task):
    """The seconds of gofai and of Fast Downward, which are infinite if it ran out of time."""
    driver = Path(find_spec("up_fast_downward").origin).parent / "downward/fast-downward.py"
    with TemporaryDirectory() as folder:
        Path(folder, "d.pddl").write_text(DOMAIN)
        Path(folder, "p.pddl").write_text(as_pddl(task))
        command = "-m gofai blocks solve p.pddl --domain d.pddl --json"
        ours, our_seconds = run_python(folder, *command.split())
        options = f"--search-time-limit {CAP} d.pddl p.pddl --search astar(lmcut())"
        theirs, their_seconds = run_python(folder, driver, *options.split())
        if theirs.returncode == 23:  # Its code for a search out of time.
            return our_seconds, float("inf")
        theirs.check_returncode()
        their_length = Path(folder, "sas_plan").read_text().count("\n") - 1
    assert len(json.loads(ours.stdout)["actions"]) == their_length
    return our_seconds, their_seconds


def beside_fast_downward(sizes=(7, 9, 11, 13), count=3):
    rows = []
    for size in sizes:
        ours, theirs = zip(*(race(random_task(size, seed=s)) for s in range(count)), strict=True)
        solved = sum(seconds < float("inf") for seconds in theirs)
        over = "> " if median(theirs) == float("inf") else ""
        peer = CAP if over else median(theirs)
        figures = [f"{median(ours):.2f}", f"{over}{peer:.2f}", f"{over}{peer / median(ours):.1f}"]
        rows.append([size, *figures, f"{solved} of {count}"])
    return Table(
        "BlockWorld beside Fast Downward",
        f"Median processor seconds of the whole command on {count} uniformly random PDDL problems."
        f" Fast Downward runs A* with LM-cut for at most {CAP} s. Where it finishes, the two plans"
        " are equally long. At these sizes nearly all of gofai's time is start-up.",
        ["Blocks", "gofai", "Fast Downward", "Times as fast", "Fast Downward solved"],
        rows,
    )


def growth_row(method, size, count):
    times, found = [], []
    for seed in range(count):
        task, began = random_task(size, seed=seed), time.process_time()
        found.append(solve(task, method, time_limit=CAP))
        times.append(time.process_time() - began)
    gap = max(solution.length / solution.lower_bound - 1 for solution in found)
    proven = f"{sum(solution.optimal for solution in found)} of {count}"
    return [method, f"{size:,}", proven, f"{median(times):.3f}", f"{max(times):.3f}", f"{gap:.1%}"]


def growth():
    runs = [("astar", 20, 11), ("astar", 50, 11), ("exact", 100, 11), ("exact", 300, 11)]
    runs += [("exact", 500, 11), ("exact", 750, 3), ("greedy", 10_000, 3), ("greedy", 100_000, 1)]
    return Table(
        "BlockWorld by size",
        f"Processor seconds of `solve` on uniformly random tasks, with a time limit of {CAP} s."
        " The gap is how far a plan is above its lower bound. On the assignment's example, `astar`"
        f" expands {solve(EXAMPLE, 'astar').expanded} nodes.",
        ["Method", "Blocks", "Proven shortest", "Median", "Slowest", "Widest gap"],
        [growth_row(*settings) for settings in runs],
    )


def run():
    return [beside_fast_downward(), growth()]
