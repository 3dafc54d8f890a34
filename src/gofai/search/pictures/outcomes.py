"""The plan that a search found, and the verdict of an audit."""

from collections.abc import Callable
from math import isfinite
from typing import Any

from gofai.drawing import pieces
from gofai.drawing.markup import (
    BLUE,
    RED,
    SMALL,
    Markup,
    Svg,
    label,
    line,
    moved,
    number,
    svg,
    svg_of,
    tag,
    text_width,
    wrapped,
)
from gofai.drawing.pieces import DASHED, HEAVY
from gofai.search.auditing import Audit
from gofai.search.result import Result
from gofai.text import counted

MAX_STEPS = 30
SIDE = 300  # Of an audit's plot, in pixels.


@svg_of.register(Result)
def result_svg(result: Result[Any, Any], describe: Callable[[Any], str] = str) -> Svg:
    """Draw a plan as a chain of states, over the counters of its search."""
    chain, plan = [], result.plan or []
    for place, state in enumerate(map(describe, (result.states or [])[: MAX_STEPS + 1])):
        look = HEAVY if place == len(plan) else {}
        piece = pieces.boxed(pieces.text(wrapped(state, 190, limit=5)), **look)
        if place:
            action = str(plan[place - 1])
            words = wrapped(action, 110, SMALL, limit=2) if action != state else []
            piece = pieces.row(pieces.labelled_arrow(words), piece, gap=4)
        chain.append(piece)
    outcome = f"{result.algorithm}: {result.status}"
    if result.cost is not None:
        outcome += f", at cost {number(result.cost)} in {counted(len(plan), 'action')}"
    if chain and len(plan) > MAX_STEPS:
        outcome += f", of which the first {MAX_STEPS} are drawn"
    effort = f"Expanded {result.expanded:,}, generated {result.generated:,}."
    return pieces.flowed(chain, 900, gap=4).figure(f"{outcome}.", effort)


@svg_of.register(Audit)
def audit_svg(audit: Audit[Any, Any]) -> Svg:
    """Plot h against h* for each state, over the verdict. Above the diagonal, h overestimates."""
    shown = [e for e in audit.estimates if isfinite(e.h) and isfinite(e.h_star)]
    values = [value for estimate in shown for value in (estimate.h, estimate.h_star)]
    low, high = min([0, *values]), max([0, *values]) or 1
    left = max(text_width(number(end), SMALL) for end in (low, high)) + 12

    def at(h_star: float, h: float) -> complex:
        """Round to a few pixels, so that a million states need no more marks than fit."""
        x, y = (3 * round((value - low) / (high - low) * SIDE / 3) for value in (h_star, h))
        return complex(x, SIDE - y)

    points = dict.fromkeys((at(e.h_star, e.h), e.excess > 0) for e in shown)
    corner = SIDE * 1j
    plot = moved(
        left + 8j,
        line([0, corner, corner + SIDE]),
        line([corner, SIDE], **DASHED),
        *(mark(*point) for point in points),
        *(label(number(end), corner + x + 16j, SMALL) for end, x in ((low, 0), (high, SIDE))),
        label(number(high), -left / 2 - 2, SMALL),
        label("h", corner / 2 - left / 2 - 4),
        label("h*, the true cost", corner + SIDE / 2 + 36j),
    )
    return svg(SIDE + 2 * left, SIDE + 56, plot, caption=verdict(audit))


def mark(point: complex, is_overestimate: bool) -> Markup:
    if not is_overestimate:
        return tag("circle", cx=point.real, cy=point.imag, r=3.5, fill=BLUE)
    strokes = (
        line([point - end, point + end], stroke=RED, stroke_width=2.5) for end in (5 + 5j, 5 - 5j)
    )
    return tag("g", *strokes)


def verdict(audit: Audit[Any, Any]) -> list[str]:
    """Say whether h is admissible and consistent, with the worst counterexample to each."""
    words = {True: "yes.", False: "no.", None: "not proven."}
    admissible = f"Admissible: {words[audit.admissible]}"
    consistent = f"Consistent: {words[audit.consistent]}"
    for state, h, h_star in audit.overestimates[:1]:
        admissible += (
            f" Crosses are overestimates. At {state}, h={number(h)} > h*={number(h_star)}."
        )
    for drop in audit.inconsistencies[:1]:
        sums = f"{number(drop.h)} > {number(drop.cost)}+{number(drop.successor_h)}"
        consistent += f" From {drop.state} to {drop.successor}, h={sums}."
    scope = "" if audit.complete else " nearest the start, so each h* is an upper bound"
    unplotted = sum(not (isfinite(e.h) and isfinite(e.h_star)) for e in audit.estimates)
    left_out = f" Not plotted: {unplotted:,} with an infinite h or h*." * bool(unplotted)
    return [admissible, consistent, f"Checked {counted(audit.states, 'state')}{scope}.{left_out}"]
