import math

import pytest

from gofai.search import solve
from gofai.wumpus import TEXTBOOK_CAVE, Cave, MissionProblem, RouteProblem, World, random_cave


def edges_and_costs(problem):
    """Every reachable edge, and h* by relaxing them until nothing changes."""
    edges, states = {}, [problem.initial]
    for state in states:
        if state not in edges:
            edges[state] = [(after, cost) for _, after, cost in problem.successors(state)]
            states += [after for after, _ in edges[state]]
    best, before = {state: 0 if problem.is_goal(state) else math.inf for state in edges}, None
    while best != before:
        before = dict(best)
        for state in reversed(edges):
            best[state] = min([best[state], *(cost + best[after] for after, cost in edges[state])])
    return edges, best


@pytest.mark.parametrize("formulation", [RouteProblem, MissionProblem])
@pytest.mark.parametrize("seed", range(10))
def test_all_heuristics_but_triple_are_admissible_and_consistent(formulation, seed):
    problem = formulation(random_cave((5, 4), seed=seed, solvable=True))
    edges, best = edges_and_costs(problem)
    assert problem.heuristics.keys() == {"manhattan", "tour", "turns", "triple"}
    for name in "manhattan", "tour", "turns":
        h = problem.heuristics[name]
        assert all(h(state) <= best[state] for state in edges)
        assert all(h(s) <= cost + h(after) for s in edges for after, cost in edges[s])


@pytest.mark.parametrize("gold", [(1, 1), (1, 3), (4, 1), (2, 2), (3, 4)])
def test_turns_is_exact_when_nothing_is_in_the_way(gold):
    problem = MissionProblem(Cave(width=4, height=4, pits=(), wumpus=(4, 4), gold=gold))
    problem.initial = problem.initial._replace(wumpus_alive=False, has_arrow=False)
    _, best = edges_and_costs(problem)
    assert len(best) == 4 * 4 * 4 * 2
    assert {state: problem.turns(state) for state in best} == best


def test_the_textbook_cave():
    mission = MissionProblem(TEXTBOOK_CAVE)
    estimates = {name: h(mission.initial) for name, h in mission.heuristics.items()}
    assert estimates == {"turns": 10, "tour": 7, "manhattan": 3, "triple": 21}
    result = solve(mission, "astar", heuristic=mission.turns)
    assert (result.cost, result.expanded, result.generated) == (11, 12, 46)
    assert solve(RouteProblem(TEXTBOOK_CAVE), "bfs").cost == 3
    assert mission.describe(result.states[-1]).endswith(", gold")


@pytest.mark.parametrize("seed", range(10))
def test_a_mission_costs_in_the_simulator_what_search_says(seed):
    cave = random_cave(5, seed=seed, solvable=True, needs_kill=seed % 2 == 0)
    result, world = solve(MissionProblem(cave), "ucs"), World(cave, "aima")
    state = world.initial
    for action in [*result.plan, "Climb"]:
        state = world.step(state, action)
    assert (state.status, state.score) == ("won", 1000 - result.cost - 1)
