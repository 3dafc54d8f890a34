"""Each kind of world and its states, as values to draw.

A state is drawn at a *place*: a square, a cell or a node. Many states may share one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from gofai.catalog import AnyProblem, describe
from gofai.lab.api.sizes import check_size
from gofai.search import Heuristic, checked_problem
from gofai.search.auditing import edges_from

MAX_SIDE = 30
MAX_GRAPH_NODES = 150
MAX_GRAPH_EDGES = 2000
MAX_BLOCKS = 12
MAX_OWN_NODES = 40


@dataclass(frozen=True)
class Scene:
    problem: AnyProblem
    text: str  # The world in its notation, to edit.
    drawing: dict[str, Any]
    locate: Callable[[Any], tuple[str, object]]  # A state's place, and what else is drawn of it.
    states: Mapping[str, object] = field(default_factory=dict)  # Those that are a graph's nodes.
    written: Any = None  # A user's problem as it was written, if `problem` is that with checks.

    @property
    def source(self) -> Any:
        return self.problem if self.written is None else self.written

    def shown(self, state: object) -> dict[str, object]:
        place, detail = self.locate(state)
        return {"text": describe(self.source, state), "place": place, "detail": detail}

    def estimates(self, h: Heuristic[Any]) -> dict[str, float]:
        """h at each node of a graph. In the other worlds many states share a place."""
        return {node: h(state) for node, state in self.states.items()}


def scene_of(kind: str, problem: AnyProblem, text: str) -> Scene:
    make = {"graph": graph_scene, "blocks": blocks_scene, "maze": maze_scene}.get(kind, cave_scene)
    return make(problem, text)


def place_name(pair: tuple[int, ...]) -> str:
    return f"{pair[0]},{pair[1]}"


def cave_scene(problem: Any, text: str) -> Scene:
    from gofai.wumpus import draw_cave
    from gofai.wumpus.notation import cave_record

    cave = problem.cave
    check_size(max(cave.size), MAX_SIDE, "squares a side", "search")
    drawing = {key: cave_record(cave)[key] for key in ("size", "pits", "wumpus", "gold")}
    return Scene(problem, draw_cave(cave), drawing, lambda at: (place_name(at), at._asdict()))


def graph_scene(graph: Any, text: str) -> Scene:
    edges = [(a, b, cost) for a, out in graph.edges.items() for b, cost in out.items()]
    nodes = list(dict.fromkeys([graph.initial, *graph.edges, *(b for _, b, _ in edges)]))
    check_size(len(nodes), MAX_GRAPH_NODES, "nodes", "search")
    check_size(len(edges), MAX_GRAPH_EDGES, "one-way edges", "search")
    drawing = {"nodes": nodes, "edges": edges, "goals": sorted(graph.goals)}
    return Scene(graph, text, drawing, lambda node: (node, None), {node: node for node in nodes})


def own_scene(written: Any, reference: str) -> Scene:
    """A user's problem: the graph of its states if that is small, or else each state in words."""
    problem = checked_problem(written, file=reference)
    place = partial(describe, written)
    states, edges = [problem.initial], []
    for source, _, state, cost in islice(edges_from(problem, states), MAX_GRAPH_EDGES + 1):
        if state not in states and len(states) <= MAX_OWN_NODES:
            states.append(state)
        edges.append((place(states[source]), place(state), cost))
    named = {place(state): state for state in states}
    goals = [name for name, state in named.items() if problem.is_goal(state)]
    drawing: dict[str, Any] = {"nodes": list(named), "edges": edges, "goals": goals}
    if not len(named) == len(states) <= MAX_OWN_NODES or len(edges) > MAX_GRAPH_EDGES:
        drawing, named = {"initial": place(problem.initial)}, {}
    return Scene(problem, "", drawing, lambda state: (place(state), None), named, written)


def blocks_scene(problem: Any, text: str) -> Scene:
    check_size(problem.task.size, MAX_BLOCKS, "blocks", "search")
    drawing = {"start": list(problem.task.start), "goal": list(problem.task.goal)}
    return Scene(problem, text, drawing, lambda stacks: (str(stacks), list(stacks)))


def maze_scene(problem: Any, text: str) -> Scene:
    maze, board = problem.maze, problem.maze.board
    check_size(max(board.rows, board.columns), MAX_SIDE, "cells a side", "search")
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
