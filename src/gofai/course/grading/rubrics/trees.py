"""Marking `minimax` and `alpha_beta` on explicit game trees, by value and by the leaves read."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.marks import Mark, Part
from gofai.course.grading.rubrics.series import run_each
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run
from gofai.search import GameTree, game_tree, verify_leaves
from gofai.search.adversarial import minimax
from gofai.search.pruning import SLIPS, reordered
from gofai.search.slips import likeliest_slip

# The kit's trees. The first are the smallest on which the usual mistakes show, from left to right
# or from right to left.
KIT_TREES: list[Any] = [
    [10, [30, 40]],
    [40, [20, 30]],
    [[30, 20], 40],
    [10, [10, 40]],
    [[40, 10], 10],
    [[20, [30, 10]], 40],
    [40, [[10, 30], 20]],
    [40, [[10, [30, 10]], 10]],
    [10, [10, [[10, 30], 10]], 40],
    [[30, 80, 60], [20, 40, 60], [90, 50, 20]],
    [[[50, 60], [70, 40]], [[30, 20], [90, 10]], [[50, 50], [80, 20]]],
]
RANDOM = 60  # Further trees, the same under every seed.


@cache
def trees() -> list[GameTree]:
    """List the game trees that submissions are tested on, those with the fewest leaves first."""
    rng = Random(0)

    def random_tree(depth: int, is_root: bool = False) -> Any:
        if depth == 0 or (not is_root and rng.random() < 0.15):
            return 10 * rng.randint(1, 9)
        return [random_tree(depth - 1) for _ in range(rng.randint(2, 3))]

    nested = [*KIT_TREES, *(random_tree(2 + n % 4, is_root=True) for n in range(RANDOM))]
    return sorted(map(game_tree, nested), key=lambda tree: len(tree.leaves))


def marks(limits: Limits, player: Submission) -> tuple[list[Mark], list[Run]]:
    """Mark `minimax` and `alpha_beta`, and give the runs that the marks came from."""
    nested = [tree.nested() for tree in trees()]
    requests = [("trees:values", {"name": n, "trees": nested}) for n in ("minimax", "alpha_beta")]
    full, pruned = run_each(player, limits, requests)
    return [
        Part("minimax", 2, secret=False).judged(judge_minimax, full),
        Part("alpha-beta value", 1, secret=False).judged(judge_values, pruned),
        Part("alpha-beta leaves", 2, secret=False).judged(judge_pruning, pruned),
    ], [full, pruned]


def results(tried: Run) -> Iterator[tuple[GameTree, Any, list[int]]]:
    """Yield each tree, its value and the leaves read, and raise at the first that has none."""
    found = tried.all("tree")
    for tree, (value, leaves) in zip(trees(), found, strict=False):
        yield tree, value, list(dict.fromkeys(leaves))
    if len(found) < len(trees()):
        where = f", on the tree {trees()[len(found)].nested()}" if tried.last("searching") else ""
        raise WrongAnswer(tried.failure_or("gives no value") + where)


def judge_values(tried: Run) -> str:
    """Raise `WrongAnswer` unless the student gave the minimax value of every tree."""
    for tree, value, _ in results(tried):
        if value != (right := minimax(tree)):
            raise WrongAnswer(f"gives {value:g} for {tree.nested()}, which is worth {right}")
    return f"right on all {len(trees())} trees"


def judge_minimax(tried: Run) -> str:
    """Raise `WrongAnswer` unless the student's minimax gave right values and read every leaf."""
    comment = judge_values(tried)
    for tree, _, leaves in results(tried):
        if unread := set(range(len(tree.leaves))) - set(leaves):
            raise WrongAnswer(
                f"never looks at L{min(unread)} of {tree.nested()}: minimax reads all"
            )
    return comment


def judge_pruning(tried: Run) -> str:
    """Raise `WrongAnswer` unless the values are right and the leaves read are alpha-beta's."""
    for index, (tree, _, leaves) in enumerate(results(tried)):
        if not (verdict := verify_leaves(tree, leaves, any_order=True)).valid:
            where = f"in the tree {tree.nested()}, whose leaves are L0, L1... from the left"
            hint = likeliest_slip(SLIPS, partial(explained, tried), index)
            raise WrongAnswer(f"{verdict.reason}; {where}{hint}")
    return judge_values(tried)


def explained(tried: Run, slip: str) -> list[bool]:
    """Tell for each tree whether a search with this mistake could have read the same leaves."""
    fits = []
    for tree, _, leaves in islice(results(tried), len(tried.all("tree"))):
        as_searched = reordered(tree, {leaf: step for step, leaf in enumerate(leaves)})
        fits.append(SLIPS[slip].leaves(as_searched) == leaves)
    return fits
