import copy
import cProfile
import pickle
import random

import pytest

from gofai import InputError
from gofai.logic import KnowledgeBase, Not, forward_chain, instantiate, show, stratify
from gofai.logic.engine import chaining, program
from tests.logic.reference import (
    check_proof,
    is_accepted,
    model,
    random_fact,
    random_program,
    random_rule,
    solutions,
)

CLOSURE = "Edge(?x, ?y) => Path(?x, ?y)\nEdge(?x, ?y) & Path(?y, ?z) => Path(?x, ?z)"


def edit(kb, rules, told, rng):
    """One random change, made both to the knowledge base and to the plain lists."""
    roll = rng.random()
    if roll < 0.3 and len(rules) < 12:
        rule = random_rule(rng)
        accepted = is_accepted(kb.tell, show(rule))
        assert accepted == is_accepted(stratify, [*rules, rule])
        rules += [rule] if accepted and rule not in rules else []
    elif roll < 0.35 and rules:
        assert kb.retract(rules.pop(rng.randrange(len(rules))))
    elif roll < 0.6 and told:
        assert kb.retract(told.pop(rng.randrange(len(told))))
    else:
        fact = random_fact(rng)
        kb.tell(fact)
        told += [] if fact in told else [fact]


@pytest.mark.parametrize("seed", range(40))
def test_whole_texts_of_rules_agree_with_brute_force(seed, monkeypatch):
    monkeypatch.setattr("gofai.logic.engine.program.FEW_TRIGGERS", seed % 2 * 16)
    rng, kb = random.Random(seed), KnowledgeBase()
    rules, told = random_program(rng, 10), [random_fact(rng) for _ in range(14)]
    for end in 5, 10:
        kb.tell([*rules[:end], *told[: end + 4]])
        assert set(kb.facts()) == model(rules[:end], told[: end + 4])
    kb.retract(told[:7])
    assert set(kb.facts()) == model(rules, set(told) - set(told[:7]))


@pytest.mark.parametrize("rule", ["~P{} => P{}", "~P({}) => P({})", "P({0}) & ~Q({0}) => P({1})"])
def test_a_chain_of_negations_takes_work_in_line_with_its_length(rule):
    def calls(length):
        text = "P0\nP(0)\n" + "\n".join(rule.format(n, n + 1) for n in range(length))
        text = text.replace("P", f"P{length}_{len(rule)}_")  # So that nothing is compiled yet.
        profile = cProfile.Profile()
        profile.runcall(lambda: (kb := KnowledgeBase(text)).why(kb.facts()[-1]))
        return sum(entry.callcount for entry in profile.getstats())

    calls(1)
    assert calls(240) < 4.3 * calls(60)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_random_edits_agree_with_brute_force(seed):
    rng, kb, rules, told, before = random.Random(seed), KnowledgeBase(), [], [], set()
    for _ in range(25):
        snapshot = kb.copy()
        with kb.watch() as change:
            for _ in range(rng.randint(1, 5)):
                edit(kb, rules, told, rng)
        facts = model(rules, told)
        assert set(kb.facts()) == facts == forward_chain(rules, told)
        assert (set(change.added), set(change.removed)) == (facts - before, before - facts)
        assert set(snapshot.facts()) == before
        for fact in facts:
            check_proof(kb.why(fact), rules, told, facts)
        query = random_rule(rng).body
        text, wanted = " & ".join(map(show, query)), solutions(query, facts, facts)
        assert sorted(map(spelled, kb.ask(text))) == sorted(map(spelled, wanted))
        assert bool(kb.why(text)) == bool(wanted)
        before = facts


def spelled(answer):
    return str(sorted(answer.items()))


def test_a_cycle_does_not_hold_itself_up():
    kb = KnowledgeBase("A => B\nB => C\nC => B\nA")
    kb.retract("A")
    assert kb.facts() == []


def test_a_fact_both_told_and_derived_needs_both_gone():
    kb = KnowledgeBase("A => B\nA\nB")
    assert kb.retract("B")
    assert not kb.retract("B")
    assert "B" in kb
    kb.retract("A")
    assert "B" not in kb


def test_retraction_touches_only_what_rested_on_the_fact(monkeypatch):
    kb = KnowledgeBase(CLOSURE + "".join(f"\nEdge(n{n}, n{n + 1})" for n in range(60)))
    checked, support = [], chaining.support
    monkeypatch.setattr(chaining, "support", lambda *a: checked.append(a[2]) or support(*a))
    kb.retract("Edge(n0, n1)")
    assert {fact[1] for fact in checked} == {"n0"}


@pytest.mark.parametrize(
    ("sentences", "cause"),
    [
        ("N(1)\nN(?x) => M(?x, ?y)", "unsafe"),
        ("N(1)\nN(?x) & ~Odd(?x) => Even(?x)\nEven(?x) => Odd(?x)", "not stratified"),
        ("N(1)\nN(?x) => N(s(?x))", "line 2.*deeper than the limit of 100"),
        ("N(?x) => N(pair(?x, ?x))", "limit of 5,000,000 symbols"),
        ("N(1)\n" + " & ".join(["N(0)"] * 101) + " => M", "limit of 100"),
        (("N", 1), "not the int"),
        (("N", "?x"), "unsafe"),
        (("?p", "a"), "start with a name"),
        (None, "expected text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_refused_changes_nothing(sentences, cause):
    kb = KnowledgeBase("N(0)\nN(?x) => Seen(?x)")
    with pytest.raises(InputError, match=cause):
        kb.tell(sentences)
    kb.tell("N(2)")
    assert set(kb.facts()) == {("N", "0"), ("Seen", "0"), ("N", "2"), ("Seen", "2")}
    assert len(kb.rules) == 1


def test_a_fact_or_a_retraction_that_sets_off_endless_terms_is_refused():
    kb = KnowledgeBase("N(?x) & ~Stop => N(s(?x))")
    with pytest.raises(InputError, match="limit"):
        kb.tell("N(0)")
    kb.tell("Stop\nN(0)")
    with pytest.raises(InputError, match="limit"):
        kb.retract("Stop")
    assert set(kb.facts()) == {("Stop",), ("N", "0")}


def test_the_limits_on_facts_and_answers(monkeypatch):
    monkeypatch.setattr(chaining, "MAX_FACTS", 50)
    monkeypatch.setattr(program, "MAX_ANSWERS", 3)
    kb = KnowledgeBase("N(?x) & N(?y) => Pair(?x, ?y)\nN(a)\nN(b)")
    kb.tell("\n".join(f"N({n})" for n in range(10)))
    with pytest.raises(InputError, match=r"limit of 50 facts.*withdrawn"):
        kb.ask("Pair(a, a)")
    assert len(kb.facts()) == 6
    with pytest.raises(InputError, match="limit of 3"):
        kb.ask("N(?x) & N(?y)")


def test_an_interrupted_revision_loses_nothing(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    kb = KnowledgeBase(CLOSURE + "\nEdge(a, b)")
    kb.tell("Edge(b, c)")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(chaining.Revision, "_saturate", interrupt)
        kb.ask("Path(a, c)")
    assert kb.ask("Path(a, c)") == [{}]


def test_long_bodies_and_deep_patterns_compile():
    path = " & ".join(f"Next(?n{n}, ?n{n + 1})" for n in range(60))
    deep = "s(" * 99 + "{}" + ")" * 99
    kb = KnowledgeBase("\n".join(f"Next({n}, {n + 1})" for n in range(60)))
    kb.tell(f"Deep({deep.format('?x')}) => Core(?x) & Again({deep.format('?x')})")
    kb.tell(f"Deep({deep.format(0)})")
    [answer] = kb.ask(path)
    assert (answer["?n0"], answer["?n60"]) == ("0", "60")
    assert kb.ask("Core(?x)") == [{"?x": "0"}]
    assert kb.why(f"Again({deep.format('?x')})")


def test_symbols_are_never_code():
    nasty = "'); raise SystemExit #\n\\"
    kb = KnowledgeBase()
    kb.tell(f"P({show(nasty)}, ?for, ?x-y) => Q(?for, {show(nasty)}, ?x-y)")
    kb.tell(("P", nasty, "1", "2"))
    assert kb.facts("Q") == [("Q", "1", nasty, "2")]


def test_tuples_and_lists_serve_as_queries():
    kb = KnowledgeBase("At(robot, pos(1, 1))\nAt(box, pos(1, 2))")
    query = ("At", "?who", ("pos", "?n", "?n"))
    [answer] = kb.ask(query)
    assert instantiate(query, answer) in kb
    assert kb.ask(["At", "box", ["pos", "1", "2"]]) == [{}]
    assert kb.why("~At(box, home)").literal == Not(("At", "box", "home"))
    with pytest.raises(InputError, match="unsafe query"):
        kb.ask("~At(?who, home)")


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_clones_are_independent(clone):
    kb = KnowledgeBase(CLOSURE + "\nEdge(a, b)")
    twin = clone(kb)
    twin.tell("Edge(b, c)")
    kb.retract("Edge(a, b)")
    assert (kb.facts(), len(twin.facts("Path"))) == ([], 3)


def test_a_rule_is_retracted_whatever_its_variables_are_called_and_its_order():
    kb = KnowledgeBase("Edge(?x, ?y) & ~Shut(?y) => Exit(?x)\nEdge(a, b)")
    assert not kb.retract("Edge(?p, ?q) & ~Shut(?p) => Exit(?p)")
    assert kb.retract("~Shut(?q) & Edge(?p, ?q) => Exit(?p)")
    assert kb.facts() == [("Edge", "a", "b")]


def test_rules_told_one_at_a_time_are_not_all_arranged_again(monkeypatch):
    kb = KnowledgeBase("Thing(a)")
    monkeypatch.setattr("gofai.logic.engine.program.stratify", None)
    for n in range(50):
        kb.tell(f"Thing(?x) & ~P{n}(?x) => P{n + 1}(?x)")
    assert ("P49(a)" in kb, "P50(a)" in kb) == (True, False)
    kb.tell("P0(a)")
    assert ("P49(a)" in kb, "P50(a)" in kb) == (False, True)
