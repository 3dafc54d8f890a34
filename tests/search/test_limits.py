import gc
from itertools import count

import pytest

from gofai import deadline
from gofai.deadline import Deadline
from gofai.search import ALGORITHMS, audit, solve, zero


class Wide:
    """The first node alone has more children than any budget allows."""

    initial, goals = -1, [-2]

    def is_goal(self, state):
        return False

    def successors(self, state):
        return ((n, n, 1) for n in count())

    predecessors = successors


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_time_limit_holds_within_one_expansion(algorithm):
    result = solve(Wide(), algorithm, time_limit=0.01)
    assert result.status == "limit"
    assert result.frontier <= result.generated + 2


def test_the_memory_limit_holds_within_one_expansion(monkeypatch):
    monkeypatch.setattr(deadline, "MEMORY_INTERVAL", 0)
    monkeypatch.setattr(deadline, "megabytes_used", count(100, 100).__next__)
    assert solve(Wide(), "bfs", memory_limit=1000).generated < 1000
    assert audit(Wide(), zero, memory_limit=3000).states < 1000


def test_a_search_leaves_the_garbage_collector_alone():
    during = set()
    solve(Wide(), time_limit=0.01, watch=lambda event: during.add(gc.get_threshold()))
    assert during == {gc.get_threshold()}


def test_a_search_with_no_limit_of_its_own_ends_with_the_block_around_it():
    with Deadline(0.01) as block:
        solve(Wide())
    assert block.interrupted
