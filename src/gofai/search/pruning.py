"""Checking the leaves that an alpha-beta search looked at, and explaining the first error."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import inf

from gofai.errors import InputError
from gofai.search.adversarial import LEAF, MAX, MIN, Turn
from gofai.search.gametree import GameTree, TreeSearch, leaf_number, search_tree, window
from gofai.search.result import shown
from gofai.search.verifying import Verdict


@dataclass(frozen=True)
class AlphaBeta:
    """Alpha-beta with a switch for each common mistake. The defaults are correct."""

    cuts_at: tuple[Turn, ...] = (MAX, MIN)
    cuts_on_equality: bool = True
    inherits: bool = True  # Does a node pass on the bounds that it was given, or only its own?
    root_shares: bool = True  # Does the root pass its best value so far to its next child?
    maximizer: Turn = MAX

    def leaves(self, tree: GameTree) -> list[int]:
        """List the leaves that this search looks at."""
        seen: list[int] = []

        def value(node: GameTree, alpha: float, beta: float) -> float:
            """Return a node's value by this variant of alpha-beta, recording the leaves read."""
            if node.turn is LEAF:
                seen.append(leaf_number(node))
                return node.utility
            maximizes = node.turn is self.maximizer
            best = -inf if maximizes else inf
            for child in node.children:
                low, high = (alpha, beta) if self.inherits else (-inf, inf)
                if node is not tree or self.root_shares:
                    low, high = (max(low, best), high) if maximizes else (low, min(high, best))
                best = (max if maximizes else min)(best, value(child, low, high))
                margin = best - beta if maximizes else alpha - best
                if node.turn in self.cuts_at and (
                    margin >= 0 if self.cuts_on_equality else margin > 0
                ):
                    break
            return best

        value(tree, -inf, inf)
        return seen


SLIPS: Mapping[str, AlphaBeta] = {
    "nothing is pruned, as when α and β are not passed down": AlphaBeta(cuts_at=()),
    "the cut-off tests α > β, where it should test α ≥ β": AlphaBeta(cuts_on_equality=False),
    "a node gets a bound from its parent only, not from those above": AlphaBeta(inherits=False),
    "only MIN nodes cut off": AlphaBeta(cuts_at=(MIN,)),
    "only MAX nodes cut off": AlphaBeta(cuts_at=(MAX,)),
    "the root does not pass its best value so far to its next child": AlphaBeta(root_shares=False),
    "MAX and MIN are swapped": AlphaBeta(maximizer=MIN),
}


def verify_leaves(
    tree: GameTree, leaves: Iterable[int], *, complete: bool = True, any_order: bool = False
) -> Verdict:
    """Judge the leaves that a search looked at, by their numbers from 0, in the order of looking.

    Children go from left to right, unless `any_order` is allowed. Unless it is `complete`, the list
    may stop early.

    >>> from gofai.search import game_tree
    >>> print(verify_leaves(game_tree([[3, 5], [2, 9]]), [0, 1, 2, 3]).reason)
    step 4 looks at L3, which is pruned: C is worth at most 2, and MAX already has α = 3
    """
    given, total = list(leaves), len(tree.leaves)
    if unknown := [number for number in given if not 0 <= number < total]:
        raise InputError(f"the tree has no leaf {unknown[0]}: they are numbered 0 to {total - 1}")
    if any_order:
        tree = reordered(tree, {leaf: step for step, leaf in reversed(list(enumerate(given)))})
    right = search_tree(tree)
    end = None if complete else len(given)
    for step, (taken, due) in enumerate(zip_longest(given, right.looked_at[:end]), 1):
        if taken != due:
            slips = (slip for slip, search in SLIPS.items() if search.leaves(tree)[:end] == given)
            why = why_wrong(right, given, step, taken, due)
            return Verdict(step, f"step {step} {why}", next(slips, None))
    return Verdict()


def reordered(tree: GameTree, step_of: Mapping[int, int]) -> GameTree:
    """Sort each node's children by when a leaf below them was first looked at."""

    def first_step(node: GameTree) -> float:
        return min(step_of.get(leaf_number(leaf), inf) for leaf in node.leaves)

    children = sorted(tree.children, key=first_step)
    return replace(tree, children=tuple(reordered(child, step_of) for child in children))


def why_wrong(
    right: TreeSearch, given: Sequence[int], step: int, taken: int | None, due: int | None
) -> str:
    """Say why reading the leaf `taken` is wrong, when alpha-beta would read the leaf `due`."""
    if taken in given[: step - 1]:
        return f"looks at L{taken} a second time"
    place = {leaf_number(leaf): n for n, leaf in enumerate(right.tree.leaves)}
    if taken is not None and (due is None or place[taken] < place[due]):
        return f"looks at L{taken}, which is pruned: {why_pruned(right, taken)}"
    if due in given:
        return f"looks at L{taken} before L{due}, but a node's children are searched in turn"
    instead = "is missing" if taken is None else f"looks at L{taken}"
    return f"{instead}, but L{due} comes next and cannot be pruned: {why_read(right, due)}"


def why_pruned(search: TreeSearch, leaf: int) -> str:
    """Name the cut-off that prunes a leaf."""
    cuts = (visit for visit in search.visits if visit.kind == "cut")
    cut = next(visit for visit in cuts if leaf in map(leaf_number, visit.node.leaves))
    name, value = cut.node.name, shown(cut.value)
    if cut.node.turn is MIN:
        return f"{name} is worth at most {value}, and MAX already has α = {shown(cut.alpha)}"
    return f"{name} is worth at least {value}, and MIN already has β = {shown(cut.beta)}"


def why_read(search: TreeSearch, leaf: int | None) -> str:
    """Explain why a leaf is not pruned, by the α and β with which the search reaches it."""
    visit = next(visit for visit in search.visits if visit.node.name == f"L{leaf}")
    return f"there {window(visit)}, so α < β"
