"""Figures of proofs: from rules, with the conclusion on top, and by resolution, with □ below."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from gofai.drawing import pieces
from gofai.drawing.markup import PALE_GREY, SMALL, SOFT, Svg, svg_of, wrapped
from gofai.drawing.pieces import DASHED, HEAVY, Branch, Piece
from gofai.logic.evidence import Entailment, Step
from gofai.logic.printing import show
from gofai.logic.proofs import Proof
from gofai.text import counted

Steps: TypeAlias = Sequence[Mapping[str, Any]]

MAX_BOXES = 80
BOX_WIDTH = 250


@svg_of.register
def proof_svg(proof: Proof) -> Svg:
    """Draw a proof as a tree. What does not hold is dashed."""
    return steps_svg(proof.steps())


@svg_of.register
def entailment_svg(found: Entailment) -> Svg:
    """Draw the resolution proof or, where there is none, the other evidence."""
    if not found.steps:
        return proof_svg(found.proof())
    steps = [step._asdict() for step in found.steps]
    return refutation_svg(steps, f"Does {show(found.query)} follow? {found.answer.capitalize()}.")


def refutation_svg(steps: Steps, *caption: str) -> Svg:
    """Draw a resolution proof, given its `Step`s as dictionaries, with the unifier of each."""
    from_the_end = [
        {
            "text": " ∨ ".join(re.sub("^~", "¬", each) for each in step.literals) or "□",  # noqa: RUF001
            "reason": step.justification,
            "holds": True,
            "premises": [len(steps) - parent for parent in step.parents],
        }
        for step in (Step(**fields) for fields in reversed(steps))
    ]
    return steps_svg(from_the_end, *caption, upward=True)


def steps_svg(steps: Steps, *caption: str, upward: bool = False) -> Svg:
    """Draw `Proof.steps()`. Leave out those farthest from the conclusion until the rest fit."""
    opened, seen, boxes = [], [0], 1  # The steps whose premises are drawn, nearest first.
    for number in seen:
        if (boxes := boxes + len(premises := steps[number]["premises"])) > MAX_BOXES:
            break
        opened += [number] * bool(premises)
        seen += [premise for premise in dict.fromkeys(premises) if premise not in seen]

    def draw(count: int) -> Piece:
        """Draw the proof tree with the premises of only its first `count` steps shown."""
        return pieces.tree(branches(steps, opened[:count]), upward=upward)

    del opened[bisect(range(1, len(opened) + 1), False, key=lambda n: not draw(n).fits_slide) :]
    shown = {0, *(premise for number in opened for premise in steps[number]["premises"])}
    if left_out := len(steps) - len(shown):
        caption += (f"Left out for lack of room: {counted(left_out, 'step')}, at the marks …",)
    if not all(steps[number]["holds"] for number in shown):
        caption += ("Dashed: does not hold.",)
    return draw(len(opened)).figure(*caption)


def branches(steps: Steps, opened: Sequence[int]) -> Branch:
    """Build the tree to draw. A step that is used twice shows its premises only once."""
    first = {0: Branch(step_box(steps[0], HEAVY, "" if opened else "…"))}
    for number in opened:
        for premise in steps[number]["premises"]:
            note = "" if premise in opened else "…"
            if premise in first and premise in opened:
                note = "(proved elsewhere in the figure)"
            branch = Branch(step_box(steps[premise], {}, note))
            first[number].children.append(branch)
            first.setdefault(premise, branch)
    return first[0]


def step_box(step: Mapping[str, Any], look: Mapping[str, object], note: str) -> Piece:
    """Draw a step over its reason. A step with no premises is shaded, and needs no note."""
    reason = wrapped(step["reason"], BOX_WIDTH, SMALL, limit=8)
    if not step["premises"]:
        look, note = look or {"fill": PALE_GREY}, ""
    inside = pieces.column(
        pieces.text(wrapped(step["text"], BOX_WIDTH, limit=8)),
        pieces.text([*reason, *filter(None, [note])], SMALL, fill=SOFT),
    )
    return pieces.boxed(inside, **(look if step["holds"] else DASHED))
