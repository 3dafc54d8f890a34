"""`grade search`: right programs of many styles, and each usual slip."""

import pytest

from gofai.course.grading.rubrics import search
from gofai.course.grading.rubrics.graphs import graded_graphs, graph_lines, kit_graphs
from gofai.course.handouts import starter
from gofai.search import audit, parse_graph
from gofai.search.slips import SLIPS
from tests.course.solutions import SEARCH, changed
from tests.course.test_rubrics import graded, lost
from tests.search.graphs import shows

pytestmark = pytest.mark.slow

# Recursion, whole levels with an early goal test, decrease-key, and a plan rebuilt by asking again.
TEXTBOOK = """
def rebuilt(problem, parents, state):
    if (parent := parents[state]) is None:
        return ()
    action = next(a for a, child, _ in problem.successors(parent) if child == state)
    return (*rebuilt(problem, parents, parent), action)

def bfs(problem):
    if problem.is_goal(problem.initial):
        return []
    parents, level = {problem.initial: None}, [problem.initial]
    while level:
        level, last = [], sorted(level, reverse=True)
        for state in last:
            for _, child, _ in problem.successors(state):
                if child not in parents:
                    parents[child] = state
                    level.append(child)
                    if problem.is_goal(child):
                        return rebuilt(problem, parents, child)

def dfs(problem):
    seen = set()
    def visit(state):
        if problem.is_goal(state):
            return []
        seen.add(state)
        for action, child, _ in problem.successors(state):
            if child not in seen and (plan := visit(child)) is not None:
                return [action, *plan]
    return visit(problem.initial)

def astar(problem, h):
    frontier, closed, parents = {problem.initial: 0}, set(), {problem.initial: None}
    while frontier:
        state = min(frontier, key=lambda s: (frontier[s] + h(s), -frontier[s], s))
        g, steps = frontier.pop(state), problem.successors(state)
        closed.add(state)
        if problem.is_goal(state):
            return rebuilt(problem, parents, state)
        for _, child, cost in steps:
            if child not in closed and g + cost <= frontier.get(child, 1e9):
                frontier[child], parents[child] = g + cost, state

ucs = lambda problem: astar(problem, lambda state: 0)
"""
# No table of states, random ties, and successors asked for twice.
TREE_LIKE = """
import random
def best_first(problem, f, allowed=lambda path, child: True):
    frontier = [([problem.initial], [], 0)]
    while frontier:
        random.shuffle(frontier)
        frontier.remove(node := min(frontier, key=lambda node: f(*node)))
        path, plan, g = node
        if problem.is_goal(path[-1]):
            return plan
        if list(problem.successors(path[-1])):
            steps = [step for step in problem.successors(path[-1]) if allowed(path, step[1])]
            frontier += [([*path, child], [*plan, a], g + cost) for a, child, cost in steps]

def bfs(p): return best_first(p, lambda path, plan, g: len(path))
def dfs(p): return best_first(p, lambda path, plan, g: -len(path), lambda path, c: c not in path)
def ucs(p): return best_first(p, lambda path, plan, g: g)
def astar(p, h): return best_first(p, lambda path, plan, g: g + h(path[-1]))
"""
CACHED = changed(
    TREE_LIKE,
    *("problem.successors(path[-1])", "known(problem, path[-1])"),
    "import random",
    "import random, functools\nknown = functools.cache(lambda p, s: list(p.successors(s)))",
)
MARKED_WHEN_PUSHED = f"""{changed(SEARCH, "next(ties)", "-next(ties)")}
def blind(problem, take):
    plans, frontier = {{problem.initial: []}}, deque([problem.initial])
    while frontier:
        if problem.is_goal(state := take(frontier)):
            return plans[state]
        steps = problem.successors(state)
        while step := next(steps, None):
            if step[1] not in plans:
                plans[step[1]] = plans[state] + [step[0]]
                frontier.append(step[1])
"""
# Successors that are asked for when a node is made, and a cache by the problem's address.
LAZY = f"""{SEARCH}
def astar(problem, h):
    closed, frontier = set(), [(0, 0, problem.initial, [], problem.successors(problem.initial))]
    while frontier:
        frontier.sort(key=lambda node: node[0])
        _, g, state, plan, steps = frontier.pop(0)
        if problem.is_goal(state):
            return plan
        if state not in closed:
            closed.add(state)
            frontier += [(g + cost + h(s), g + cost, s, [*plan, a], iter(problem.successors(s)))
                         for a, s, cost in steps]

def blind(problem, take, plain=blind, known={{}}):
    class Wrapped:
        initial, is_goal = problem.initial, staticmethod(problem.is_goal)
        def successors(state):
            if (id(problem), state) not in known:
                known[id(problem), state] = [] + problem.successors(state)[::-1]
            return reversed(known[id(problem), state])
    return plain(Wrapped, take)
"""


@pytest.mark.parametrize(
    "source", [SEARCH, TEXTBOOK, TREE_LIKE, CACHED, MARKED_WHEN_PUSHED, LAZY], ids=range(6)
)
def test_a_right_program_of_any_style_has_full_marks(source):
    grade = graded(search.assignment(len(source)), source)
    assert (lost(grade), grade["score"], grade["fault"]) == ({}, 20, None)


def test_the_starter_has_none():
    assert graded(search.assignment(0), starter("search", "search.py"))["score"] == 0


EARLY = (
    "if g + cost <",
    "if problem.is_goal(child): return [*plan, action]\n            if g + cost <",
)


@pytest.mark.parametrize(
    ("mistake", "slips"),
    [
        (
            ("deque.popleft)", "deque.pop )", "deque.pop)", "deque.popleft)", *EARLY),
            {"bfs": "a stack", "dfs": "a queue", "ucs": "is generated", "astar": "is generated"},
        ),
        (
            ("g + cost < best.get(child, 1e9)", "child not in best"),
            dict.fromkeys(["ucs", "astar"], "cheaper"),
        ),
        (("f = g + cost + h(child)", "f = g + cost + h(state)"), {"astar": "the parent's h"}),
        (("f = g + cost", "f = cost"), dict.fromkeys(["ucs", "astar"], "the last step's cost")),
    ],
)
def test_a_slip_loses_its_own_marks_and_is_named(mistake, slips):
    found = lost(graded(search.assignment(1), changed(SEARCH, *mistake)))
    assert {name.split()[0] for name in found} == slips.keys()
    for algorithm, words in slips.items():
        assert words in found[f"{algorithm} order"].partition("would explain")[2]


def test_the_feedback_has_the_smallest_graph_and_the_step():
    source = changed(SEARCH, " + h(child)", "", "if state not in closed:", "if True:")
    found = lost(graded(search.assignment(7), source))
    assert (
        found.keys() == {"dfs plans", "dfs order", "astar order"} and "loops" in found["dfs plans"]
    )
    assert found["astar order"].startswith("step 2 takes A with f = 3, while G waits with f = 2")
    assert "S -> A 1; S -> G 2; h(S) = 0; h(A) = 2; h(G) = 0]" in found["astar order"]


def test_each_slip_shows_on_a_graph_of_the_kit_however_it_breaks_ties():
    for algorithm in search.ALGORITHMS:
        for slip in SLIPS[algorithm]:
            assert any(shows(graph, algorithm, slip, graph.estimate) for graph in kit_graphs())


def test_the_graphs_are_consistent_and_read_back_from_their_text():
    for graph in graded_graphs(3):
        assert not audit(graph, graph.estimate).inconsistencies
        read = parse_graph("\n".join(graph_lines(graph)))
        assert (read.edges, read.initial, read.goals) == (graph.edges, graph.initial, graph.goals)
