"""Grading an agent written against `updatewumpus`, out of 1,100.

The submission only chooses actions. They are played again here, and marked by the game's own score
or by the handout: move safely, take the gold, kill the wumpus and leave.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce

from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Mark, grade_of, grader, tallied
from gofai.course.grading.rubrics import knowledge
from gofai.course.grading.rubrics.fairness import deduce
from gofai.course.grading.rubrics.safety import first_unsafe_step
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.handouts import starter
from gofai.errors import InputError, warn
from gofai.wumpus import Cave, World
from gofai.wumpus.notation import cave_from_record, cave_record
from gofai.wumpus.rules import COURSE
from gofai.wumpus.trace import cell_name

EXPECTED = Expected("agent.py", r"\bini?tialize_(my_)?world *\(", is_script=True)
FULL_SCORE = COURSE.grab_reward + COURSE.kill_reward
GOLD, KILL, LEAVING, SAFETY = 100, 50, 550, 400
ACTIONS_PER_SQUARE = 200
MAX_SIDE = 9  # The most for which every cell has a name of the form "Cell XY".
NO_ACTION = "ends without calling take_action of updatewumpus"


def check_caves(caves: Sequence[Cave]) -> None:
    if any(max(cave.size) > MAX_SIDE for cave in caves):
        raise InputError(f"a cave to grade in has a limit of {MAX_SIDE} squares a side")


def assignment(
    caves: Sequence[Cave], rules: str | None, limits: Limits, *, rubric: str = "handout"
) -> Assignment:
    """Both rubrics mark the same games, so either resumes from the other's results file."""
    for number, cave in enumerate(caves, 1):
        tossed_at = frozenset(() if rules == "course" else cave.squares())
        if rubric == "handout" and not deduce(cave, tossed_at).wins:
            warn(f"cave {number} cannot be won by deduction alone, so full marks may take luck")
    finish = partial(by_handout, limits) if rubric == "handout" else by_score
    shipped = "wumpus/agent/*.py", "logic/forward.py", "logic/backward.py"
    return Assignment(EXPECTED, partial(grade, caves, rules), (starter("wumpus"),), shipped, finish)


@grader("grade")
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
    layout = [cave.size, cave.wumpus, cave.gold, *cave.pits]
    return run(submission, "wumpus:game", limits, layout=layout, rules=rules, max_actions=most)


def replay(name: str, cave: Cave, rules: str | None, played: Run, weight: float) -> Mark:
    """As in the course, the points that an agent has made survive whatever ends its game."""
    world = World(cave, rules or ("rocks" if played.last("rules") == "rocks" else "course"))
    state, actions = world.initial, []
    for action in played.all("action"):
        if action in world.rules.actions and not state.is_over:
            state = world.step(state, action)
            actions.append(action)
    ending = {"won": "won", "dead": f"died in {cell_name(state.square)}"}
    outcome = played.failure_or(ending.get(state.status, "stopped in the cave"))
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
        return runs[0].failure_or(NO_ACTION)
    ends = Counter(mark.details["status"] for mark in marks)
    record = f"won {ends['won']}, died {ends['dead']} of {len(marks)}"
    kinds = Counter(played.failure.kind for played in runs if played.failure)
    stopped = ends["living"] - kinds.total()
    remarks = [f"{stopped} stopped without a successful Exit"] if stopped > 0 else []
    texts = {run.failure.kind: run.failure.text for run in reversed(runs) if run.failure}
    remarks += [f"{count} cut short: {texts[kind]}" for kind, count in kinds.items()]
    return "; ".join([record, *remarks])


def by_score(played: Grade, submission: Submission) -> Grade:
    return played


def by_handout(limits: Limits, played: Grade, submission: Submission) -> Grade:
    """Mark the recorded games anew, and add the marks of the knowledge base if it has any."""
    marks = [handout_mark(mark) for mark in played.marks]
    unsafe = [mark for mark in marks if mark.details["unsafe"]]
    remarks = [played.summary]
    if unsafe:
        first = f"{unsafe[0].name}, {unsafe[0].details['unsafe']['text']}"
        remarks.append(f"{len(unsafe)} with an unsafe step: in {first}")
    if tested := knowledge.grade(limits, submission):
        marks = [*(mark.scaled(1 - tested.max_score / FULL_SCORE) for mark in marks), *tested.marks]
        remarks += [tested.summary] if tested.summary != played.summary else []
        faults = tallied([*played.faults, *tested.faults])
        played = replace(played, fault=played.fault or tested.fault, faults=faults)
    return replace(played, marks=marks, summary="; ".join(remarks))


def handout_mark(mark: Mark) -> Mark:
    """Leaving and safety pay in proportion to what was achieved, so staying home earns nothing."""
    game = mark.details
    world = World(cave_from_record(game["cave"]), game["rules"])
    state = reduce(world.step, game["actions"], world.initial)
    unsafe = first_unsafe_step(world, game["actions"])
    achieved = GOLD * state.has_gold + KILL * (not state.wumpus_alive)
    share, has_left = achieved / (GOLD + KILL), state.status == "won"
    leaving = share * LEAVING * has_left
    safety = 0 if unsafe else share * SAFETY * (1 if has_left else 0.5)  # The way back is half.
    points = achieved + leaving + safety
    deeds = ["gold" if state.has_gold else "no gold", "no kill" if state.wumpus_alive else "kill"]
    verdict = f"unsafe: {unsafe}" if unsafe else "every step proven safe"
    if 0 < points < FULL_SCORE:
        parts = f"{achieved} for gold and kill, {leaving:.0f} for leaving, {safety:.0f} for safety"
        verdict += f"; so {points / FULL_SCORE:.0%} of this cave: of {FULL_SCORE:,}, {parts}"
    outcome = mark.reason.rpartition(" (")[0]
    return replace(
        mark,
        score=mark.max_score * points / FULL_SCORE,
        reason=f"{outcome}; {', '.join(deeds)}; {verdict}" if game["actions"] else outcome,
        details=game | {"unsafe": unsafe and unsafe.as_dict()},
    )
