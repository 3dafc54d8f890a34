"""Grading an agent written against `updatewumpus`, out of 1,100.

The submission only chooses actions. They are replayed here, and marked by the game's own score or
by the handout: move safely, take the gold, kill the wumpus and leave.

The share of caves in which a mistake shows is a matter of luck. So an agent first plays fixed
caves, and only one that is perfect there is marked on the seed's.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import repeat, zip_longest
from typing import Any, NamedTuple

from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import (
    VERSION,
    Assignment,
    Grade,
    Job,
    Mark,
    Part,
    first_loss,
    grade_of,
    merge_faults,
)
from gofai.course.grading.rubrics import knowledge
from gofai.course.grading.rubrics.fairness import deduce
from gofai.course.grading.rubrics.safety import first_unsafe_step
from gofai.course.grading.rubrics.series import run_each
from gofai.course.grading.runs.process import Limits, Run
from gofai.course.handouts import starter
from gofai.errors import InputError, warn
from gofai.wumpus import COURSE_CAVE, Cave, World
from gofai.wumpus.notation import cave_from_record, cave_record
from gofai.wumpus.rules import COURSE
from gofai.wumpus.trace import cell_name

EXPECTED = Expected(
    "agent.py", r"\bini?tialize_(my_)?world *\(", is_script=True, documents=("trace.txt",)
)
WITH_ROCKS = rf"(?ms)^[ \t]*(from|import) updatewumpusNowWithRocks\b.*{EXPECTED.marker}"
SECOND = Expected("agent2.py", WITH_ROCKS, is_script=True)
BOTH = replace(EXPECTED, beside=SECOND)
FULL_SCORE = COURSE.grab_reward + COURSE.kill_reward
CAVES_SHARE = 1 - sum(part.points for part in knowledge.PARTS) / FULL_SCORE
GOLD, KILL, LEAVING, SAFETY = 100, 50, 550, 400
ACTIONS_PER_SQUARE = 200
MAX_SIDE = 9  # The most for which every cell has a name of the form "Cell XY".
NO_ACTION = "ends without calling take_action of updatewumpus"
FIXED_SEED = 2010  # Its caves expose the usual mistakes, in part 1 and in part 2.


class Game(NamedTuple):
    """One run of a student's agent in a cave, and its mark."""

    run: Run
    mark: Mark


def check_caves(caves: Sequence[Cave]) -> None:
    """Refuse caves that are too large to grade an agent in."""
    if any(max(cave.size) > MAX_SIDE for cave in caves):
        raise InputError(f"a cave to grade in has a limit of {MAX_SIDE} squares a side")


def assignment(
    caves: Sequence[Cave],
    rules: str | None,
    limits: Limits,
    *,
    rubric: str = "handout",
    part_2: Sequence[Cave] = (),
    fixed: Sequence[Cave] = (),
) -> Assignment:
    """Make the Wumpus assignment. Without `rules`, the agent's import decides if it has rocks.

    `fixed` is empty, or has a cave of the same kind for each of `caves` and `part_2`. All rubrics
    mark the same games, so each resumes from another's results.
    """
    for number, cave in enumerate(caves, 1):
        tossed_at = frozenset(() if rules == "course" else cave.squares())
        if rubric != "score" and not deduce(cave, tossed_at).wins:
            warn(f"cave {number} cannot be won by deduction alone, so full marks may take luck")
    job = Job("grade", grade, fixed=fixed, tests_knowledge=rubric == "handout")
    work = partial(job, caves, rules, **({"part_2": part_2} if part_2 else {}))
    shipped = "wumpus/agent/*.py", "logic/forward.py", "logic/backward.py"
    finish = partial(by_rubric, rubric, rules, limits)
    return Assignment(BOTH if part_2 else EXPECTED, work, (starter("wumpus"),), shipped, finish)


def grade(
    caves: Sequence[Cave],
    rules: str | None,
    limits: Limits,
    submission: Submission,
    *,
    part_2: Sequence[Cave] = (),
    fixed: Sequence[Cave],
    tests_knowledge: bool,
) -> Grade:
    """Play the fixed caves and, if all are perfect, the seeded ones. Mark each by its score."""

    def games_in(first: Sequence[Cave], second: Sequence[Cave]) -> Iterator[Game]:
        """Yield the games in the caves of part 1, and then in those of part 2, with rocks."""
        yield from play(submission, first, rules, limits, "part 1, " if second else "")
        if second:
            yield from play(second_agent(submission), second, "rocks", limits, "part 2, ")

    games = list(games_in(fixed[: len(caves)], fixed[len(caves) :]) if fixed else ())
    if all(is_perfect(game.mark) for game in games):
        # A time-out would depend on the seed, so the fixed game stands in for it.
        pairs = zip_longest(games_in(caves, part_2), games)
        games = [earlier if earlier and game.run.timed_out else game for game, earlier in pairs]
    marks, runs = [game.mark.scaled(1 / len(games)) for game in games], [game.run for game in games]
    flaw = None if runs[0].all("action") else "answer"
    played = grade_of(submission, marks, runs, summary(marks, runs), flaw=flaw)
    return with_knowledge(played, rules, limits, submission) if tests_knowledge else played


def second_agent(submission: Submission) -> Submission:
    """Choose the agent for part 2: a second one if there is one, or else the first."""
    has_second = SECOND.is_in(submission.code().get(submission.second or "", ""))
    return replace(submission, main=submission.second) if has_second else submission


def with_knowledge(played: Grade, rules: str | None, limits: Limits, agent: Submission) -> Grade:
    """Add the knowledge base's marks, from runs in the course's own cave."""
    marks, runs = knowledge.marks(agent, limits, game_arguments(COURSE_CAVE, rules))
    tested = grade_of(agent, marks, runs, "")
    faults = merge_faults([*played.faults, *tested.faults])
    fault = played.fault or tested.fault
    return replace(played, marks=[*played.marks, *marks], fault=fault, faults=faults)


def play(
    agent: Submission, caves: Sequence[Cave], rules: str | None, limits: Limits, label: str
) -> Iterator[Game]:
    """Yield the agent's game in each cave."""

    def marked(index: int, played: Run) -> Mark:
        return replay(Part(f"{label}cave {index + 1}", FULL_SCORE), caves[index], rules, played)

    requests = [("wumpus:game", game_arguments(cave, rules)) for cave in caves]
    runs = run_each(agent, limits, requests, lambda *game: not is_perfect(marked(*game)))
    first = next(runs)
    # An agent that never acted has learned nothing of the cave, and would fail again.
    rest = runs if first.all("action") else repeat(first, len(caves) - 1)
    for index, played in enumerate([first, *rest]):
        yield Game(played, marked(index, played))


def game_arguments(cave: Cave, rules: str | None) -> dict[str, Any]:
    """Make the arguments of a Wumpus trial: the cave's layout, the rules and an action limit."""
    layout = [cave.size, cave.wumpus, cave.gold, *cave.pits]
    most = ACTIONS_PER_SQUARE * cave.width * cave.height
    return {"layout": layout, "rules": rules, "max_actions": most}


def is_perfect(mark: Mark) -> bool:
    """Tell whether a game earns all the handout's points."""
    return handout_mark(mark).is_full


def replay(part: Part, cave: Cave, rules: str | None, played: Run) -> Mark:
    """Replay a game, and mark it by its score. As in the course, points are kept after a death."""
    world = World(cave, rules or ("rocks" if played.last("rules") == "rocks" else "course"))
    state, actions = world.initial, []
    for action in played.all("action"):
        if action in world.rules.actions and not state.is_over:
            state = world.step(state, action)
            actions.append(action)
    ending = {"won": "won", "dead": f"died in {cell_name(state.square)}"}
    outcome = played.failure_or(ending.get(state.status, "stopped in the cave"))
    return part.mark(
        state.score / FULL_SCORE,
        f"{outcome} ({state.score:,} points, {len(actions):,} actions)",
        cave=cave_record(cave),
        rules=world.rules.name,
        actions=actions,
        status=state.status.value,
        points=state.score,
    )


def summary(marks: Sequence[Mark], runs: Sequence[Run]) -> str:
    """Count the games that were won, lost, abandoned and cut short."""
    if not any(played.all("action") for played in runs):
        return runs[0].failure_or(NO_ACTION)
    ends = Counter(mark.details["status"] for mark in marks)
    record = f"won {ends['won']}, died {ends['dead']} of {len(marks)}"
    kinds = Counter(played.failure.kind for played in runs if played.failure)
    stopped = ends["living"] - kinds.total()
    remarks = [f"{stopped} stopped without a successful Exit"] if stopped > 0 else []
    texts = {run.failure.kind: run.failure.text for run in reversed(runs) if run.failure}
    remarks += [f"{count} cut short: {texts[kind]}" for kind, count in kinds.items()]
    return "; ".join([record, *remarks])


def by_rubric(
    rubric: str, rules: str | None, limits: Limits, played: Grade, submission: Submission
) -> Grade:
    """Mark recorded games by a rubric. `handout` also marks the student's knowledge base."""
    games = [mark for mark in played.marks if "cave" in mark.details]
    if rubric == "score":
        return replace(played, marks=games)
    marks, remarks = [handout_mark(mark) for mark in games], [played.summary]
    if unsafe := [mark for mark in marks if mark.details["unsafe"]]:
        first = f"{unsafe[0].name}, {unsafe[0].details['unsafe']['text']}"
        remarks.append(f"{len(unsafe)} with an unsafe step: in {first}")
    if rubric == "handout" and len(played.marks) == len(games) and played.version == VERSION:
        played = with_knowledge(played, rules, limits, submission)  # Stored by another rubric.
    if rubric == "handout" and (tested := played.marks[len(games) :]):
        marks = [*(mark.scaled(CAVES_SHARE) for mark in marks), *tested]
        if (remark := first_loss(tested, "the knowledge base is right")) not in played.summary:
            remarks.append(remark)
    return replace(played, marks=marks, summary="; ".join(remarks))


def handout_mark(mark: Mark) -> Mark:
    """Mark a game by the handout. Leaving and safety pay in proportion to what was achieved."""
    game = mark.details
    world = World(cave_from_record(game["cave"]), game["rules"])
    state = reduce(world.step, game["actions"], world.initial)
    unsafe = first_unsafe_step(world, game["actions"])
    achieved = GOLD * state.has_gold + KILL * (not state.wumpus_alive)
    share, has_left = achieved / (GOLD + KILL), state.status == "won"
    leaving = share * LEAVING * has_left
    safety = 0 if unsafe else share * SAFETY * (1 if has_left else 0.5)  # The way back is half.
    points = achieved + leaving + safety
    done = ["gold" if state.has_gold else "no gold", "no kill" if state.wumpus_alive else "kill"]
    verdict = f"unsafe: {unsafe}" if unsafe else "every step proven safe"
    if 0 < points < FULL_SCORE:
        parts = f"{achieved} for gold and kill, {leaving:.0f} for leaving, {safety:.0f} for safety"
        verdict += f"; so {points / FULL_SCORE:.0%} of this cave: of {FULL_SCORE:,}, {parts}"
    outcome = mark.reason.rpartition(" (")[0]
    reason = f"{outcome}; {', '.join(done)}; {verdict}" if game["actions"] else outcome
    details = game | {"unsafe": unsafe and unsafe.as_dict()}
    return Part(mark.name, mark.max_score).mark(points / FULL_SCORE, reason, **details)
