import gc
from itertools import count

import pytest

from gofai.search import ALGORITHMS, audit, budget, solve, zero


class Wide:
    """The first node alone has more children than any budget allows."""

    initial = -1

    def is_goal(self, state):
        return False

    def successors(self, state):
        return ((n, n, 1) for n in count())


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_time_limit_holds_within_one_expansion(algorithm):
    result = solve(Wide(), algorithm, time_limit=0.01)
    assert result.status == "limit"
    assert result.frontier <= max(result.generated, 1)


def test_the_memory_limit_holds_within_one_expansion(monkeypatch):
    monkeypatch.setattr(budget, "LOOK_SECONDS", 0)
    monkeypatch.setattr(budget, "megabytes_used", count(100, 100).__next__)
    assert solve(Wide(), "bfs", memory_limit=1000).generated < 1000
    assert audit(Wide(), zero, memory_limit=3000).states < 1000


def test_the_garbage_collector_is_put_back_however_a_search_ends():
    before, during = gc.get_threshold(), []

    def watch(event):
        solve(Wide(), limit=0)
        during.append(gc.get_threshold())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(Wide(), watch=watch)
    assert gc.get_threshold() == before < during[0]


def test_memory_that_was_held_before_is_not_held_against_a_search():
    assert not budget.Budget(None, 1).is_full()
