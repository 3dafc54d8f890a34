"""The plan that a search found, and the verdict of an audit."""

from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any

from gofai.drawing import markup, pieces
from gofai.drawing.markup import SMALL, Markup, Svg, label, line, number, svg_of, tag, wrapped
from gofai.drawing.pieces import DASHED, HEAVY, Piece
from gofai.search.auditing import Audit
from gofai.search.family import ALGORITHMS
from gofai.search.result import Outcome, Result, Status
from gofai.text import counted

MAX_STEPS = 30
NO_PLAN = {
    Status.UNSOLVABLE: "no solution",
    Status.CUTOFF: "no solution within the depth limit",
    Status.LIMIT: "stopped by a limit",
}
SIDE = 300  # Of an audit's plot, in pixels.


@svg_of.register(Result)
def result_svg(result: Result[Any, Any]) -> Svg:
    """Draw a plan on its problem's figure, or else as a chain of states, over the counters."""
    title = ALGORITHMS[result.algorithm].title if result.algorithm in ALGORITHMS else "Search"
    if result.plan is None or result.cost is None:
        outcome = NO_PLAN[result.status]
    else:
        outcome = f"cost {number(result.cost)}, {counted(len(result.plan), 'action')}"
    caption = [f"{title}: {outcome}. Expanded {result.expanded:,}, generated {result.generated:,}."]
    try:
        if figure := markup.problem_svg(result.problem, result.plan, caption):
            return figure
    except markup.TooLarge as refusal:
        caption.append(f"The problem is left out: {refusal.cause}.")
    states, plan = (result.states or [])[: MAX_STEPS + 1], result.plan or []
    if states and len(plan) > MAX_STEPS:
        caption.append(f"Only the first {MAX_STEPS} actions are drawn.")
    return chain([*map(describer(result), states)], [*map(str, plan)]).figure(*caption)


def describer(outcome: Outcome) -> Callable[[Any], str]:
    """Return the function that writes a state: the problem's `describe`, or else `str`."""
    describe = getattr(outcome.problem, "describe", str)
    return lambda state: str(describe(state))


def chain(states: Sequence[str], actions: Sequence[str]) -> Piece:
    """Draw states with an arrow for each action. One that only names its state has no label."""
    links = []
    for place, state in enumerate(states):
        look = HEAVY if place == len(actions) else {}
        link = pieces.boxed(pieces.text(wrapped(state, 190, limit=5)), **look)
        if place:
            action = actions[place - 1]
            words = wrapped(action, 110, SMALL, limit=2) if action != state else []
            link = pieces.row(pieces.labelled_arrow(words), link, gap=4)
        links.append(link)
    return pieces.flowed(links, 1100, gap=4)


@svg_of.register(Audit)
def audit_svg(audit: Audit[Any, Any]) -> Svg:
    """Plot h against h* for each state, over the verdict. Above the diagonal, h overestimates."""
    shown = [e for e in audit.estimates if isfinite(e.h) and isfinite(e.h_star)]
    values = [value for estimate in shown for value in (estimate.h, estimate.h_star)]
    low, high = min([0, *values]), max([0, *values]) or 1
    left = max(markup.text_width(number(end), SMALL) for end in (low, high)) + 12

    def at(h_star: float, h: float) -> complex:
        """Convert (h*, h) to a point of the plot, rounded so that near points share a mark."""
        x, y = (3 * round((value - low) / (high - low) * SIDE / 3) for value in (h_star, h))
        return complex(x, SIDE - y)

    points = dict.fromkeys((at(e.h_star, e.h), e.excess > 0) for e in shown)
    corner = SIDE * 1j
    plot = markup.moved(
        left + 8j,
        line([0, corner, corner + SIDE]),
        line([corner, SIDE], **DASHED),
        *(mark(*point) for point in points),
        *(label(number(end), corner + x + 16j, SMALL) for end, x in ((low, 0), (high, SIDE))),
        label(number(high), -left / 2 - 2, SMALL),
        label("h", corner / 2 - left / 2 - 4),
        label("h*, the true cost", corner + SIDE / 2 + 36j),
    )
    return markup.svg(SIDE + 2 * left, SIDE + 56, plot, caption=verdict(audit))


def mark(point: complex, is_overestimate: bool) -> Markup:
    """Draw a point of the plot: a red cross for an overestimate, and otherwise a blue dot."""
    if not is_overestimate:
        return tag("circle", cx=point.real, cy=point.imag, r=3.5, fill=markup.BLUE)
    strokes = (
        line([point - end, point + end], stroke=markup.RED, stroke_width=2.5)
        for end in (5 + 5j, 5 - 5j)
    )
    return tag("g", *strokes)


def verdict(audit: Audit[Any, Any]) -> list[str]:
    """Say whether h is admissible and consistent, with the worst counterexample to each."""
    describe = describer(audit)
    words = {True: "yes.", False: "no.", None: "not proven."}
    admissible = f"Admissible: {words[audit.admissible]}"
    consistent = f"Consistent: {words[audit.consistent]}"
    for state, h, h_star in audit.overestimates[:1]:
        admissible += " Crosses are overestimates."
        admissible += f" At {describe(state)}, h={number(h)} > h*={number(h_star)}."
    for drop in audit.inconsistencies[:1]:
        sums = f"{number(drop.h)} > {number(drop.cost)}+{number(drop.successor_h)}"
        consistent += f" From {describe(drop.state)} to {describe(drop.successor)}, h={sums}."
    scope = "" if audit.complete else " nearest the start, so each h* is an upper bound"
    unplotted = sum(not (isfinite(e.h) and isfinite(e.h_star)) for e in audit.estimates)
    left_out = f" Not plotted: {unplotted:,} with an infinite h or h*." * bool(unplotted)
    return [admissible, consistent, f"Checked {counted(audit.states, 'state')}{scope}.{left_out}"]
