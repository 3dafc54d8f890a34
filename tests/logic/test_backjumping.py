"""The plain SAT solver, against every assignment."""

import sys
from itertools import product
from random import Random

from gofai.logic import entails
from gofai.logic.engine.backjumping import PlainSolver

WORLDS = [set(world) for world in product(*((n, -n) for n in range(1, 8)))]


def has_model(clauses, assumptions):
    return any(w >= set(assumptions) and all(map(w.intersection, clauses)) for w in WORLDS)


def test_models_fit_and_cores_have_none():
    answers = []
    for rng in map(Random, range(300)):

        def literals(count, rng=rng):
            return [rng.choice([n, -n]) for n in rng.sample(range(1, 8), count)]

        solver, clauses = PlainSolver(), []
        for _ in range(3):  # Clauses may be added between questions.
            for _ in range(9):
                clauses.append(literals(rng.choice([1, 2, 2, *[3] * 20])))
                solver.add_clause(clauses[-1])
            solver.set_phases(literals(3))
            answers.append(solver.solve_limited(assumed := literals(rng.randrange(3))))
            if answers[-1]:
                model = set(solver.get_model())
                assert model >= set(assumed) and all(map(model.intersection, clauses))
                assert not any(-literal in model for literal in model)
            else:
                assert set(solver.get_core()) <= set(assumed)
                assert not has_model(clauses, solver.get_core())
    assert 100 < sum(answers) < 800


def test_entailment_needs_no_python_sat(monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    knowledge = "B11 <=> (P12 | P21)\nB21\n~B11\nB21 <=> (P22 | P31)"
    found = [entails(knowledge, query) for query in ("~P12", "P21", "P22")]
    assert [each.answer for each in found] == ["yes", "no", "unknown"]
    assert len(found[0].premises) == 2 and found[2].worlds[0]["P22"]
