from collections import Counter
from itertools import islice, pairwise
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.search import ALGORITHMS, Graph, Kind, compare, events, parse_graph, romania, solve
from gofai.search.event import GENERATED, POPPED
from gofai.search.running import FrontierView, settings_for
from gofai.wumpus import MissionProblem
from tests.search.graphs import NAMES, graphs, true_distances

CHEAPEST = "ucs", "astar", "idastar", "rbfs", "bidirectional"
shares = st.fixed_dictionaries({name: st.sampled_from([0, 0.5, 1]) for name in NAMES})


class Counting:
    """The natural numbers, one step at a time."""

    initial = 0

    def __init__(self, goal):
        self.goal = goal

    def is_goal(self, n):
        return n == self.goal

    def successors(self, n):
        return [("up", n + 1, 1)]

    @property
    def goals(self):
        return [self.goal]

    def predecessors(self, n):
        return [("up", n - 1, 1)]


@given(graphs(), shares)
def test_each_algorithm_keeps_its_guarantee(graph, share):
    cheapest, fewest = true_distances(graph), true_distances(graph, unit=True)

    def h(node):  # Admissible, and often not consistent.
        return share[node] * min(cheapest[node], 100)

    results = {r.algorithm: r for r in compare(graph, heuristic=h, depth=10, weight=3)}
    if cheapest["a"] == inf:
        assert {result.status for result in results.values()} == {"unsolvable"}
        return
    for result in results.values():
        assert result.states == ["a", *result.plan]
        assert graph.is_goal(result.states[-1])
        assert result.cost == sum(graph.edges[a][b] for a, b in pairwise(result.states))
    assert {results[name].cost for name in CHEAPEST} == {cheapest["a"]}
    assert {results[name].depth for name in ("bfs", "ids")} == {fewest["a"]}
    assert results["wastar"].cost <= 3 * cheapest["a"]


@given(graphs(), st.integers(0, 4))
def test_depth_limit_is_exact(graph, depth):
    result = solve(graph, "dls", depth=depth)
    fewest = true_distances(graph, unit=True)["a"]
    if fewest <= depth:
        assert result.depth <= depth
    else:
        assert result.status in ({"cutoff"} if fewest < inf else {"cutoff", "unsolvable"})


@given(graphs(), st.sampled_from(list(ALGORITHMS)))
def test_counters_agree_with_a_replay_of_the_events(graph, name):
    seen = []
    result = solve(graph, name, watch=seen.append)
    frontier, peak = set(), 0
    for kind, node, _ in seen:
        if kind is Kind.START:
            frontier = {node}
        elif kind in (Kind.PUSH, Kind.IMPROVE, Kind.END, Kind.BACK_UP):
            frontier.add(node)
        elif kind not in (Kind.REJECT, Kind.EARLY_GOAL, Kind.JOIN):
            frontier.remove(node)
        peak = max(peak, len(frontier))
    assert (result.frontier, result.peak_frontier) == (len(frontier), peak)
    assert result.generated == len({node for kind, node, _ in seen if kind in GENERATED})
    kinds = Counter(event.kind for event in seen)
    assert (result.expanded, result.rejected) == (kinds["expand"], kinds["reject"])
    assert result.skipped == kinds["stale"] + kinds["cycle"] + kinds["cutoff"] + kinds["forget"]
    kept = {node.state for kind, node, _ in seen if kind is not Kind.EARLY_GOAL}
    assert result.reached == (len(kept) if ALGORITHMS[name].remembers else 0)
    stepped = [(kind, node.state, line) for kind, node, line in events(graph, name)]
    assert stepped == [(kind, node.state, line) for kind, node, line in seen]


@pytest.mark.parametrize(
    ("name", "heuristic", "figures"),
    [
        ("bfs", None, (11, 11, 173, 513, 1.616)),
        ("ucs", None, (11, 11, 75, 267, 1.507)),
        ("ids", None, (11, 11, 13_919, 38_763, 2.494)),
        ("dfs", None, (31, 21, 122, 303, 1.208)),
        ("greedy", "tour", (11, 11, 14, 51, 1.243)),
        ("astar", "tour", (11, 11, 30, 110, 1.364)),
        ("astar", "turns", (11, 11, 12, 46, 1.227)),
        ("astar", "triple", (11, 11, 13, 48, 1.234)),
    ],
)
def test_counters_of_a_second_implementation_on_the_textbook_cave(name, heuristic, figures):
    problem = MissionProblem()
    r = solve(problem, name, heuristic=problem.heuristics.get(heuristic))
    assert (r.cost, r.depth, r.expanded, r.generated, round(r.branching, 3)) == figures


def test_romania_goes_as_in_the_textbook():
    roads = romania()
    steps = events(roads, "astar", heuristic=roads.estimate)
    expanded = [node.state for kind, node, _ in steps if kind is Kind.EXPAND]
    assert expanded == ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"]
    assert solve(roads, "greedy", heuristic=roads.estimate).cost == 450


def test_the_weight_leads_from_a_star_to_greedy_search():
    roads = romania()
    costs = [solve(roads, "wastar", heuristic=roads.estimate, weight=w).cost for w in (1, 100)]
    assert costs == [418, 450]


@pytest.mark.parametrize("name", ALGORITHMS)
def test_only_the_informed_algorithms_ask_the_heuristic(name):
    asked = []
    solve(Counting(3), name, heuristic=lambda n: asked.append(n) or 0)
    assert (
        bool(asked) == ALGORITHMS[name].informed == (name in ("greedy", "rbfs") or "astar" in name)
    )


def test_a_star_reopens_a_state():
    graph = parse_graph("s -> far 1\ns -> near 2\nfar -> x 1\nnear -> x 3\nx -> g 9\nh(far) = 8")
    result = solve(graph, "astar", heuristic=graph.estimate)
    assert (result.cost, result.expanded, result.reached) == (11, 5, 5)


@pytest.mark.parametrize(
    "name", ["bfs", "ucs", "dfs", "dfs-graph", "dls", "astar", "idastar", "rbfs"]
)
def test_a_long_plan_needs_no_recursion(name):
    result = solve(Counting(20_000), name, heuristic=lambda n: 20_000 - n, depth=20_000)
    assert (result.depth, round(result.branching, 6)) == (20_000, 1)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_budgets_end_an_endless_search(name):
    result = solve(Counting(-1), name, limit=15)
    assert (result.status, result.expanded, result.plan) == ("limit", 15, None)
    assert solve(Counting(-1), name, depth=10**9, time_limit=0.001).status == "limit"


def test_events_are_lazy_and_name_their_line():
    *_, last = islice(events(Counting(-1), "ids"), 2)
    assert last.kind is Kind.CUTOFF
    assert "cut node off" in ALGORITHMS["ids"].pseudocode[last.line]


@pytest.mark.parametrize("options", [{"algorithm": "best"}, {"weight": 0.5}, {"depth": -1}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        solve(Counting(1), **options)


def test_a_comparison_draws_itself_in_a_notebook():
    html = compare(romania(), ["ucs", "bfs"])._repr_html_()
    assert "<td>ucs</td><td>solved</td><td>418</td>" in html


@given(graphs(), st.sampled_from(list(ALGORITHMS)), st.booleans())
def test_the_frontier_s_view_foretells_each_pop(graph, name, alphabetical):
    knobs = {"heuristic": lambda node: ord(node) % 3, "alphabetical": alphabetical}
    view = FrontierView(name, settings_for(graph, **knobs))
    for event in islice(events(graph, name, **knobs), 300):
        assert event.kind not in POPPED or event.node is view.nodes[0]
        view.watch(event)


@pytest.mark.parametrize(
    ("name", "order"), [("bfs", "SABDCG"), ("ucs", "SABCDG"), ("dfs", "SADBCG")]
)
def test_alphabetical_order_is_that_of_exams(name, order):
    edges = {"S": {"B": 1, "A": 1}, "B": {"C": 1}, "A": {"D": 1}, "C": {"G": 1}}
    found = solve(Graph(edges, "S", "G"), name, alphabetical=True).order
    assert found == list(order)


def test_recursive_best_first_goes_as_in_the_textbook():
    steps = events(romania(), "rbfs", heuristic="given")
    backed_up = [(node.state, node.g + node.h) for kind, node, _ in steps if kind == "back-up"]
    assert backed_up == [("Rimnicu Vilcea", 417), ("Fagaras", 450)]


def test_bidirectional_search_needs_predecessors():
    with pytest.raises(InputError, match="predecessors"):
        solve(MissionProblem(), "bidirectional")
    assert "bidirectional" not in [r.algorithm for r in compare(MissionProblem(), limit=9)]


@pytest.mark.parametrize("name", ["ucs", "astar", "idastar", "rbfs", "bidirectional"])
def test_in_an_exam_tenths_tie_as_whole_numbers_do(name):
    rng, nodes = Random(name), "SABCDG"
    for _ in range(150):
        edges = {a: {b: rng.randint(1, 4) for b in rng.sample(nodes, 2)} for a in nodes}
        h = {node: rng.randint(0, 3) for node in "SABCD"}
        tenths = {a: {b: cost / 10 for b, cost in out.items()} for a, out in edges.items()}
        graphs = Graph(edges, "S", "G", h), Graph(tenths, "S", "G", {n: h[n] / 10 for n in h})
        one, other = (solve(g, name, heuristic="given", alphabetical=True) for g in graphs)
        assert (one.order, one.states) == (other.order, other.states)


def test_recursive_best_first_breaks_a_tie_by_name_after_backing_up():
    edges = {"S": {"A": 1, "B": 2, "C": 3}, "A": {"G": 2}}
    assert solve(Graph(edges, "S", "G"), "rbfs", alphabetical=True).order == list("SABAG")
