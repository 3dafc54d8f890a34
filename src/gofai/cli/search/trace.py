"""The trace of `gofai search solve`: each event beside its line of pseudocode, and the frontier."""

from typing import Any

from gofai.catalog import Posed
from gofai.cli.terminal import print_json
from gofai.search import ALGORITHMS, Event, Kind, Node
from gofai.search.event import GENERATED, POPPED
from gofai.search.result import finite, plain, shown
from gofai.search.running import FrontierView, check_suited, settings_for

MAX_LISTED = 20  # States of an order or a frontier.


class Tracer:
    """Prints the pseudocode, and then each event with which it is called."""

    def __init__(self, posed: Posed, name: str, options: dict[str, Any], as_json: bool) -> None:
        check_suited(posed.problem, name)
        tuning = {key: options[key] for key in ("weight", "alphabetical") if key in options}
        self.view = FrontierView(name, settings_for(posed.problem, **tuning))
        self.algorithm, self.describe, self.as_json = ALGORITHMS[name], posed.describe, as_json
        self.backward: set[Node[Any, Any]] = set()  # The nodes that were reached from a goal.
        if not as_json:
            for number, text in enumerate(self.algorithm.pseudocode, 1):
                print(f"{number:4}  {text}")
            print("\nline  event")

    def __call__(self, event: Event) -> None:
        kind, node, _ = event
        if kind is Kind.END or node.parent in self.backward:
            self.backward.add(node)
        figures = {"g": node.g}
        if self.algorithm.informed and kind is not Kind.REJECT:
            figures["h"] = node.h
        if (bound := getattr(node, "bound", None)) is not None and kind is Kind.START:
            figures["bound"] = bound
        # A pop is shown with the frontier from which it takes its node.
        waiting = self.view.nodes[:MAX_LISTED] if kind in POPPED else []
        (self.print_record if self.as_json else self.print_lines)(event, figures, waiting)
        self.view.watch(event)

    def print_record(
        self, event: Event, figures: dict[str, float], waiting: list[Node[Any, Any]]
    ) -> None:
        """Print a search event as JSON, with the node's costs and the `waiting` frontier."""
        kind, node, line = event
        record: dict[str, object] = {"event": kind, "line": line + 1}
        record |= {"state": self.describe(node.state), "action": plain(node.action)}
        record |= {name: finite(value) for name, value in figures.items()}
        if waiting:
            record["frontier"] = [
                {"state": self.describe(each.state), "f": finite(self.view.priority(each))}
                for each in waiting
            ]
            record["unlisted"] = len(self.view.nodes) - len(waiting)
        print_json(record)

    def print_lines(
        self, event: Event, figures: dict[str, float], waiting: list[Node[Any, Any]]
    ) -> None:
        """Print a search event as text, after the `waiting` frontier if there is one."""
        kind, node, line = event
        if waiting:
            more = len(self.view.nodes) - len(waiting)
            entries = [*map(self.entry, waiting), *[f"and {more:,} more"] * bool(more)]
            print(f"      frontier     {'; '.join(entries)}")
        ends = [self.describe(each.state) for each in (node, node.parent) if each]
        action = "" if str(node.action) in ends else f" {node.action} →"
        what = f"  {kind:<10}{action}" if kind in GENERATED else f"{kind:<12}"
        costs = (f"{name}={shown(value)}" for name, value in figures.items())
        print(f"{line + 1:4}  {what} {self.name(node)} ", *costs)

    def name(self, node: Node[Any, Any]) -> str:
        """Describe a node's state, and mark it if it belongs to the backward search."""
        return self.describe(node.state) + " backward" * (node in self.backward)

    def entry(self, node: Node[Any, Any]) -> str:
        """Write a node of the frontier: its name, and its priority if it has one."""
        f = self.view.priority(node)
        return self.name(node) + ("" if f is None else f" ({shown(f)})")
