"""Grading an agent written against `updatewumpus`: its mean score over caves, out of 1,100.

The submission only chooses actions. They are played again here, and that is the score.
"""

import random
from collections import Counter
from collections.abc import Sequence

from gofai.course.grading.marks import Grade, Mark, grade_of
from gofai.course.grading.process import Limits, Run, run
from gofai.course.grading.submissions import Expected, Submission
from gofai.errors import InputError
from gofai.wumpus import Cave, Episode, World, random_cave
from gofai.wumpus.cave import distance, in_line
from gofai.wumpus.generate import PIT_CHANCE
from gofai.wumpus.notation import cave_record
from gofai.wumpus.rules import COURSE
from gofai.wumpus.trace import cell_name

EXPECTED = Expected("agent.py", rb"\bini?tialize_(my_)?world *\(", is_script=True)
FULL_SCORE = COURSE.grab_reward + COURSE.kill_reward
ACTIONS_PER_SQUARE = 200
MAX_SIDE = 9  # The most for which every cell has a name of the form "Cell XY".
TRIES_PER_CAVE = 500


def seeded_caves(
    count: int, *, seed: int = 0, size: int = 4, rules: str = "course", needs_kill: bool = False
) -> list[Cave]:
    """Different caves, each of them fair."""
    rng, pit_chance = random.Random(seed), PIT_CHANCE * min(1, 4 / size)
    caves: list[Cave] = []
    for _ in range(TRIES_PER_CAVE * count):
        cave = random_cave(
            size, seed=rng, pit_chance=pit_chance, solvable=True, needs_kill=needs_kill
        )
        if cave not in caves and is_fair(cave, rules):
            caves.append(cave)
        if len(caves) == count:
            return caves
    raise InputError(f"only {len(caves)} fair caves of that kind turned up: ask for fewer")


def is_fair(cave: Cave, rules: str) -> bool:
    """Whether gofai's cautious agent scores 1,100 here without the help of a lucky shot."""
    episode, lairs = Episode(cave, rules=rules), set(cave.squares())
    while not episode.is_over and episode.state.arrows:
        here, smells = episode.state.square, episode.percept.stench
        lairs = {lair for lair in lairs - {here} if (distance(lair, here) == 1) == smells}
        episode.step()
    is_sure = all(in_line(episode.state.square, episode.state.facing, lair) for lair in lairs)
    return is_sure and episode.finish().state.score == FULL_SCORE


def check_caves(caves: Sequence[Cave]) -> None:
    if any(max(cave.size) > MAX_SIDE for cave in caves):
        raise InputError(f"a cave to grade in has a limit of {MAX_SIDE} squares a side")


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
    peeks = [where for played in runs for where in played.all("peeked")]
    notes = [f"opens the world's file{where}, which shows the whole cave" for where in peeks[:1]]
    flaw = None if runs[0].all("action") else "answer"
    return grade_of(submission, marks, runs, summary(marks, runs), flaw=flaw, notes=notes)


def play(submission: Submission, cave: Cave, rules: str | None, limits: Limits) -> Run:
    most = ACTIONS_PER_SQUARE * cave.width * cave.height
    record = cave_record(cave)
    return run(submission, "wumpus_game", limits, cave=record, rules=rules, max_actions=most)


def replay(name: str, cave: Cave, rules: str | None, played: Run, weight: float) -> Mark:
    """As in the course, the points that an agent has made survive whatever ends its game."""
    world = World(cave, rules or ("rocks" if played.last("rules") == "rocks" else "course"))
    state, actions = world.initial, []
    for action in played.all("action"):
        if action in world.rules.actions and not state.is_over:
            state = world.step(state, action)
            actions.append(action)
    ending = {"won": "won", "dead": f"died in {cell_name(state.square)}"}
    outcome = played.fault.text if played.fault else ending.get(state.status, "stopped in the cave")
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
        return runs[0].fault.text if runs[0].fault else "ends without calling take_action"
    ends = Counter(mark.details["status"] for mark in marks)
    record = f"won {ends['won']}, died {ends['dead']} of {len(marks)}"
    faults = [played.fault.text for played in runs if played.fault]
    return f"{record}; {len(faults)} cut short: {faults[0]}" if faults else record
