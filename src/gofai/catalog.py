"""The search problems by name, for the commands and the lab: the built-in ones, and a user's.

Beyond the problem protocol, a problem may offer `heuristics` (by name, the recommended one first),
`describe(state)` and `picture(plan)`. The functions here supply defaults.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

from gofai.errors import InputError, blaming, excerpt
from gofai.plugins import blaming_plugins, is_plugin, load_plugin
from gofai.search import checked_heuristic, checked_problem, parse_graph
from gofai.search.adapting import accepts, as_heuristic, as_problem, heuristic_named, heuristics_of
from gofai.search.graphs import romania_text
from gofai.search.problem import Heuristic, Problem

AnyProblem: TypeAlias = Problem[Any, Any]


def route(text: str | None, **reading: Any) -> AnyProblem:
    """Read a Wumpus cave as a `RouteProblem`. With no text, use the textbook's cave."""
    from gofai.wumpus import TEXTBOOK_CAVE, RouteProblem, parse_cave

    return RouteProblem(TEXTBOOK_CAVE if text is None else parse_cave(text, **reading))


def mission(text: str | None, **reading: Any) -> AnyProblem:
    """Read a Wumpus cave as a `MissionProblem`. With no text, use the textbook's cave."""
    from gofai.wumpus import TEXTBOOK_CAVE, MissionProblem, parse_cave

    return MissionProblem(TEXTBOOK_CAVE if text is None else parse_cave(text, **reading))


def blocks(text: str | None, **reading: Any) -> AnyProblem:
    """Read a Blocks World task as a `BlocksProblem`. With no text, use the example."""
    from gofai.blocks import EXAMPLE, BlocksProblem, parse_task

    return BlocksProblem(EXAMPLE if text is None else parse_task(text, **reading))


def maze(text: str | None, **reading: Any) -> AnyProblem:
    """Read a jumping maze as a `MazeProblem`. With no text, use the example."""
    from gofai.maze import EXAMPLE, MazeProblem, parse_maze

    return MazeProblem(EXAMPLE if text is None else parse_maze(text, **reading))


def graph(text: str | None, **reading: Any) -> AnyProblem:
    """Read a weighted graph as a search problem. With no text, use the map of Romania."""
    return parse_graph(romania_text() if text is None else text, **reading)


def puzzle(text: str | None, goal: str | None = None, **reading: Any) -> AnyProblem:
    """Read GDL rules (default: the 8-puzzle) as a search for the score `goal`, or the top one."""
    from gofai.games import Game
    from gofai.games.library import source
    from gofai.games.puzzle import PuzzleProblem

    if goal is not None and goal not in map(str, range(101)):
        raise InputError(f"a puzzle's goal is a score from 0 to 100, not {excerpt(goal)}")
    game = Game.parse(source("eightpuzzle") if text is None else text, **reading)
    scores = [str(rule.head[-1]) for rule in game.description.rules if rule.head[0] == "goal"]
    top = max(map(int, scores)) if scores and all(map(str.isdecimal, scores)) else 100
    return PuzzleProblem(game, score=top if goal is None else int(goal))


# Each makes its problem from a text, or its built-in example from None.
KINDS: Mapping[str, Callable[..., AnyProblem]] = {
    make.__name__: make for make in (route, mission, blocks, maze, graph, puzzle)
}


def check_kind(kind: str) -> None:
    """Raise `InputError` unless this names a built-in kind of search problem."""
    if kind not in KINDS:
        choices = f"{', '.join(KINDS)} or file.py:name"
        raise InputError(f"no problem is called {excerpt(kind)}: use {choices}")


def pose(kind: str, text: str | None = None, **reading: Any) -> AnyProblem:
    """Make a built-in kind of problem. This runs no user's code, so `kind` need not be trusted.

    `reading` goes to its parser: a `format`, a graph's `start`, `goal` and `estimates`, or a
    puzzle's `goal`.
    """
    check_kind(kind)
    return KINDS[kind](text, **reading)


def describe(problem: AnyProblem, state: object) -> str:
    """Write a state as text, by the problem's own `describe` if it has one."""
    if own := getattr(problem, "describe", None):
        return str(own(state))
    try:
        return str(state)
    except ValueError:  # Python writes no number of over 4,300 digits.
        return "a state too long to write"


def picture(problem: AnyProblem, plan: Sequence[object] | None) -> str:
    """Draw a problem and a plan as text, or name the initial state if it has no `picture`."""
    draw = getattr(problem, "picture", None)
    return draw(plan) if draw else f"From {describe(problem, as_problem(problem).initial)}"


def own_problem(reference: str, text: str | None = None) -> AnyProblem:
    """Load a user's problem: an object, or a class or function that makes one from `text`."""
    found, arguments = load_plugin(reference), [] if text is None else [text]
    makes_one = inspect.isclass(found) or inspect.isfunction(found)
    if makes_one and accepts(found, len(arguments)):
        with blaming_plugins(reference):
            return cast(AnyProblem, found(*arguments))
    if makes_one or arguments:
        cause = "must take the FILE's text" if arguments else "needs arguments: name an instance"
        raise InputError(cause, file=reference)
    return cast(AnyProblem, found)


def own_heuristic(reference: str, problem: AnyProblem) -> Heuristic[Any]:
    """Load a user's `h(state)`, or `h(state, problem)` if it needs to know the goal."""
    with blaming(reference):
        return checked_heuristic(as_heuristic(load_plugin(reference), problem), file=reference)


@dataclass(frozen=True)
class Posed:
    """A problem and a heuristic that were chosen by name. Either may be a user's own."""

    shown: AnyProblem  # The original problem, which can describe and draw itself.
    problem: AnyProblem  # The one to search: a user's is wrapped in checks.
    heuristic: Heuristic[Any]
    heuristic_name: str

    @classmethod
    def of(cls, kind: str, shown: AnyProblem, heuristic: str | None) -> "Posed":
        """Pair a problem with a named heuristic, adding checks to any that a user wrote."""
        problem = checked_problem(shown, file=kind) if is_plugin(kind) else shown
        name = heuristic or next(iter(heuristics_of(shown)))
        if is_plugin(name):
            return cls(shown, problem, own_heuristic(name, shown), name)
        h = heuristic_named(shown, name, [*heuristics_of(shown), "file.py:name"])
        return cls(shown, problem, checked_heuristic(h, file=kind) if is_plugin(kind) else h, name)

    def describe(self, state: object) -> str:
        """Write a state of the problem as text."""
        return describe(self.shown, state)
