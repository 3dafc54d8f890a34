"""The road map of Romania, in each shape, gives the book's answer with the book's effort."""

import pytest

from gofai import InputError, InputWarning
from gofai.search import audit, checked_problem, compare, romania, solve

ROADS = romania()


class Fourth:
    initial = "Arad"

    def actions(self, town):
        return list(ROADS.edges[town])

    def result(self, town, action):
        return action

    def is_goal(self, town):
        return town == "Bucharest"

    def action_cost(self, town, action, other):
        return ROADS.edges[town][other]

    def h(self, n):
        return ROADS.estimate(n.state)


class Third:
    initial, actions, result, goal_test, h = (
        "Arad",
        Fourth.actions,
        Fourth.result,
        Fourth.is_goal,
        Fourth.h,
    )

    def path_cost(self, so_far, town, action, other):
        return so_far + ROADS.edges[town][other]


class Berkeley:
    isGoalState = Fourth.is_goal

    def getStartState(self):
        return "Arad"

    def getSuccessors(self, town):
        return [(other, f"to {other}", km) for other, km in ROADS.edges[town].items()]

    def h(self, town):
        return ROADS.estimate(town)


@pytest.mark.parametrize("shape", [Third, Fourth, Berkeley])
def test_each_shape_is_searched_with_its_own_h(shape):
    problem = shape()
    for result in (
        solve(problem),
        solve(problem, heuristic=problem.h),
        solve(checked_problem(problem), heuristic="h"),
    ):
        assert (result.cost, result.expanded, result.states[1]) == (418, 5, "Sibiu")
    assert audit(problem, "h").consistent


def test_a_heuristic_may_be_named_or_take_the_problem():
    for heuristic in "given", lambda town, problem: problem.estimate(town):
        assert [found.expanded for found in compare(ROADS, "astar", heuristic=heuristic)] == [5]


@pytest.mark.parametrize(
    ("problem", "heuristic", "wanted"),
    [
        ("S G 1", None, "this str has no initial"),
        (Fourth, None, "give an instance"),
        (ROADS, "manhattan", "use given, zero"),
        (ROADS, 3, "a function of"),
    ],
)
def test_anything_else_is_told_what_is_wanted(problem, heuristic, wanted):
    with pytest.raises(InputError, match=wanted):
        solve(problem, heuristic=heuristic)


def like(base, **members):
    return type("Like", (base,), members)()


def test_a_subclass_of_one_edition_may_use_the_words_of_another():
    problem = like(Fourth, goal_test=lambda _, town: town == "Sibiu", step_cost=lambda *_: 7)
    assert solve(problem, "ucs").cost == 7


def test_heuristics_of_nodes_and_of_states_are_told_apart():
    problem = like(Fourth, h=lambda _, n: ROADS.estimates.get(n, 0), h2=Fourth.h)
    for heuristic in "h", "h2", lambda node: ROADS.estimate(node.state):
        assert solve(problem, heuristic=heuristic).expanded == 5
    assert solve(Berkeley(), heuristic=lambda town, problem=None: problem.h(town)).expanded == 5


def test_costs_that_cannot_be_used_are_not_taken_for_one():
    with pytest.raises(InputError, match="must add"):
        solve(like(Third, path_cost=lambda _, so_far, *step: max(so_far, 5)))
    with pytest.raises(InputError, match=r"action_cost\(self, state, action, successor\)"):
        solve(like(Fourth, action_cost=lambda _, town, action: 5))
    members = {name: getattr(Fourth, name) for name in ("initial", "actions", "result", "is_goal")}
    with pytest.warns(InputWarning, match="each action costs 1: get_cost"):
        solve(like(object, **members, get_cost=Fourth.action_cost))
