from graphlib import CycleError, TopologicalSorter
from itertools import combinations, permutations
from random import Random

import pytest

from gofai.blocks import feedback, random_task, solve
from gofai.blocks.annealing import Annealing
from gofai.blocks.feedback import FeedbackSearch, Part
from gofai.blocks.graph import Graph, bits, members
from gofai.blocks.reductions import reduce

pytestmark = pytest.mark.slow


def random_arcs(seed, size=9):
    random = Random(seed)
    density = random.uniform(0.15, 0.6)
    return {arc for arc in permutations(range(size), 2) if random.random() < density}


def graph_of(arcs, size=9):
    out = {v: bits(b for a, b in arcs if a == v) for v in range(size)}
    return Graph(out, {v: bits(a for a, b in arcs if b == v) for v in range(size)})


def is_feedback_set(taken, arcs):
    order = TopologicalSorter()
    for a, b in arcs:
        if a not in taken and b not in taken:
            order.add(a, b)
    try:
        order.prepare()
    except CycleError:
        return False
    return True


def least_by_brute_force(arcs, vertices=range(9)):
    sets = (taken for k in range(10) for taken in combinations(vertices, k))
    return next(taken for taken in sets if is_feedback_set(taken, arcs))


def test_reductions_keep_a_least_set():
    for seed in range(300):
        arcs = random_arcs(seed)
        graph = graph_of(arcs)
        taken = reduce(graph, lambda: None)
        left = {(v, w) for v, out in graph.out.items() for w in members(out)}
        taken += least_by_brute_force(left, list(graph.out))
        assert is_feedback_set(taken, arcs) and len(taken) == len(least_by_brute_force(arcs))


def test_the_whole_search_finds_a_least_set():
    for seed in range(100):
        arcs = random_arcs(seed)
        search = FeedbackSearch(graph_of(arcs), lambda: None)
        search.run()
        lower, best = search.bounds()
        assert is_feedback_set(set(members(best)), arcs)
        assert lower == best.bit_count() == len(least_by_brute_force(arcs))


@pytest.mark.parametrize("prove", [Part.prove, Part.prove_by_branching])
def test_each_proof_alone_finds_a_least_set(monkeypatch, prove):
    monkeypatch.setattr(Part, "anneal", lambda self, until: None)
    for seed in range(100):
        arcs = random_arcs(seed)
        part = Part(graph_of(arcs), lambda: None)
        prove(part)
        assert is_feedback_set(set(members(part.annealing.best)), arcs)
        assert part.lower == len(least_by_brute_force(arcs))


@pytest.mark.parametrize("length", [2, 3, 4, 5])
def test_chordless_cycles_are_the_least_cyclic_sets(length):
    for seed in range(25):
        arcs = random_arcs(seed)

        def is_cyclic(kept, arcs=arcs):
            return not is_feedback_set(set(range(9)) - set(kept), arcs)

        cyclic = filter(is_cyclic, combinations(range(9), length))
        least = [s for s in cyclic if not any(map(is_cyclic, combinations(s, length - 1)))]
        assert sorted(tuple(sorted(c)) for c in graph_of(arcs).chordless_cycles(length)) == least


def test_annealing_keeps_no_cycle():
    arcs = random_arcs(1, size=40)
    annealing = Annealing(graph_of(arcs, size=40))
    for _ in range(20):
        annealing.run(100)
        assert is_feedback_set(annealing.outside, arcs)
    assert is_feedback_set(set(members(annealing.best)), arcs) and annealing.best.bit_count() < 35


def test_the_optimum_of_a_large_task_does_not_depend_on_the_aids(monkeypatch):
    task = random_task(250, seed=4)
    aided = solve(task)
    assert solve(task).plan == aided.plan
    monkeypatch.setattr(feedback, "reduce", lambda graph, checkpoint: [])
    monkeypatch.setattr(feedback, "HARD", 0)
    bare = solve(task)
    assert aided.optimal and bare.optimal and aided.length == bare.length
