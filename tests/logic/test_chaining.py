"""The textbook's forms of chaining, and the tuned engine held to them."""

import random

import pytest

from gofai import InputError, InputWarning
from gofai.logic import KnowledgeBase, Rule, backward_chain, forward_chain, instantiate, stratify
from gofai.logic.engine.costs import CostPlanner
from gofai.logic.engine.tabling import Scope
from gofai.logic.terms import variables
from tests.logic.reference import (
    CONSTANTS,
    VARIABLES,
    model,
    random_atom,
    random_fact,
    random_program,
)

CRIME = """
American(?x) & Weapon(?y) & Sells(?x, ?y, ?z) & Hostile(?z) => Criminal(?x)
Missile(?x) & Owns(Nono, ?x) => Sells(West, ?x, Nono)
Missile(?x) => Weapon(?x)
Enemy(?x, America) => Hostile(?x)
"""
EVIDENCE = ["Owns(Nono, M1)", "Missile(M1)", "American(West)", "Enemy(Nono, America)"]


def test_the_textbooks_crime():
    assert ("Criminal", "West") in forward_chain(CRIME, EVIDENCE)
    assert backward_chain(CRIME, EVIDENCE, "Criminal(?who)") == [{"?who": "West"}]
    assert backward_chain(CRIME, EVIDENCE, "Weapon(M1) & ~Criminal(Nono)") == [{}]


@pytest.mark.parametrize("seed", range(40))
def test_backward_chaining_finds_the_model_and_tabling_agrees(seed):
    rng = random.Random(seed)
    strata = stratify(random_program(rng, 8))
    rules = [rule for stratum in strata if not stratum.recursive for rule in stratum.rules]
    told = [random_fact(rng) for _ in range(14)]
    facts, scope = model(rules, told), Scope.outermost(CostPlanner([*rules, *map(Rule, told)]))
    assert forward_chain(rules, told) == facts
    for _ in range(10):
        goal = random_atom(rng, CONSTANTS + VARIABLES * 3)
        answers = backward_chain(rules, told, goal)
        names = list(dict.fromkeys(variables(goal)))
        assert len(answers) == len(KnowledgeBase(facts).ask(goal))
        assert {instantiate(goal, answer) for answer in answers} <= facts
        assert {tuple(map(answer.get, names)) for answer in answers} == set(scope.ask(goal))


def test_endless_work_is_refused():
    with pytest.raises(InputError, match="lead back to themselves"):
        backward_chain("Near(?x, ?y) => Near(?y, ?x)", "Near(a, b)", "Near(b, c)")
    with pytest.raises(InputError, match="nest deeper"):
        forward_chain("N(?x) => N(s(?x))", "N(0)")


def test_the_plain_forms_read_what_a_newcomer_passes():
    assert ("C",) in forward_chain("A & B => C", ["A", "B"])
    assert backward_chain("p(X) :- q(X).", "q(a).", "p(Who)") == [{"Who": "a"}]
    assert [each.rules[0].head for each in stratify("~B => C\nA => B")] == [("B",), ("C",)]
    with pytest.warns(InputWarning, match=r"write \?x"):
        forward_chain("Man(x) => Mortal(x)", "Man(Socrates)")
