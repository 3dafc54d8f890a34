"""The verifier, held to the enumeration of all runs by a naive search on plain lists."""

import random
from itertools import pairwise, product

import pytest

from gofai import InputError
from gofai.search import Graph, Kind, events, game_tree, search_tree, verify, verify_leaves
from gofai.search import pruning as leaves
from gofai.search.runs import all_expansion_orders
from gofai.search.slips import SLIPS
from tests.search.graphs import shows

NAMES, LONGEST = "SABCG", 6


def random_graph(rng, names=NAMES, costs=3):
    edges = {a: {b: rng.randint(1, costs) for b in rng.sample(names, 2)} for a in names}
    estimates = {name: rng.randint(0, costs) for name in names} | {"G": 0}
    return Graph(edges, "S", "G", estimates)


def all_runs(graph, algorithm):
    """Every beginning of a run, and every whole run, of up to LONGEST steps. A node is a path."""
    begun, whole = set(), set()
    by_steps = algorithm in ("bfs", "dfs")

    def g(path):
        return sum(1 if by_steps else graph.edges[a][b] for a, b in pairwise(path))

    def priority(path):
        h = graph.estimate(path[-1])
        return {"dfs": -g(path), "greedy": h, "astar": g(path) + h}.get(algorithm, g(path))

    def go(order, frontier, added, add, skip, early):
        def best(state, paths):
            return min((g(p) for p in paths if p[-1] == state), default=99)

        begun.add(order)
        skipped = {"stale": lambda p: g(p) > best(p[-1], added), "closed": lambda p: p[-1] in order}
        live = [p for p in frontier if not skipped.get(skip, lambda p: False)(p)]
        if order.endswith("G") or not live:
            whole.add(order)
            return
        if len(order) == LONGEST:
            return
        for path in {p for p in live if priority(p) == min(map(priority, live))}:
            now, kept = order + path[-1], []
            for state in graph.edges[path[-1]] if path[-1] != "G" else ():
                cheaper = best(state, added) - g(path + state)
                kept += [path + state] * {
                    "all": True,
                    "new": best(state, added) == 99,
                    "<": cheaper > 0,
                    "<=": cheaper >= 0,
                    "open": state not in now,
                    "< open": cheaper > 0 and state not in now,
                    "path": state not in path,
                    "back": state != path[-2:-1],
                }[add]
            rest = [p for p in frontier if p != path] + kept
            go(
                now,
                [path + "G"] if early and path + "G" in kept else rest,
                added + kept,
                add,
                skip,
                early,
            )

    forms = [*product(["all", "<", "<=", "open", "< open"], ["stale", "closed", None])]
    forms += [("path", None), ("back", None)] + [("new", None)] * (algorithm in ("dfs", "greedy"))
    for (add, skip), early in product(forms, {False, algorithm == "bfs"}):
        go("", ["S"], ["S"], add, skip, early)
    return begun, whole


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", SLIPS)
def test_the_verdict_is_that_of_enumerating_all_runs(algorithm):
    rng = random.Random(algorithm)
    for _ in range(12):
        graph = random_graph(rng)
        begun, whole = all_runs(graph, algorithm)
        for order in begun | {order + name for order in begun for name in NAMES}:
            if len(order) <= LONGEST:
                verdict = verify(graph, algorithm, order, heuristic=graph.estimate)
                want = None if order in whole else len(order) + (order in begun)
                assert verdict.step == want, (graph, order, verdict)


@pytest.mark.parametrize("algorithm", [*SLIPS, "dfs-graph"])
def test_the_library_s_own_runs_are_right(algorithm):
    rng = random.Random(1)
    for _ in range(60):
        graph = random_graph(rng, "SABCDEFG")
        taken = Kind.EXPAND, Kind.GOAL, Kind.EARLY_GOAL
        steps = events(graph, algorithm, heuristic=graph.estimate)
        order = [node.state for kind, node, _ in steps if kind in taken]
        assert verify(graph, algorithm, order, heuristic=graph.estimate).valid


@pytest.mark.parametrize(("algorithm", "slip"), [(a, slip) for a in SLIPS for slip in SLIPS[a]])
def test_each_slip_shows_somewhere_and_is_then_named(algorithm, slip):
    rng, named = random.Random(2), set()
    while slip not in named:
        graph = random_graph(rng, "SABCDG", costs=9)
        if shows(graph, algorithm, slip, graph.estimate):
            order = next(all_expansion_orders(graph, graph.estimate, SLIPS[algorithm][slip]))
            named.add(verify(graph, algorithm, order, heuristic=graph.estimate).slip)
            assert None not in named


ROADS = Graph({"S": {"A": 1, "B": 4}, "A": {"B": 1, "G": 9}, "B": {"G": 2}}, "S", "G")


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("A", "step 1 takes A, but a search begins with the start, S"),
        ("SB", "step 2 takes B with g = 4, while A waits with g = 1"),
        ("SG", "step 2 takes G, which is not on the frontier"),
        ("SAA", "step 3 takes A, which was already expanded at step 2"),
        ("SAB", "step 4 is missing: no goal has been taken, and G waits with g = 4"),
        ("SABGA", "step 5 takes A, but the search ended when it took the goal G"),
    ],
)
def test_the_reason_is_in_a_course_s_words(order, words):
    assert verify(ROADS, "ucs", order).reason.startswith(words)


def test_a_beginning_is_judged_alone_and_an_early_goal_test_is_named():
    assert verify(ROADS, "ucs", "SA", complete=False).valid
    assert "tested when it is generated" in verify(ROADS, "ucs", "SAG").slip
    with pytest.raises(InputError, match="cannot verify 'ids'"):
        verify(ROADS, "ids", "S")


def random_tree(rng, depth):
    if depth == 0 or rng.random() < 0.1:
        return rng.randint(0, 6)
    return [random_tree(rng, depth - 1) for _ in range(rng.randint(1, 3))]


def negamax(node, seen, rng=None, sign=1, alpha=-99, beta=99):
    """Fail-hard, and with `rng` in any order of children."""
    if not node.children:
        seen.append(int(node.name[1:]))
        return sign * node.utility
    for child in rng.sample(node.children, len(node.children)) if rng else node.children:
        alpha = max(alpha, -negamax(child, seen, rng, -sign, -beta, -alpha))
        if alpha >= beta:
            return beta
    return alpha


def test_alpha_beta_and_its_verifier_agree_with_negamax():
    rng = random.Random(3)
    for _ in range(200):
        tree, seen, shuffled = game_tree(random_tree(rng, 4)), [], []
        values = {search_tree(tree, name).value for name in ("minimax", "expectiminimax")}
        found = search_tree(tree)
        assert {found.value, negamax(tree, seen), negamax(tree, shuffled, rng)} == values
        assert found.looked_at == seen == leaves.AlphaBeta().leaves(tree)
        assert sorted(seen + found.pruned) == list(range(len(tree.leaves)))
        assert verify_leaves(tree, shuffled, any_order=True).valid
        assert verify_leaves(tree, shuffled[:-1], any_order=True).step == len(shuffled)
        assert verify_leaves(tree, shuffled).valid == (shuffled == seen)
        assert verify_leaves(tree, seen[:2], complete=False).valid
        for leaf in found.pruned[:1]:
            verdict = verify_leaves(tree, sorted([*seen, leaf]))
            assert verdict.step == leaf + 1
            assert f"L{leaf}, which is pruned" in verdict.reason


@pytest.mark.parametrize(
    ("nested", "looked_at", "slip"),
    [
        ([[3, 5], [3, 9], [1, 7]], [0, 1, 2, 3, 4], "α > β"),
        ([[3, 5], [2, 9]], [0, 1, 2, 3], "nothing is pruned"),
        ([5, [[[2, 9], 1], 4]], [0, 1, 2, 3], "parent only"),
    ],
)
def test_slips_in_pruning_are_named(nested, looked_at, slip):
    assert slip in verify_leaves(game_tree(nested), looked_at).slip


@pytest.mark.parametrize("text", ["[]", "[1, [true]]", '[1, "a"]', "[1, NaN]", "[1, 2"])
def test_a_bad_tree_is_refused(text):
    with pytest.raises(InputError):
        game_tree(text)


def test_a_leaf_out_of_turn_is_not_said_to_be_pruned():
    assert "L2 before L1" in verify_leaves(game_tree([[3, 2], [1, 4]]), [0, 2, 1]).reason


def test_each_bound_that_the_steps_claim_is_true():
    rng = random.Random(4)
    for _ in range(100):
        found = search_tree(game_tree(random_tree(rng, 4)))
        for visit, words in zip(found.visits, found.narration(), strict=True):
            true = search_tree(visit.node, "minimax").value
            assert "at least" not in words or true >= visit.value
            assert "at most" not in words or true <= visit.value


def test_large_values_keep_their_digits():
    assert search_tree(game_tree([1234567, 1])).narration()[-1] == "A returns 1234567"


def test_dead_ends_may_be_left_on_the_frontier():
    graph = Graph({"S": {"A": 1, "B": 1}}, "S", "G", {"A": float("inf")})
    steps = [verify(graph, "astar", o, heuristic="given").step for o in ("SB", "SBA", "S", "SA")]
    assert steps == [None, None, 2, 2]


def test_without_estimates_no_slip_is_blamed_on_them():
    assert verify(ROADS, "astar", "SBAG").slip is None
