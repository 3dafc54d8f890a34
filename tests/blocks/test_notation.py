import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.blocks import Task, parse_task, solve
from gofai.blocks.notation import parse_plan

TASK = Task([["B", 1], ["big-c"]], [["B", 1, "big-c"]])


@pytest.mark.parametrize(
    "text",
    [
        "[[B, 1], [big-c]] -> [[B, 1, big-c]]",
        "# A title\r\n[[big-c] [B 1] []]\r\n\u2192\r\n[[B 1 big-c]]  # The goal",
        "[['B', np.int64(1)], [\u201cbig-c\u201d]]=>[('B', 1, 'big-c',)]",
        '{"start": [["B", 1], ["big-c"]], "goal": [["B", 1.0, "big-c"]], "note": 1}',
        """{"start": "[['B', 1], ['big-c']]", "goal": "[[B, 1, big-c]]"}""",
    ],
)
def test_spellings_of_one_task(text):
    assert parse_task(text) == TASK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[A, A]] -> [[A], [A]]", "start has block 'A' twice"),
        ("[[1, '1']] -> [[1, '1']]", "twice"),
        ("[[A, B]] -> [[A, C]]", "'B' is in the start but not in the goal"),
        ("[[A]] -> [[A, C]]", "'C' is in the goal but not in the start"),
        ("[[A, B]\n -> [[B, A]]", "line 2, column 2: expected a stack"),
        ("[[A, B]]", "expected '->'"),
        ("[[A]] -> [[A]] -> [[A]]", "expected nothing more"),
        ("[[0, 1]] -> [[1, 0]]", "0 is the ground"),
        ("[[1.5]] -> [[1.5]]", "column 4"),
        ("[" * 100_000, "column 3"),
        (f"[[{'9' * 5000}]] -> []", "longer than the limit"),
        ('{"start": [[true]], "goal": [[true]]}', "cannot name a block"),
        ('{"start": [[[1]]], "goal": [[1]]}', "cannot name a block"),
        ('{"start": [1], "goal": [[1]]}', "start[0] should be a valid list"),
        ('[{"start": [[1]], "goal": [[1]]}]', "one a line"),
        ('{"start": [[1]]}', 'no "goal"'),
        ('{"start": "[[1]", "goal": [[1]]}', 'in "start"'),
    ],
    ids=lambda value: value[:30],
)
def test_bad_tasks_are_refused_with_their_cause(text, message):
    with pytest.raises(InputError) as refusal:
        parse_task(text)
    assert message in str(refusal.value) and len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    "text",
    ["(B, 0) (1, B)", "B 0\n1 B\n", "[('B', 0), (1, 'B')]", '{"plan": [["B", 0], [1, "B"]]}'],
)
def test_spellings_of_one_plan(text):
    assert parse_plan(text) == [("B", 0), (1, "B")]


def test_a_move_does_not_run_on_into_the_next_line():
    with pytest.raises(InputError, match=r"line 1.*two names"):
        parse_plan("1 B 0\n2 A C")


NAMES = st.integers(1, 10**18 - 1) | st.from_regex(r"[a-z1-9é]{1,3}([- ][a-z0-9])?", fullmatch=True)
PIECES = [*"[]() ,{}:\"'#\n01A", "->", '"start"', '"goal"', '"plan"', "[[1]]", "np.int64(", "null"]


@given(st.lists(NAMES, unique_by=str, max_size=6))
def test_a_task_and_its_plan_read_back(names):
    task = Task([names], [[name] for name in names])
    assert parse_task(str(task)) == task
    assert parse_task(json.dumps({"start": list(task.start), "goal": list(task.goal)})) == task
    solution = solve(task, "greedy")
    assert parse_plan(solution.plan_text()) == solution.plan
    assert parse_plan(json.dumps(solution.as_dict())) == solution.plan


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_value_or_an_input_error(text):
    with suppress(InputError):
        assert isinstance(parse_task(text), Task)
    with suppress(InputError):
        assert all(len(move) == 2 for move in parse_plan(text))
