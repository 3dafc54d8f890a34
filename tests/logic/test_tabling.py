import random

import pytest

from gofai import InputError
from gofai.logic import Not, Rule, instantiate, match
from gofai.logic.engine.costs import CostPlanner
from gofai.logic.engine.store import Store
from gofai.logic.engine.tabling import OutOfFuel, Scope
from gofai.logic.notation import parse_sentences
from gofai.logic.terms import variables
from tests.logic.reference import (
    CONSTANTS,
    RELATIONS,
    VARIABLES,
    model,
    random_atom,
    random_fact,
    random_program,
)


def answers(scope, atom):
    names = list(dict.fromkeys(variables(atom)))
    return {instantiate(atom, dict(zip(names, row, strict=True))) for row in scope.ask(atom)}


def always(text):
    return Scope.outermost(CostPlanner(parse_sentences(text)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_random_goals_in_nested_scopes_agree_with_brute_force(seed):
    rng = random.Random(seed)
    rules = random_program(rng, 10)
    fixed = [random_fact(rng, RELATIONS[2:]) for _ in range(6)]
    outermost = Scope.outermost(CostPlanner(rules + list(map(Rule, fixed)), supplied=RELATIONS[:2]))
    for _ in range(2):
        slow = [random_fact(rng, RELATIONS[:1]) for _ in range(5)]
        middle = outermost.inner(Store(slow))
        for _ in range(2):
            fast = [random_fact(rng, RELATIONS[1:2]) for _ in range(2)]
            scope, facts = middle.inner(Store(fast)), model(rules, fixed + slow + fast)
            for _ in range(12):
                atom = random_atom(rng, CONSTANTS + VARIABLES * 2)
                assert answers(scope, atom) == {f for f in facts if match(atom, f) is not None}


@pytest.mark.parametrize(
    "body", ["P(?x, ?y) & E(?y, ?z)", "E(?x, ?y) & P(?y, ?z)", "P(?x, ?y) & P(?y, ?z)"]
)
def test_each_form_of_recursion_on_a_ring(body):
    ring = "".join(f"E({n}, {(n + 1) % 20})\n" for n in range(20))
    scope = always(f"{ring}E(out, 0)\nE(?x, ?y) => P(?x, ?y)\n{body} => P(?x, ?z)")
    assert not scope.ask(("P", "0", "out"))
    assert len(scope.ask(("P", "?x", "3"))) == 21
    assert len(scope.ask(("P", "?x", "?y"))) == 21 * 20


def test_a_chain_of_rules_deeper_than_the_stack():
    rules = [Rule((f"p{n}",), (Not((f"p{n + 1}",)),)) for n in range(1501)]
    scope = Scope.outermost(CostPlanner(rules))
    assert scope.ask(("p0",))
    assert not scope.ask(("p1",))


def test_a_chain_of_facts_deeper_than_the_stack():
    chain = "".join(f"Next({n}, {n + 1})\n" for n in range(5000))
    assert always(chain + "At(0)\nAt(?x) & Next(?x, ?y) => At(?y)").ask(("At", "5000"))


def test_shared_goals_are_solved_once():
    rules = "".join(f"A{n} & B{n} => A{n + 1} & B{n + 1}\n" for n in range(100))
    assert always(rules + "A0 & B0").ask(("A100",))


def test_a_goal_is_not_wrapped_without_end():
    scope = always("P(f(?x)) & Q(f(?x)) => P(?x)\nQ(f(a))\nQ(f(f(a)))\nP(f(f(a)))")
    assert scope.ask(("P", "a"))
    assert not scope.ask(("P", "b"))
    assert len(scope.ask(("P", "?x"))) == 3


def test_a_rule_that_only_unwraps_ends():
    scope = always("P(f(?x)) => P(?x)\nP(f(f(a)))")
    assert not scope.ask(("P", "b"))
    assert len(scope.ask(("P", "?x"))) == 3


@pytest.mark.parametrize("head", ["s(?x)", "pair(?x, ?x)"])
def test_endless_terms_meet_a_limit(head):
    with pytest.raises(InputError, match="limit"):
        always(f"N(0)\nN(?x) => N({head})").ask(("N", "?x"))


@pytest.mark.parametrize("fuel", [0, 1, 2, 10, 20])
def test_a_goal_that_runs_out_of_fuel_keeps_no_part_of_its_answer(fuel):
    scope = always("".join(f"N({n})\n" for n in range(20)) + "N(?x) => M(?x)")
    scope.planner.fuel = fuel
    with pytest.raises(OutOfFuel):
        scope.ask(("M", "?x"))
    scope.planner.fuel = 100
    assert len(scope.ask(("M", "?x"))) == 20
