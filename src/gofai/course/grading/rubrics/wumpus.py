"""Grading an agent written against `updatewumpus`: its mean score over caves, out of 1,100.

The submission only chooses actions. They are played again here, and that is the score.
"""

from collections import Counter
from collections.abc import Sequence

from gofai.batch import stable_name
from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Grade, Mark, grade_of
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.errors import InputError
from gofai.wumpus import Cave, World
from gofai.wumpus.notation import cave_record
from gofai.wumpus.rules import COURSE
from gofai.wumpus.trace import cell_name

EXPECTED = Expected("agent.py", rb"\bini?tialize_(my_)?world *\(", is_script=True)
FULL_SCORE = COURSE.grab_reward + COURSE.kill_reward
ACTIONS_PER_SQUARE = 200
MAX_SIDE = 9  # The most for which every cell has a name of the form "Cell XY".
NO_ACTION = "ends without calling take_action of updatewumpus"


def check_caves(caves: Sequence[Cave]) -> None:
    if any(max(cave.size) > MAX_SIDE for cave in caves):
        raise InputError(f"a cave to grade in has a limit of {MAX_SIDE} squares a side")


@stable_name("grade")
def grade(
    caves: Sequence[Cave], rules: str | None, limits: Limits, submission: Submission
) -> Grade:
    """Without `rules`, the module that the agent imports decides whether it has rocks."""
    runs: list[Run] = []
    for cave in caves:
        # An agent that never acted has learned nothing of the cave, and would fail the same way.
        never_acts = runs and not runs[0].all("action")
        runs.append(runs[0] if never_acts else play(submission, cave, rules, limits))
    marks = [
        replay(f"cave {number}", cave, rules, played, 1 / len(caves))
        for number, (cave, played) in enumerate(zip(caves, runs, strict=True), 1)
    ]
    flaw = None if runs[0].all("action") else "answer"
    return grade_of(submission, marks, runs, summary(marks, runs), flaw=flaw)


def play(submission: Submission, cave: Cave, rules: str | None, limits: Limits) -> Run:
    most = ACTIONS_PER_SQUARE * cave.width * cave.height
    record = cave_record(cave)
    return run(submission, "wumpus:game", limits, cave=record, rules=rules, max_actions=most)


def replay(name: str, cave: Cave, rules: str | None, played: Run, weight: float) -> Mark:
    """As in the course, the points that an agent has made survive whatever ends its game."""
    world = World(cave, rules or ("rocks" if played.last("rules") == "rocks" else "course"))
    state, actions = world.initial, []
    for action in played.all("action"):
        if action in world.rules.actions and not state.is_over:
            state = world.step(state, action)
            actions.append(action)
    ending = {"won": "won", "dead": f"died in {cell_name(state.square)}"}
    outcome = (
        played.failure.text if played.failure else ending.get(state.status, "stopped in the cave")
    )
    details = {
        "cave": cave_record(cave),
        "rules": world.rules.name,
        "actions": actions,
        "status": state.status.value,
        "points": state.score,
    }
    reason = f"{outcome} ({state.score:,} points, {len(actions):,} actions)"
    return Mark(name, state.score * weight, FULL_SCORE * weight, reason, details)


def summary(marks: Sequence[Mark], runs: Sequence[Run]) -> str:
    if not runs[0].all("action"):
        return runs[0].failure.text if runs[0].failure else NO_ACTION
    ends = Counter(mark.details["status"] for mark in marks)
    record = f"won {ends['won']}, died {ends['dead']} of {len(marks)}"
    faults = [played.failure.text for played in runs if played.failure]
    stopped = ends["living"] - len(faults)
    remarks = [f"{stopped} stopped without a successful Exit"] if stopped > 0 else []
    remarks += [f"{len(faults)} cut short: {faults[0]}"] if faults else []
    return "; ".join([record, *remarks])
