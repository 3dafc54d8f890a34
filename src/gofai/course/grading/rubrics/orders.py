"""From a program's calls to the order in which it took its states, for `gofai.search.verify`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, TypeVar

from gofai.errors import InputError
from gofai.search import Heuristic, Problem, Verdict, verify

S = TypeVar("S")


def readings(calls: Sequence[S]) -> Iterator[list[S]]:
    """Yield each order of states that these calls for successors may stand for.

    A program may ask again when it builds its plan, or twice at each step. It may also truly
    expand a state again, in a tree-like search or by reopening.
    """
    first_calls = tuple(dict.fromkeys(calls))
    undoubled = tuple(state for state, _ in groupby(calls))
    return map(list, dict.fromkeys([first_calls, undoubled, tuple(calls)]))


def likeliest_slip(slips: Iterable[str], explains: Callable[[str], Sequence[bool]], at: int) -> str:
    """Name the slip that explains the problem `at`, and the most others. Several may fit one."""
    fits = {slip: sum(found) for slip in slips if (found := explains(slip))[at]}
    return f". A slip that would explain it: {max(fits, key=fits.__getitem__)}" if fits else ""


def verdict_on(
    problem: Problem[S, Any], algorithm: str, calls: Sequence[S], h: Heuristic[S], *, complete: bool
) -> Verdict:
    """Judge the calls by the reading that follows the algorithm furthest."""
    verdicts = []
    for order in readings(calls):
        with suppress(InputError):  # Only an order with many repeats is too hard to judge.
            verdicts.append(verify(problem, algorithm, order, heuristic=h, complete=complete))
            if verdicts[-1].valid:
                return verdicts[-1]
    return max(verdicts, key=lambda verdict: verdict.step or 0, default=Verdict())
