"""Each kind of world and its states, as values to draw.

A state is drawn at a *place*: a square, a cell or a node. Many states may share one.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from gofai.catalog import AnyProblem, describe
from gofai.lab.work import check_size
from gofai.search import checked_problem
from gofai.search.auditing import edges_from
from gofai.search.problem import Heuristic

MAX_SIDE = 30
MAX_GRAPH_NODES = 150
MAX_GRAPH_EDGES = 2000
MAX_BLOCKS = 12
MAX_OWN_NODES = 40
ADDRESS = re.compile(r"<(?:\S+\.)?(\w+) object at 0x\w+>")  # As in Python's default repr.


@dataclass(frozen=True)
class Scene:
    """A problem, its drawing, and a function that finds a state's place in that drawing."""

    problem: AnyProblem
    text: str  # The world in its notation, to edit.
    drawing: dict[str, Any]
    locate: Callable[[Any], tuple[str, object]]  # A state's place, and what else is drawn of it.
    states: Mapping[str, object] = field(default_factory=dict)  # By name, if drawn as a graph.
    written: Any = None  # A user's problem as it was written, if `problem` is that with checks.

    @property
    def source(self) -> Any:
        """The problem as its author wrote it, without the checks."""
        return self.problem if self.written is None else self.written

    def shown(self, state: object) -> dict[str, object]:
        """Describe a state for the page: its text, where it is drawn, and any further detail."""
        place, detail = self.locate(state)
        text = describe(self.problem, state) if self.written is None else place
        return {"text": text, "place": place, "detail": detail}

    def estimates(self, h: Heuristic[Any]) -> dict[str, float]:
        """Return h at each node of a graph. For any other kind of world, return an empty dict."""
        return {node: h(state) for node, state in self.states.items()}


def scene_of(kind: str, problem: AnyProblem, text: str) -> Scene:
    """Prepare the drawing of a built-in kind of problem."""
    make = {"graph": graph_scene, "blocks": blocks_scene, "maze": maze_scene}.get(kind, cave_scene)
    return make(problem, text)


def place_name(pair: tuple[int, ...]) -> str:
    """Write a square or cell as the id that the page uses for it, such as "2,3"."""
    return f"{pair[0]},{pair[1]}"


def cave_scene(problem: Any, text: str) -> Scene:
    """Prepare the drawing of a Wumpus cave, in which each state is shown at its square."""
    from gofai.wumpus.notation import cave_record
    from gofai.wumpus.pictures import draw_cave

    cave = problem.cave
    check_size(max(cave.size), MAX_SIDE, "squares a side")
    drawing = {key: cave_record(cave)[key] for key in ("size", "pits", "wumpus", "gold")}
    return Scene(problem, draw_cave(cave), drawing, lambda at: (place_name(at), at._asdict()))


def graph_scene(graph: Any, text: str) -> Scene:
    """Prepare the drawing of a graph, and refuse one that is too large."""
    edges = [(a, b, cost) for a, out in graph.edges.items() for b, cost in out.items()]
    nodes = list(dict.fromkeys([graph.initial, *graph.edges, *(b for _, b, _ in edges)]))
    check_size(len(nodes), MAX_GRAPH_NODES, "nodes")
    check_size(len(edges), MAX_GRAPH_EDGES, "one-way edges")
    drawing = {"nodes": nodes, "edges": edges, "goals": sorted(graph.goals)}
    return Scene(graph, text, drawing, lambda node: (node, None), {node: node for node in nodes})


class StateNames:
    """Names for a user's states: one name for equal states, and different names for others.

    >>> name = StateNames(problem=None)
    >>> name((3, True)), name((3, 1)), name("(3, True)")
    ('(3, True)', '(3, True)', '(3, True) #2')
    """

    def __init__(self, problem: Any) -> None:
        self.problem = problem
        self.names: dict[object, str] = {}
        self.taken: set[str] = set()
        self.uses: Counter[str] = Counter()

    def __call__(self, state: object) -> str:
        if state not in self.names:
            name = text = without_addresses(describe(self.problem, state), state)
            while name in self.taken:
                self.uses[text] += 1
                name = f"{text} #{self.uses[text] + 1}"
            self.names[state] = name
            self.taken.add(name)
        return self.names[state]


def without_addresses(text: str, value: object) -> str:
    """Replace Python's default repr, which differs in every run, by the class and its fields."""
    if found := ADDRESS.fullmatch(text):
        slots = getattr(value, "__slots__", ())
        fields = getattr(value, "__dict__", None) or {n: getattr(value, n, None) for n in slots}
        text = f"{found[1]}({', '.join(f'{name}={part!r}' for name, part in fields.items())})"
    return ADDRESS.sub(r"\1", text)


def own_scene(written: Any, reference: str) -> Scene:
    """Draw a user's problem as the graph of its states if that is small, or else in words."""
    problem, name = checked_problem(written, file=reference), StateNames(written)
    states, edges = [problem.initial], []
    drawing: dict[str, Any] = {"initial": name(problem.initial)}
    for source, _, state, cost in islice(edges_from(problem, states), MAX_GRAPH_EDGES + 1):
        if state not in states and len(states) <= MAX_OWN_NODES:
            states.append(state)
        edges.append((name(states[source]), name(state), cost))
    nodes = {}
    if len(states) <= MAX_OWN_NODES and len(edges) <= MAX_GRAPH_EDGES:
        nodes = {name(state): state for state in states}
        goals = [node for node, state in nodes.items() if problem.is_goal(state)]
        drawing = {"nodes": list(nodes), "edges": edges, "goals": goals}
    return Scene(problem, "", drawing, lambda state: (name(state), None), nodes, written)


def blocks_scene(problem: Any, text: str) -> Scene:
    """Prepare the drawing of a blocks task, in which each state is shown as its stacks."""
    check_size(problem.task.size, MAX_BLOCKS, "blocks")
    drawing = {"start": list(problem.task.start), "goal": list(problem.task.goal)}
    return Scene(problem, text, drawing, lambda stacks: (str(stacks), list(stacks)))


def maze_scene(problem: Any, text: str) -> Scene:
    """Prepare the drawing of a maze, in which each state is shown at its cell."""
    maze, board = problem.maze, problem.maze.board
    check_size(max(board.rows, board.columns), MAX_SIDE, "cells a side")
    cells = {
        place_name(cell): {
            "jump": maze[cell],
            "exit": cell in board.exits,
            "outline": board.polygon(cell),
            "centre": board.shape.centre(cell),
        }
        for cell in board.cells
    }
    ends = {"start": place_name(maze.start), "goal": place_name(maze.goal)}
    drawing = {"cells": cells, "walls": board.wall_lines(), **ends}
    return Scene(problem, text, drawing, lambda position: (place_name(position.cell), None))


def action_name(action: object) -> str:
    """Write an action without any memory address, so that every run gives the same text."""
    return without_addresses(str(action), action)
