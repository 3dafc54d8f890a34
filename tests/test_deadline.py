from math import inf

import pytest

from gofai.deadline import Deadline, MemoryLimit, checkpoint, seconds_left


def test_none_is_no_limit_and_zero_is_at_once():
    assert not Deadline().is_due()
    assert Deadline(0).is_due() and Deadline(effort=0).is_due()


def test_a_block_is_left_at_a_checkpoint_and_nowhere_else():
    steps = []
    with Deadline() as deadline:
        checkpoint()
        deadline.cancel()
        steps.append("after the cancel")
        checkpoint()
        steps.append("after the checkpoint")
    checkpoint()
    assert (steps, deadline.interrupted) == (["after the cancel"], True)


def test_an_outer_block_unwinds_through_an_inner_one():
    with Deadline(0) as outer:
        with Deadline(100) as inner:
            assert seconds_left() == 0
            inner.is_due()
        pytest.fail("the inner block swallowed the stop")
    assert (outer.interrupted, inner.interrupted, seconds_left()) == (True, False, inf)


def test_a_part_spends_the_whole_and_ends_with_it():
    whole = Deadline(effort=10)
    half, other = whole.part(0.5), whole.part(0.5)
    half.spend(5)
    assert (half.is_due(), whole.is_due(), whole.spent) == (True, False, 5)
    whole.cancel()
    assert other.is_due()


def test_a_pause_is_not_on_the_clock(monkeypatch):
    now = [0]
    monkeypatch.setattr("gofai.deadline.perf_counter", lambda: now[0])
    deadline, now[0] = Deadline(10), 4
    with deadline.paused():
        now[0] = 100
        assert not deadline.is_due()
    assert deadline.remaining == 6


def test_memory_that_was_held_before_does_not_count(monkeypatch):
    readings = iter([500, 510, 600])
    monkeypatch.setattr("gofai.deadline.megabytes_used", lambda: next(readings))
    monkeypatch.setattr("gofai.deadline.MEMORY_INTERVAL", 0)
    limit = MemoryLimit(100)
    assert [limit.is_reached() for _ in range(3)] == [False, False, True]


def test_one_deadline_may_be_the_test_of_another():
    with Deadline() as outer, Deadline(stop=outer.is_due):
        checkpoint()
        outer.cancel()
        checkpoint()
    assert outer.interrupted
