import heapq
import subprocess
import sys

import numpy as np
import pytest

import blockworld
from blockworld import BlockWorld
from gofai.blocks import random_task, solve
from gofai.course import student
from gofai.course.blocks_eval import WORKED_STUDENT
from tests.blocks.oracle import reaches_goal


def test_states_and_actions_have_the_course_s_types_and_order():
    world, before = BlockWorld(state="[[1, 2], [3], [4, 5]]"), BlockWorld.expanded
    assert world.get_state() == {(1, 2), (3,), (4, 5)}
    assert {type(block) for stack in world.get_state() for block in stack} == {np.int64}
    assert world.get_actions() == [(1, 0), (1, 3), (1, 4), (3, 1), (3, 4), (4, 0), (4, 1), (4, 3)]
    assert str(world.get_neighbors()[0]) == "((1, 0), [[2], [3], [4, 5], [1]])"
    assert str(world.get_neigbors()[3]) == "((3, 1), [[3, 1, 2], [4, 5]])"
    assert BlockWorld.expanded == before + 3


@pytest.mark.parametrize(
    ("action", "line"),
    [((2, 2), "what==where"), ((2, 9), "cannot move what"), ((3, 2), "cannot move to where")],
)
def test_an_illegal_move_prints_a_line_and_changes_nothing(action, line, capsys):
    world = BlockWorld(state="[[1, 2], [3]]")
    world.apply(action)
    assert (capsys.readouterr().out, str(world)) == (f"!invalid action {line}\n", "[[1, 2], [3]]")


def test_a_lone_block_may_move_to_the_ground():
    world = BlockWorld(state="[[3], [1, 2]]")
    world.apply((3, 0))
    assert str(world) == "[[1, 2], [3]]"


def test_a_clone_is_an_equal_and_independent_world_of_the_same_class():
    class Mine(BlockWorld):
        def __init__(self, num_blocks, state=None):
            super().__init__(num_blocks, state)
            self.given = num_blocks

    world = Mine(3, "[[1, 2], [3]]")
    twin = world.clone()
    assert (type(twin), twin.given) == (Mine, 0)
    assert len({world, twin, BlockWorld(state="[[3], [1, 2]]")}) == 1
    twin.apply((1, 3))
    assert twin != world and str(world) == "[[1, 2], [3]]"
    assert len(heapq.nsmallest(2, [(1, world), (1, twin)])) == 2


@pytest.mark.parametrize("state", ["[[B, Apple], [C]]", "[['B', 'Apple'], ['C']]"])
def test_words_name_blocks(state):
    after = dict(BlockWorld(state=state).get_neighbors())
    assert after["B", 0].get_state() == {("B",), ("Apple",), ("C",)}
    assert after["C", "B"] == BlockWorld(state="[[C, B, Apple]]")


def test_random_worlds_follow_numpy_s_seed_and_read_back():
    np.random.seed(1)
    world = BlockWorld(9)
    np.random.seed(1)
    assert world == BlockWorld(9) == BlockWorld(state=str(world))
    assert world == BlockWorld(state=str([list(stack) for stack in world.get_state()]))
    assert sorted(np.concatenate(world.state)) == list(range(1, 10))
    with pytest.raises(ValueError, match="must be a string"):
        BlockWorld(state=[[1]])


@pytest.mark.parametrize("size", [5, 6, 7, 8, 9, 25])
def test_the_worked_solution_is_optimal(size):
    for seed in range(8):
        task = random_task(size, seed=seed)
        start, goal = (
            student.BlockWorldHeuristic(size, str(task.start)),
            BlockWorld(size, str(task.goal)),
        )
        plan = student.AStar().search(start, goal)
        assert reaches_goal(task, plan) and len(plan) == solve(task).length


def test_both_files_run_as_scripts(tmp_path):
    def run(path, typed=""):
        line = [sys.executable, path]
        return subprocess.check_output(line, input=typed, text=True, cwd=tmp_path, timeout=60)

    dialogue = run(blockworld.__file__, "1 1\nx\n")
    assert dialogue.count("<from> <to>: ") == 3 and "what==where" in dialogue
    (tmp_path / "student.py").write_text(WORKED_STUDENT.read_text())
    assert "Expanded: " in run("student.py")
