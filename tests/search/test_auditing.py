from math import inf

from hypothesis import given
from hypothesis import strategies as st

from gofai.search import audit, parse_graph, solve
from tests.search.graphs import NAMES, graphs, reachable, true_distances

heuristics = st.fixed_dictionaries({name: st.integers(0, 6) for name in NAMES})


@given(graphs(), heuristics)
def test_verdicts_match_the_definitions(graph, h):
    found, states, h_star = audit(graph, h.get), reachable(graph), true_distances(graph)
    over = max(h[s] - h_star[s] for s in states)
    drops = [h[a] - cost - h[b] for a in states for b, cost in graph.edges[a].items()]
    assert {e.state: e.h_star for e in found.estimates} == {s: h_star[s] for s in states}
    assert (found.admissible, found.consistent) == (over <= 0, max(drops, default=0) <= 0)
    assert found.admissible or found.overestimates[0].excess == over
    assert found.consistent or found.inconsistencies[0].excess == max(drops)


@given(graphs(), heuristics, st.integers(1, 5))
def test_a_sample_never_claims_too_much(graph, h, size):
    whole, sample = audit(graph, h.get), audit(graph, h.get, max_states=size)
    assert sample.complete == (whole.states <= size)
    assert sample.admissible in (None, whole.admissible)
    assert sample.consistent in (None, whole.consistent)
    assert sample.complete or True not in (sample.admissible, sample.consistent)


@given(graphs(), st.fixed_dictionaries({name: st.integers(-6, 2) for name in NAMES}))
def test_astar_is_optimal_with_an_admissible_h_that_no_goal_has_negative(graph, h):
    found, h_star = audit(graph, h.get), true_distances(graph)[graph.initial]
    below = {s for s in reachable(graph) if graph.is_goal(s) and h[s] < 0}
    assert {e.state for e in found.negative_goals} == below
    if found.admissible and not below and h_star < inf:
        assert solve(graph, heuristic=h.get).cost == h_star


def test_rounding_is_not_a_fault():
    graph = parse_graph("a -> b 0.7\nb -> c 0.1\nh(a) = 0.8\nh(b) = 0.1")
    found = audit(graph, graph.estimate)
    assert (found.admissible, found.consistent, found.exact) == (True, True, 1)


def test_tightness_is_the_mean_share_of_the_true_cost():
    graph = parse_graph("a -> b 2\nb -> c 2\nh(a) = 2\nh(b) = 2")
    found = audit(graph, graph.estimate)
    assert (found.tightness, found.exact) == (0.75, 0.5)
