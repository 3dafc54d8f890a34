"""A search, step by step, in a form that a page can scrub through."""

from typing import Any

from gofai.lab.api.search.scenes import Scene, action_name
from gofai.search import Event, Node
from gofai.search.family import Algorithm, Settings
from gofai.search.frontier import Priority

MAX_NODES = 20_000


class TreeFull(Exception):
    """Raised to stop a search whose tree has as many nodes as a page can show."""


class Recording:
    """The events of a search, with nodes and states numbered in order of first appearance."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.nodes: dict[Node[Any, Any], int] = {}
        self.states: dict[object, int] = {}

    def watch(self, event: Event) -> None:
        """Record one event of the search. Raise `TreeFull` if it would exceed MAX_NODES."""
        if event.node not in self.nodes:
            if len(self.nodes) == MAX_NODES:
                raise TreeFull
            self.nodes[event.node] = len(self.nodes)
            self.states.setdefault(event.node.state, len(self.states))
        self.events.append(event)

    def as_dict(self, scene: Scene, algorithm: Algorithm, settings: Settings) -> dict[str, object]:
        """Return the recorded states, nodes, events and popping order, as plain values."""
        f: Priority = algorithm.priority(settings) if algorithm.priority else lambda g, h: g + h
        return {
            "states": [scene.shown(state) for state in self.states],
            "nodes": [self.node_view(node, f) for node in self.nodes],
            "steps": [(kind, self.nodes[node], line) for kind, node, line in self.events],
            "order": [self.nodes[node] for node in self.popping_order(algorithm, settings)],
        }

    def node_view(self, node: Node[Any, Any], f: Priority) -> dict[str, object]:
        """Describe a node's costs, with its state and its parent as indices."""
        shown = {"state": self.states[node.state], "g": node.g, "h": node.h, "f": f(node.g, node.h)}
        if node.parent is None:
            return {**shown, "parent": -1, "bound": getattr(node, "bound", None)}
        return {**shown, "parent": self.nodes[node.parent], "action": action_name(node.action)}

    def popping_order(self, algorithm: Algorithm, settings: Settings) -> list[Node[Any, Any]]:
        """Sort the nodes in the order in which the frontier pops them."""
        return sorted(self.nodes, key=lambda node: algorithm.rank(node, self.nodes[node], settings))
