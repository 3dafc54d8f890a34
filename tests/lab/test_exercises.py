"""Each exercise's effect really shows, in the world that its card and its buttons set up."""

from collections import Counter

import pytest

from gofai.lab.api.search.exercises import EXERCISES


@pytest.fixture
def attempt(ask):
    def attempt(number, *buttons, operation="run"):
        exercise = EXERCISES[number - 1]
        setup = dict(exercise.setup)
        for button in buttons:
            setup.update(exercise.tries[button])
        return ask(f"search/{operation}", text=setup.pop("cave", ""), **setup)

    return attempt


def expansions(run):
    nodes = (run["nodes"][node] for step, node, _ in run["steps"] if step == "expand")
    return [run["states"][node["state"]] for node in nodes]


def test_the_fewest_actions_are_not_the_cheapest(attempt):
    shot, walk = attempt(1)["outcome"], attempt(1, "Uniform-cost")["outcome"]
    assert ("Shoot" in shot["plan"], shot["depth"], shot["cost"]) == (True, 9, 19)
    assert ("Shoot" in walk["plan"], walk["depth"], walk["cost"]) == (False, 10, 10)


def test_iterative_deepening_repeats_the_start_at_little_cost(attempt):
    run = attempt(2)
    depth = attempt(2, "Breadth-first")["outcome"]["depth"]
    assert sum(state["place"] == "1,1" for state in expansions(run)) == depth == 6
    roots = [i for i, node in enumerate(run["nodes"]) if node["parent"] < 0]
    largest_round = roots[-1] - roots[-2]
    assert roots[-2] < 1.2 * largest_round  # All the rounds before it, together.
    assert run["outcome"]["reached"] == 0


def test_facings_make_depth_first_search_blow_up(attempt):
    run = attempt(3)
    assert run["outcome"]["expanded"] > 2000
    assert any(step == "cycle" for step, _, _ in run["steps"])
    assert max(Counter(state["text"] for state in expansions(run)).values()) > 20
    assert attempt(3, "Graph search")["outcome"]["expanded"] < 100
    assert attempt(3, "Without facings")["outcome"]["expanded"] < 100


def test_counting_turns_saves_work_and_stays_admissible(attempt):
    tour, turns = attempt(4)["outcome"], attempt(4, "Tour and turns")["outcome"]
    assert turns["cost"] == tour["cost"]
    assert turns["expanded"] < tour["expanded"] / 3
    assert attempt(4, "Tour and turns", operation="audit")["verdict"]["admissible"] is True


def test_the_tripled_heuristic_is_quicker_and_sometimes_wrong(attempt):
    losses = []
    for seed in (button for button in EXERCISES[4].tries if button.startswith("Seed")):
        tripled, tour = attempt(5, seed)["outcome"], attempt(5, seed, "Tour")["outcome"]
        assert tripled["expanded"] < tour["expanded"]
        losses.append(tripled["cost"] - tour["cost"])
    assert losses[0] > 0
    assert min(losses) == 0


def test_a_wall_sends_greedy_search_the_long_way(attempt):
    assert attempt(6)["outcome"]["cost"] > 2 * attempt(6, "A*")["outcome"]["cost"]
