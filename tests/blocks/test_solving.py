import pickle
import signal
import threading
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from gofai import InputError, search
from gofai.blocks import (
    EXAMPLE,
    BlocksProblem,
    Stacks,
    Task,
    first_fault,
    random_task,
    solve,
    solving,
)
from gofai.blocks.feedback import Part
from gofai.blocks.solution import Stop
from tests.blocks.oracle import distances, neighbours, plain, reaches_goal

pytestmark = pytest.mark.slow

GOALS = [[[1, 2, 3, 4, 5]], [[1, 2, 3], [4, 5]], [[1, 2], [3, 4], [5]], [[1, 2, 3, 4], [5]]]
HARD = random_task(1500, seed=1)


@pytest.mark.parametrize("goal", GOALS)
def test_each_method_against_breadth_first_search_from_every_state(goal):
    truth = distances(plain(goal))
    assert len(truth) == 501
    for start, distance in truth.items():
        task = Task(start, goal)
        for method in ["exact", "astar", "greedy"]:
            found = solve(task, method)
            assert reaches_goal(task, found.plan)
            assert found.lower_bound <= distance <= found.length <= 2 * distance
            assert found.optimal or method == "greedy"


@pytest.mark.parametrize("goal", GOALS[:3])
def test_successors_are_the_legal_moves_and_heuristics_are_consistent(goal):
    problem = BlocksProblem(Task(goal, goal))
    for state in map(Stacks, distances(plain(goal))):
        children = [child for _, child, _ in problem.successors(state)]
        assert Counter(children) == Counter(set(neighbours(plain(state))) - {state})
        for h in problem.heuristics.values():
            assert (h(state) == 0) == problem.is_goal(state)
            assert all(h(state) <= 1 + h(child) for child in children)


@pytest.mark.parametrize("seed", range(30))
def test_exact_agrees_with_astar_beyond_brute_force(seed):
    task = random_task(20 + seed // 2, seed=seed)
    exact = solve(task)
    assert exact.optimal and reaches_goal(task, exact.plan)
    assert exact.length == solve(task, "astar").length


def test_the_example_takes_seven_moves_and_few_expansions():
    found = solve(EXAMPLE, "astar")
    assert found.length == 7 and found.expanded <= 20
    weak = solve(EXAMPLE, "astar", heuristic="support", forced=False)
    plain_search = search.solve(p := BlocksProblem(EXAMPLE), heuristic=p.heuristics["support"])
    assert weak.length == 7 and weak.expanded == plain_search.expanded > 20


def is_above(upper, lower, stacks):
    return any(upper in s and lower in s[s.index(upper) + 1 :] for s in stacks)


@pytest.mark.parametrize("size", [12, 60, 200])
def test_each_block_that_moves_twice_has_a_true_deadlock_of_its_own(size):
    task = random_task(size, seed=size)
    found = solve(task)
    assert found.optimal and reaches_goal(task, found.plan)
    assert [deadlock.block for deadlock in found.deadlocks] == found.twice != []
    for deadlock in found.deadlocks:
        assert set(deadlock.blocks) & set(found.twice) == {deadlock.block}
        for wait, following in pairwise([*deadlock.waits, deadlock.waits[0]]):
            assert wait.waits_for == following.block
            assert is_above(wait.block, wait.over, task.goal)
            assert is_above(wait.waits_for, wait.over, task.start)


def test_greedy_plans_ten_thousand_blocks():
    task = random_task(10_000, seed=0)
    found = solve(task, "greedy")
    assert first_fault(task, found.plan) is None
    assert 10_000 < found.lower_bound < found.length < 20_000
    assert solve(task).stopped is Stop.SIZE


@pytest.mark.parametrize("method", ["exact", "astar"])
def test_the_time_limit_leaves_a_plan_and_a_bound(method):
    found = solve(HARD, method, time_limit=0.05)
    assert (found.stopped, found.optimal) == (Stop.TIME, False)
    assert first_fault(HARD, found.plan) is None


def test_bounds_only_close_and_the_caller_can_stop():
    seen = []
    found = solve(HARD, watch=seen.append, stop=lambda: len(seen) > 2)
    assert found.stopped is Stop.INTERRUPT and first_fault(HARD, found.plan) is None
    for before, after in pairwise([*seen, (found.lower_bound, found.length)]):
        assert before[0] <= after[0] < after[1] <= before[1]


def test_ctrl_c_between_slices_of_the_sat_solver_leaves_a_plan(monkeypatch):
    """This also fails if RC2 stops calling the private method by which its work is sliced."""
    pause = Part.pause

    def interrupting(self, conflicts):
        pause(self, conflicts)
        if conflicts:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Part, "pause", interrupting)
    monkeypatch.setattr(threading.Thread, "start", None)  # As in a browser.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    task = random_task(900, seed=1)
    try:
        found = solve(task, time_limit=60)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert found.stopped is Stop.INTERRUPT
    assert first_fault(task, found.plan) is None
    assert found.lower_bound > solve(task, "greedy").lower_bound


def test_astar_stops_before_it_fills_the_memory(monkeypatch):
    monkeypatch.setattr(solving, "MAX_STACKS_HELD", 1000)
    assert solve(random_task(30, seed=0), "astar", heuristic="zero").stopped is Stop.SIZE


def test_unknown_names_are_refused():
    with pytest.raises(InputError, match="no method 'best'"):
        solve(EXAMPLE, "best")
    with pytest.raises(InputError, match="no heuristic 'h'"):
        solve(EXAMPLE, "astar", heuristic="h")


def test_the_generator_is_uniform():
    tasks = [random_task(4, seed=seed) for seed in range(3650)]
    counts = Counter(side for task in tasks for side in (task.start, task.goal))
    assert len(counts) == 73
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 115  # Chi-square, p = .001.


@pytest.mark.parametrize(
    ("plan", "number", "cause"),
    [
        ([(1, 0), (9, 1)], 2, "no block '9'"),
        ([(2, 3)], 1, "2 is under 1"),
        ([(1, 3), (2, 3)], 2, "3 is under 1"),
        ([(1, 1)], 1, "on itself"),
        ([(0, 1)], 1, "no block '0'"),
        ([(1, 0)], None, "at the end 1 is on the ground, not on 3"),
    ],
)
def test_the_first_bad_move_is_named(plan, number, cause):
    fault = first_fault(Task([[1, 2], [3]], [[2, 1, 3]]), plan)
    assert fault.number == number and cause in str(fault)


def test_stacks_tasks_and_solutions_draw_themselves():
    for thing, copies in [(EXAMPLE.start, 1), (EXAMPLE, 2), (solve(EXAMPLE), 8)]:
        texts = Counter(ElementTree.fromstring(thing._repr_svg_()).itertext())
        assert [texts[str(block)] for block in range(1, 8)] == [copies] * 7
    assert "3,000 blocks" in random_task(3000, seed=0)._repr_svg_()


def test_a_pickled_task_keeps_the_order_of_its_stacks():
    assert str(pickle.loads(pickle.dumps(EXAMPLE))) == str(EXAMPLE)


def test_the_front_door_takes_text_and_numpy():
    import numpy as np

    text = "[[2, 1], [3]] -> [[2, 1, 3]]"
    assert solve(text).task == Task([np.array([2, 1]), [3]], np.array([[2, 1, 3]]))
    assert first_fault(text, "(2, 0) (1, 3) (2, 1)") is None
    assert random_task(5, seed=np.int64(3)) == random_task(5, seed=3)
    with pytest.raises(TypeError, match="give a Task"):
        solve([[2, 1], [3]])
    with pytest.raises(InputError, match="list of stacks"):
        Task([1, 2], [2, 1])
