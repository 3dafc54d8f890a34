"""First-order entailment: proofs against a separate checker, and answers against finite models."""

import random
from itertools import product

import pytest

from gofai import InputError
from gofai.errors import listening
from gofai.logic import entails, fol_resolution, show, skolemize, to_clauses, tt_entails
from tests.logic.checker import CONNECTIVES, all_worlds, check_refutation, read_world, text, value

ANSWERS = {(True,): "yes", (False,): "no", (False, True): "unknown", (): "contradiction"}
RELATIONS = {"P": 1, "R": 2}


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr("gofai.logic.engine.deciding.USUAL_EFFORT", 12_000)
    monkeypatch.setattr("gofai.logic.engine.deciding.EXTRA_EFFORT", 12_000)


def sentence(rng, depth, terms, *, quantifiers=(), functions=False):
    def term():
        return ("F", rng.choice(terms)) if functions and rng.random() < 0.2 else rng.choice(terms)

    def part(*more):
        inner = [*terms, *more * 3]
        return sentence(rng, depth - 1, inner, quantifiers=quantifiers, functions=functions)

    if depth <= 0 or rng.random() < 0.15:
        name = rng.choice(list(RELATIONS))
        found = name, *(term() for _ in range(RELATIONS[name]))
    elif quantifiers and rng.random() < 0.55:
        name = rng.choice(["?x", "?y"])
        found = rng.choice(quantifiers), name, part(name)
    else:
        found = rng.choice(list(CONNECTIVES)), part(), part()
    return ("~", found) if rng.random() < 0.3 else found


def values_of(query, known, objects, worlds):
    fitting = (w for w in worlds if all(value(each, objects, w) for each in known))
    return {value(query, objects, world) for world in fitting}


def check_evidence(found, known, query):
    if found.answer == "unknown":
        for truth, facts in zip((True, False), found.worlds, strict=True):
            objects, world = read_world(facts)
            assert values_of(query, known, objects, [world]) == {truth}
    else:
        check_refutation(found.steps)


@pytest.mark.parametrize("seed", range(60))
def test_universal_sentences_are_decided_as_by_all_worlds_of_their_constants(seed):
    rng, objects = random.Random(seed), ["A", "B"]
    bodies = [sentence(rng, 2, [*objects, "?x", "?y"]) for _ in range(rng.randint(1, 2))]
    known = [("forall", "?x", ("forall", "?y", body)) for body in bodies]
    known.append(("|", ("P", "A"), ("R", "B", "A")))
    worlds, query = list(all_worlds(objects, RELATIONS, {})), sentence(rng, 1, objects)
    found = entails(list(map(text, known)), text(query))
    assert found.answer == ANSWERS[tuple(sorted(values_of(query, known, objects, worlds)))]
    check_evidence(found, known, query)

    query = ("|", ("R", "?x", "?y"), sentence(rng, 1, ["?x", "A"]))
    if found := entails(list(map(text, known)), text(query)):
        cases = [{"?x": x, "?y": y} for x, y in product(objects, repeat=2)]
        follows = [values_of(query, known, objects, [w | c for w in worlds]) for c in cases]
        assert found.answers == [c for c, v in zip(cases, follows, strict=True) if v == {True}]
        assert found.has_all_answers


@pytest.mark.parametrize("seed", range(60))
def test_any_sentences_have_a_checked_proof_or_two_checked_worlds(seed, monkeypatch):
    monkeypatch.setattr("gofai.logic.engine.sat.MAX_DISTRIBUTED", 32 if seed % 3 else 1)
    if seed % 2:  # Lifted proofs are checked too.
        monkeypatch.setattr("gofai.logic.engine.prover.empty_clause", lambda *_: None)
    rng = random.Random(seed)
    options = {"quantifiers": ("forall", "exists"), "functions": seed % 5 < 2}
    *known, query = [sentence(rng, 3, ["A"], **options) for _ in range(rng.randint(2, 4))]
    known.append(("forall", "?x", ("|", ("P", "?x"), ("R", "?x", "?x"))))
    found = entails(list(map(text, known)), text(query))
    check_evidence(found, known, query)
    worlds = all_worlds("ab", RELATIONS, {"A": 0, "F": 1} if options["functions"] else {"A": 0})
    [possible] = [values for values, answer in ANSWERS.items() if answer == found.answer]
    assert values_of(query, known, "ab", worlds) <= set(possible)
    plain = fol_resolution(list(map(text, known)), text(query), limit=12)
    assert plain in (None, False not in possible)


CURIOSITY = """
∀x [∀y Animal(y) ⇒ Loves(x, y)] ⇒ [∃y Loves(y, x)]
∀x [∃z Animal(z) ∧ Kills(x, z)] ⇒ [∀y ¬Loves(y, x)]
∀x Animal(x) ⇒ Loves(Jack, x)
Kills(Jack, Tuna) | Kills(Curiosity, Tuna)
Cat(Tuna)
∀x Cat(x) ⇒ Animal(x)
"""
APPEND = "App(Nil, ?y, ?y)\nApp(?x, ?y, ?z) => App(C(?h, ?x), ?y, C(?h, ?z))"
ENDLESS = "Less(?x, S(?x))\n~Less(?x, ?x)\nLess(?x, ?y) & Less(?y, ?z) => Less(?x, ?z)"


def test_the_textbooks_example_of_skolem_functions():
    found = entails(CURIOSITY, "Kills(?who, Tuna)")
    check_refutation(found.steps)
    assert found.answers == [{"?who": "Curiosity"}]
    assert fol_resolution(CURIOSITY, "Kills(Curiosity, Tuna)")
    assert "Sk1 stands for the ?y" in entails(CURIOSITY, "Kills(Jack, Tuna)").explanation()
    assert list(map(str, to_clauses(CURIOSITY)))[:2] == [
        "Animal(Sk1(?x)) | Loves(Sk2(?x), ?x)",
        "~Loves(?x, Sk1(?x)) | Loves(Sk2(?x), ?x)",
    ]


@pytest.mark.parametrize("effort", [0, 1000])  # With none, the proof is lifted from a ground one.
def test_a_proof_that_needs_factoring(effort, monkeypatch):
    monkeypatch.setattr("gofai.logic.engine.prover.RETRY_EFFORT", effort)
    known, query = "P(?x) | P(?y)", "P(?u) & P(?v)"
    assert fol_resolution(known, query)
    steps = entails(known, query).steps
    check_refutation(steps)
    assert any(len(step.parents) == 1 for step in steps)
    with pytest.raises(AssertionError):
        check_refutation([step._replace(unifier={}) for step in steps])


def test_the_occurs_check_and_new_names_prevent_false_proofs():
    assert fol_resolution("Less(?x, S(?x))", "Less(?y, ?y)") is False
    assert entails("Less(?x, S(?x))", "Less(?y, ?y)").answer == "unknown"
    assert entails("exists ?x: P(?x)", "P(Sk1)").answer == "unknown"
    assert show(skolemize("(forall ?x: P(?x)) | (forall ?x: Q(?x))")) == "P(?x) | Q(?x2)"


def test_answers_with_functions():
    found = entails(APPEND, "App(?a, ?b, C(1, C(2, Nil)))")
    assert [show(each["?a"]) for each in found.answers] == ["Nil", "C(1, Nil)", "C(1, C(2, Nil))"]
    assert found.has_all_answers
    found = entails("Even(0)\nEven(?x) => Even(S(S(?x)))", "Even(?n)")
    assert (found.answers[1], found.has_all_answers) == ({"?n": ("S", ("S", "0"))}, False)
    assert "do not say which" in entails("P(A) | P(B)", "P(?x)").explanation()


def test_a_closure_is_decided_where_resolution_would_not_end():
    edges = [f"Above(N{n}, N{n + 1})" for n in range(12)]
    known = [*edges, "Above(?x, ?y) & Above(?y, ?z) => Above(?x, ?z)"]
    assert entails(known, "Above(N12, N0)").answer == "unknown"
    assert len(entails(known, "Above(?x, ?y)").answers) == 13 * 12 // 2
    found = entails(known, "Above(N2, N9)")
    check_refutation(found.steps)
    assert len(found.premises) == 7 + 1


def test_the_limit_is_not_called_unknown(gofai):
    assert entails(ENDLESS, "Less(A, B)").answer == "limit"
    assert fol_resolution(ENDLESS, "Less(A, B)", limit=10) is None
    [record] = gofai("logic", "entails", "-", "Less(A, B)", "--json", stdin=ENDLESS).records
    assert (record["status"], record["answer"]) == ("limit", None)
    heard = []
    with listening(heard.append):
        assert entails(ENDLESS, "Less(?x, S(S(?x)))").answer == "yes"
    assert "no finite world" in str(*heard)


def test_the_propositional_forms_refuse_variables():
    with pytest.raises(InputError, match=r"line 2: .*has a variable"):
        tt_entails("A\nP(?x) | Q", "A")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" <=> ".join(f"(exists ?x: P{n}(?x))" for n in range(40)), "100,000 atoms"),
        (f"exists ?y: P({', '.join(f'?x{n}' for n in range(2000))})", "more variables"),
        ("forall ?x: " * 2000 + "P(?x)", "limit of 100"),
    ],
    ids=range(3),
)
def test_a_sentence_beyond_the_limits_is_refused_at_once(text, cause):
    with pytest.raises(InputError, match=cause):
        entails(text, "Q")


@pytest.mark.parametrize(
    ("text", "query", "answers", "note"),
    [
        (CURIOSITY, "Kills(x, Tuna)", [{"?x": "Curiosity"}], "'x' is read as ?x"),
        ("Owl(Al)\nOwl(x) ⊃ Sees(x, Bo)", "∃x Sees(x, y)", [{"?y": "Bo"}], "read as a variable"),
        ("At(a) && (At(b) || At(c))", "At(z)", [], "no sentence mentions"),
        ("Knows(Al, x)\n∀y Knows(y, Bo) ⟹ Glad(y)", "Glad(Al)", [], "line 1: 'x' is a constant"),
    ],
    ids=range(4),
)
def test_an_unmarked_letter_is_never_read_in_silence(text, query, answers, note):
    heard = []
    with listening(heard.append):
        assert entails(text, query).answers == answers
    assert note in str(heard[0])
    with listening(heard.append):
        assert fol_resolution(text, query) is bool(answers)
