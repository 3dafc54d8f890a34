"""Grading a game's rules against a reference, and then `player.py`: 10 points each."""

from dataclasses import replace
from functools import partial
from typing import Any

from gofai.course.grading.downloads.submissions import RULES, Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Job, Mark, Part, first_loss, grade_of
from gofai.course.grading.rubrics import ladder, trees
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.grading.trials.game import KINDS
from gofai.course.handouts import starter, template
from gofai.errors import warn

PLAYER = Expected("player.py", r"\bdef choose\b")
EXPECTED = Expected("game.kif", r"(?i)\(\s*role\s|\brole\s*\(", suffixes=RULES, beside=PLAYER)
PAWNS = template("game", "reference.kif")
# Students are given the game, so the lines of play in these parts' feedback are not secret.
VALID = Part("valid rules", 2, secret=False)
SAME = [Part(*part, secret=False) for part in [("legal moves", 4), ("the end", 2), ("goals", 2)]]
TIME_SHARE = 0.8  # The share of the time limit for comparing a game that may be large.
MIN_STATES = 100  # The states that a student's rules must reach in such a game.
SHIPPED = (
    *("course/handouts/game/*.kif", "games/library/*.kif"),
    *("games/players/*.py", "search/adversarial.py"),
)


def assignment(reference: str, seed: int, *, with_player: bool) -> Assignment:
    """Make the game assignment: GDL rules to match the `reference`, and optionally a player."""
    played_game = reference if with_player else None
    if with_player and not ladder.starts_of(reference):
        warn("this game is too large to solve, or has chance or no choices, so players play Pawns")
        played_game = PAWNS
    expected = EXPECTED if with_player else replace(EXPECTED, beside=None)
    starters = starter("game"), starter("game", PLAYER.name)
    work = partial(Job("grade game", grade), reference, played_game, seed)
    return Assignment(expected, work, starters, SHIPPED)


def grade(
    reference: str, played_game: str | None, seed: int, limits: Limits, submission: Submission
) -> Grade:
    """Mark the rules, and the player too if `played_game` has rules for its matches."""
    seconds = None if reference == PAWNS else TIME_SHARE * limits.seconds
    given: dict[str, Any] = {"reference": reference, "seconds": seconds, "seed": seed}
    runs = [compared := run(submission, "game:rules", limits, timed_parts=1 + len(SAME), **given)]
    lines = ladder.lines_of(reference)
    marks = rule_marks(compared, len(lines) // 2 if lines else MIN_STATES)
    flaw = None if all(mark.is_full for mark in marks) else "differs"
    if_full = marks[1].reason
    if played_game:
        player = replace(submission, main=submission.second, lacking=f"there is no {PLAYER.name}")
        searches, searched = trees.marks(limits, player)
        matches, played = ladder.marks(played_game, limits, player)
        marks, runs = [*marks, *searches, *matches], [*runs, *searched, played]
        flaw = flaw or (None if all(mark.is_full for mark in searches) else "method")
        if_full += " Minimax and alpha-beta are right, and the player tops the ladder."
    return grade_of(submission, marks, runs, first_loss(marks, if_full), flaw=flaw)


def rule_marks(compared: Run, needed: int) -> list[Mark]:
    """Mark the student's GDL rules: for being valid, and for each way they match the reference."""
    found = [each | {"text": for_student(each["text"])} for each in compared.all("diff")]
    if not found or found[0]["kind"] == "roles":
        reason = found[0]["text"] if found else compared.failure_or("was not compared")
        return [part.mark(0, reason) for part in (VALID, *SAME)]
    whole, *separate = found
    if not whole["kind"]:
        return [VALID.mark(1, "right"), *(part.mark(1, whole["text"]) for part in SAME)]
    faults = dict.fromkeys(KINDS, compared.failure_or("was not compared"))
    faults.update(zip(KINDS, (difference(each, needed) for each in separate), strict=False))
    if faults["terminal"] and not compared.last("ends"):
        faults["goal"] = faults["goal"] or "the game never ends"
    if not any(faults.values()):  # In a large game, the separate comparisons may all miss it.
        faults[whole["kind"]] = whole["text"]
    begins = compared.last("begins")
    return [
        VALID.mark(1, "right") if begins else VALID.mark(0, "some role has no move at the start"),
        *(part.mark(not f, f or "right") for part, f in zip(SAME, faults.values(), strict=True)),
    ]


def for_student(text: str) -> str:
    """Reword a comparison of two games' rules for the student: on one line, with "in yours"."""
    text = text.replace("in the other", "in yours").replace("\nNo shorter", ". No shorter")
    return " ".join(text.split())


def difference(found: dict[str, Any], needed: int) -> str:
    """Say how the rules differ, or that under `needed` states were compared. Else return ""."""
    if found["kind"]:
        return str(found["text"])
    return "too little of the game can be played to tell" if found["states"] < needed else ""
