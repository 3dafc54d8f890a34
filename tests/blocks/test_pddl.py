import re
from contextlib import suppress
from functools import cache
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.blocks import (
    first_bad_action,
    first_fault,
    parse_actions,
    parse_task,
    random_task,
    solve,
)
from gofai.blocks.domain import Domain, parse_domain
from gofai.blocks.notation import parse_plan
from gofai.blocks.pddl import PddlTask
from tests.blocks.oracle import breadth_first

CRANE = """(define (domain crane)
  (:action Hoist :parameters (?c - crate)
    :precondition (and (idle) (free ?c) (grounded ?c))
    :effect (and (hooked ?c) (not (idle)) (not (free ?c)) (not (grounded ?c))))
  (:action lower :parameters (?c)
    :precondition (hooked ?c)
    :effect (and (idle) (free ?c) (grounded ?c) (not (hooked ?c))))
  (:action load :parameters (?under ?c)
    :precondition (and (hooked ?c) (free ?under) (not (= ?c ?under)))
    :effect (and (idle) (free ?c) (atop ?c ?under) (not (hooked ?c)) (not (free ?under))))
  (:action unload :parameters (?c ?under)
    :precondition (and (idle) (free ?c) (atop ?c ?under))
    :effect (and (hooked ?c) (free ?under) (not (idle)) (not (free ?c)) (not (atop ?c ?under)))))
"""
INIT = "(handempty) (clear a) (on a b) (ontable b) (clear c) (ontable c)"
BLOCKS = "abcde"


def problem(init=INIT, goal="(on b c)", objects="a b c"):
    return f"(define (problem p) (:objects {objects})\n(:init {init})\n(:goal (and {goal})))"


def actions_for(text, domain=None):
    task = parse_task(text, domain=domain)
    return task.actions(solve(task).plan)


def ground_actions():
    """Each action swaps one set of atoms for another."""
    for x in BLOCKS:
        down, held = {f"(ontable {x})", f"(clear {x})", "(handempty)"}, {f"(holding {x})"}
        yield from [(f"(pick-up {x})", (down, held)), (f"(put-down {x})", (held, down))]
    for x, y in permutations(BLOCKS, 2):
        on = {f"(on {x} {y})", f"(clear {x})", "(handempty)"}
        off = {f"(holding {x})", f"(clear {y})"}
        yield from [(f"(unstack {x} {y})", (on, off)), (f"(stack {x} {y})", (off, on))]


ACTIONS = dict(ground_actions())


@cache
def successors(state):
    return [state - old | new for old, new in ACTIONS.values() if old <= state]


def test_partial_goals_and_held_blocks_against_breadth_first_search():
    flat = {"(handempty)", *(f"({word} {x})" for word in ["clear", "ontable"] for x in BLOCKS)}
    states, random = list(breadth_first(frozenset(flat), successors)), Random(0)
    for start in random.sample(states, 60):
        distance = breadth_first(start, successors)
        for end in random.sample(states, 30):
            goal = set(random.sample(sorted(end), random.randint(1, 6)))
            actions = actions_for(
                problem(*(" ".join(sorted(s)) for s in (start, goal)), "a b c d e")
            )
            state = start
            for old, new in map(ACTIONS.get, actions):
                assert old <= state
                state = state - old | new
            assert goal <= state
            assert len(actions) == next(d for s, d in distance.items() if goal <= s)


def test_any_plan_that_meets_a_partial_goal_is_valid():
    task = parse_task(problem(goal="(clear b) (handempty)"))
    assert first_fault(task, [("a", 0)]) is first_fault(task, [("a", "c")]) is None
    assert "b is under c, not clear" in str(first_fault(task, [("a", 0), ("c", "b")]))
    with pytest.raises(InputError, match="not PDDL actions"):
        parse_plan("(pick-up c)\n(stack c a)")


def test_without_a_domain_the_predicates_choose_the_dialect():
    assert actions_for(problem())[1:3] == ["(put-down a)", "(pick-up b)"]
    later = problem().replace("ontable", "ON-TABLE").replace("handempty", "arm-empty")
    assert actions_for(later)[1:3] == ["(putdown a)", "(pickup b)"]


def test_a_domain_is_known_by_what_its_actions_do():
    init = "(idle) (free a) (atop a b) (grounded b) (free c) (grounded c)"
    text = problem(init, "(atop b c)", "A B - crate c - crate")
    plan = ["(unload A B)", "(lower A)", "(Hoist B)", "(load c B)"]
    assert actions_for(text, parse_domain(CRANE)) == plan


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" (not (free ?under))", "", "effect of stack"),
        ("(:action lower", "(:derived lower", "3 actions"),
        (":precondition (hooked ?c)", ":precondition (and (hooked ?c) (light ?c))", "6 predicates"),
        (":precondition (hooked ?c)", ":precondition (not (idle))", "negative precondition"),
        ("(not (hooked ?c))", "(when (idle) (idle))", "uses 'when'"),
        ("(domain crane)", "(problem crane)", "not a PDDL domain"),
    ],
)
def test_other_domains_are_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        parse_domain(CRANE.replace(old, new))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (problem(goal="(on a b) (on b a)"), "above itself"),
        (problem(goal="(on a a)"), "above itself"),
        (problem(goal="(on a c) (on b c)"), "two blocks stand on 'c'"),
        (problem(goal="(on a c) (ontable a)"), "line 3: 'a' cannot stand in two places"),
        (problem(goal="(on a c) (clear c)"), "both clear and covered"),
        (problem(goal="(holding a) (clear a)"), "both in the hand and in a stack"),
        (problem(goal="(holding a) (handempty)"), "empty and holds"),
        (problem(goal="(or (clear a) (clear b))"), "'or' is not a predicate"),
        (problem(goal="(on a)"), "takes 2 blocks"),
        (problem(goal="(clear z)"), "'z' is not among the objects"),
        (problem(objects="a b c d"), "where 'd' stands"),
        (problem(INIT.replace("(clear c)", "")), "that 'c' is clear"),
        (problem().replace("(:goal", "(:constraints) (:goal"), "no ':constraints'"),
        (problem().replace("(:goal", "(:init) (:goal"), "given twice"),
        (CRANE, "not a PDDL problem"),
    ],
    ids=lambda value: value[-25:],
)
def test_impossible_problems_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_task(text)


def mutants(text):
    """The text with a few words or innermost brackets replaced."""
    parts = re.findall(r"\([^()]*\)|[()]|[^\s()]+", text)
    stand_ins = st.sampled_from(["", "()", "x", "-", "(not)", "((a))", "(and x)", *parts])
    edits = st.dictionaries(st.integers(0, len(parts) - 1), stand_ins, max_size=3)
    return edits.map(lambda new: " ".join(new.get(i, part) for i, part in enumerate(parts)))


@given(mutants(problem()), mutants(CRANE))
def test_any_text_gives_a_value_or_an_input_error(problem_text, domain_text):
    with suppress(InputError):
        assert isinstance(parse_task(problem_text), PddlTask)
    with suppress(InputError):
        assert isinstance(parse_domain(domain_text), Domain)


SHIFT = """(define (domain shift)
  (:action across :parameters (?to ?c ?from)
    :precondition (and (free ?c) (free ?to) (atop ?c ?from) (not (= ?c ?to)))
    :effect (and (atop ?c ?to) (free ?from) (not (free ?to)) (not (atop ?c ?from))))
  (:action down :parameters (?c ?from) :precondition (and (free ?c) (atop ?c ?from))
    :effect (and (low ?c) (free ?from) (not (atop ?c ?from))))
  (:action up :parameters (?c ?to) :precondition (and (free ?c) (free ?to) (low ?c))
    :effect (and (atop ?c ?to) (not (free ?to)) (not (low ?c)))))"""
DESK = """(define (domain desk) (:constants desk)
  (:action put :parameters (?b ?x ?y) :precondition (and (atop ?b ?x) (free ?b) (free ?y) (cube ?y))
    :effect (and (atop ?b ?y) (free ?x) (not (atop ?b ?x)) (not (free ?y))))
  (:action drop :parameters (?b ?x) :precondition (and (atop ?b ?x) (free ?b) (cube ?x))
    :effect (and (atop ?b desk) (free ?x) (not (atop ?b ?x)))))"""


@pytest.mark.parametrize(
    ("domain", "base", "plan"),
    [
        (SHIFT, "(low {})", "(down a b) (across d b c) (up a b)"),
        (DESK, "(atop {} desk)", "(drop a b) (put b c d) (put a desk b)"),
        (None, "(on-table {})", "(move-b-to-t a b) (move-b-to-b b c d) (move-t-to-b a b)"),
        (None, "(on {} table)", "(move-to-table a b) (move b c d) (move a table b)"),
    ],
    ids=["three operators", "a constant table", "no domain", "no domain and a table"],
)
def test_domains_with_no_hand(domain, base, plan):
    init = f"(on a b) (on b c) (clear a) (clear d) {base.format('c')} {base.format('d')}"
    text = problem(init, "(on a b) (on b d)", "a b c d")
    if domain:
        text = text.replace("(on ", "(atop ").replace("(clear ", "(free ")
    task = parse_task(text, domain=domain and parse_domain(domain))
    assert " ".join(task.actions(solve(task).plan)) == plan
    actions = parse_actions(plan)
    assert first_bad_action(task, actions) is None
    assert first_bad_action(task, actions[1:]).number == 1
    assert "(on a b) does not hold" in str(first_bad_action(task, actions[:2]))


def test_a_move_that_forgets_an_effect_is_refused():
    with pytest.raises(InputError, match="not the blocks world"):
        parse_domain(DESK.replace("(not (free ?y))", ""))


def test_plans_of_actions_against_the_ground_actions():
    task, random = parse_task(problem(goal="(clear b)")), Random(1)
    names = [name for name in ACTIONS if not {"d", "e"} & set(name[1:-1].split())]
    for _ in range(300):
        state, plan, bad = frozenset(re.findall(r"\(.*?\)", INIT)), [], None
        while not bad and random.random() < 0.85:
            legal = [name for name in names if ACTIONS[name][0] <= state]
            plan.append(random.choice(legal if random.random() < 0.8 else names))
            old, new = ACTIONS[plan[-1]]
            bad, state = None if old <= state else len(plan), state - old | new
        fault = first_bad_action(task, parse_actions("\n".join(plan)))
        assert (fault and fault.number) == bad
        assert bad or (fault is None) == ("(clear b)" in state)


def test_a_domain_keeps_its_actions_in_their_order_which_fingerprints_rest_on():
    names = [name.lower() for name, _ in parse_domain(CRANE).spelling.values()]
    assert names == re.findall(r":action (\S+)", CRANE.lower())


def test_a_move_between_blocks_is_no_move_from_a_table_that_is_not_an_object():
    domain = """(define (domain d)
      (:action move :parameters (?x ?y ?z) :precondition (and (on ?x ?y) (clear ?x) (clear ?z))
        :effect (and (on ?x ?z) (clear ?y) (not (on ?x ?y)) (not (clear ?z))))
      (:action down :parameters (?x ?y) :precondition (and (on ?x ?y) (clear ?x))
        :effect (and (ontable ?x) (clear ?y) (not (on ?x ?y)))))"""
    with pytest.raises(InputError, match="is not the blocks world"):
        parse_domain(domain)


def test_actions_are_checked_from_text():
    task = "[[a, b]] -> [[a], [b]]"
    assert first_bad_action(task, "(unstack a b)\n(put-down a)") is None
    assert first_bad_action(task, "(unstack a b)\n(put-down b)").number == 2


@pytest.mark.parametrize(
    ("more", "cause"),
    [("(on b a)", "line 9: this is outside"), (problem(), "line 9: a second problem")],
)
def test_nothing_that_follows_a_problem_is_dropped(more, cause):
    with pytest.raises(InputError, match=cause):
        parse_task(problem().replace("\n", " ") + "\n" * 8 + more)


def test_a_domain_in_the_same_file_names_the_actions():
    text = """(define (problem p) (:objects a b)
      (:init (idle) (free a) (free b) (grounded a) (grounded b)) (:goal (hooked a)))"""
    task = parse_task(CRANE + text)
    assert task.actions(solve(task).plan) == ["(Hoist a)"]


def test_the_one_thing_that_bears_the_stacks_is_the_table_by_any_name():
    text = """(define (problem p) (:objects a b tisch)
      (:init (on a tisch) (on b tisch) (clear a) (clear b)) (:goal (on a b)))"""
    task = parse_task(text)
    assert task.actions(solve(task).plan) == ["(move a tisch b)"]


def test_a_plan_is_sorted_by_its_times_however_it_is_spaced():
    plan = "10.5:\t(stack\ta b)\t[ 1 ]\n; a comment\n2 : ( PICK-UP a ) [1.000]"
    assert parse_actions(plan) == [("pick-up", "a"), ("stack", "a", "b")]
    with pytest.raises(InputError, match="every action needs one"):
        parse_actions(f"{plan}\n(pick-up c)")
    with pytest.raises(InputError, match=r"line 4: .* Read so far: 2 actions"):
        parse_actions(f"{plan}\npick-up c")


@pytest.mark.parametrize("seed", range(20))
def test_a_saved_plan_of_actions_reads_back(seed):
    def atoms(stacks):
        pairs = stacks.supports.items()
        return " ".join(f"(on b{x} b{y})" if y else f"(ontable b{x})" for x, y in pairs)

    drawn = random_task(1 + seed % 5, seed=seed)
    tops = " ".join(f"(clear b{stack[0]})" for stack in drawn.start)
    objects = " ".join(f"b{block}" for block in drawn.start.blocks)
    init = f"(handempty) {tops} {atoms(drawn.start)}"
    task = parse_task(problem(init, f"(and {atoms(drawn.goal)})", objects))
    solution = solve(task)
    actions = parse_actions(solution.plan_text())
    assert [f"({' '.join(action)})" for action in actions] == task.actions(solution.plan)
    assert first_bad_action(task, actions) is None
