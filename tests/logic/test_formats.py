"""Other courses' notations, and the warnings of slips."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.errors import listening
from gofai.logic import Compare, KnowledgeBase, Not, Rule, instantiate, match, show, unify
from gofai.logic.formats import READERS, format_of
from gofai.logic.rules import substitute
from gofai.logic.spelling import Spelling
from tests.logic.reference import model, random_fact, random_program


def prolog(thing):
    match thing:
        case Rule(head, body):
            return f"{prolog(head)}{' :-' * bool(body)}\n  {', '.join(map(prolog, body))}."
        case Not(atom):
            return f"\\+ {prolog(atom)}"
        case Compare(left, right, equal):
            return " ".join([prolog(left), "=" if equal else "\\=", prolog(right)])
        case (name, *parts):
            return f"'{name}'" + (f"({', '.join(map(prolog, parts))})" if parts else "")
    return thing[1:].upper() if thing.startswith("?") else thing


def course(thing):
    match thing:
        case Rule(head, body):
            return f"rule: {course(body)} -> {course(head)}" if body else f"fact: {course(head)}"
        case Not(atom):
            return f"(not {course(atom)})"
    return thing if isinstance(thing, str) else f"({' '.join(map(course, thing))})"


def aima(rule):
    names = {"a": "A", "b": "B", "c": "C", "?x": "x", "?y": "y", "?z": "z"}
    body = " & ".join(show(substitute(literal, names)) for literal in rule.body)
    return f"({body}) ==> " * bool(body) + show(substitute(rule.head, names))


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("write", [show, prolog, course, aima])
def test_a_program_means_the_same_in_each_format(write, seed):
    rng = random.Random(seed)
    rules, told = random_program(rng, 6), [random_fact(rng) for _ in range(12)]
    if write is course:
        rules = [rule for rule in rules if not any(isinstance(x, Compare) for x in rule.body)]
    text = "\n".join(map(write, [*rules, *map(Rule, told)]))
    assert format_of(text) == write.__name__.replace("show", "gofai")
    kb, names = KnowledgeBase(text), {"A": "a", "B": "b", "C": "c"}
    assert {instantiate(fact, names) for fact in kb.facts()} == model(rules, told)
    saved = KnowledgeBase("\n".join(map(show, [*kb.rules, *kb.told])))
    assert (saved.rules, saved.told) == (kb.rules, kb.told)


FAMILY = r"""
/* A family. */ :- dynamic parent/2.
parent(ann, bo). parent(bo, 'Cy O''Neil').  % Two on a line.
person(X) :- parent(X, _) ; parent(_, X).
childless(X) :- person(X), \+ parent(X, _).
eldest(X) :- person(X), not((parent(P, X), person(P))), X \== bo.
"""


def test_prolog_as_people_write_it():
    heard = []
    with listening(heard.append):
        kb = KnowledgeBase(FAMILY)
        assert kb.ask("childless(Who)") == [{"Who": "Cy O'Neil"}]
        assert kb.ask("?- eldest(X), parent(X, _).") == [{"X": "ann"}]
        assert kb.ask("eldest(?x)") == [{"?x": "ann"}]
    assert [(warning.line, "directive" in warning.cause) for warning in heard] == [(2, True)]
    assert KnowledgeBase("\n".join(map(show, kb.rules))).rules == kb.rules
    assert kb.retract("parent(ann, bo)")


def test_a_prime_or_a_full_stop_does_not_make_a_text_prolog():
    assert KnowledgeBase("next(s', Top).").told == [("next", "s'", "Top")]


def test_a_query_may_be_in_the_notation_of_its_file():
    assert KnowledgeBase("fact: (isa cube block)").ask("(isa ?x block)") == [{"?x": "cube"}]
    assert KnowledgeBase("Cat(Tom)\nCat(x) ==> Pet(x)").ask("Pet(y)") == [{"y": "Tom"}]
    assert KnowledgeBase("Cat(x)\nCat(x) ==> Pet(x)").ask("Pet(?y)") == [{"?y": "x"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a(b).\np(X) :- a(X), !.", "line 2, column 15: .*the cut"),
        ("p(X) :-\n a(Y), X is Y + 1.", "line 2, .*arithmetic"),
        ("p(X) :- a(X), X > 1.", "arithmetic"),
        ("p([H|T]) :- a(H).", "lists"),
        ("a(b)\np(X) :- a(X).", "line 1, .*not finished"),
        ("P(x) :- A(x).", "premises first"),
        ("fact: (a b)\nrule: ((a ?x)) (b ?x)", "line 2: .*expected fact:"),
        ("rule: ((a ?x) (-b ?x)) -> (c ?x)", "negation is"),
        ("p(X) :- a(X), -b(X).", '"not" as'),
        ("fact: (a b, c)", "not commas"),
    ],
)
def test_what_a_grammar_lacks_is_refused_by_name(text, message):
    with pytest.raises(InputError, match=message):
        KnowledgeBase(text)


PIECES = [*"()., ;\n'X_=", "p", "p(X)", ":-", "\\+", "fact:", "rule:", "->", "==>", "/*", "?x"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from(list(READERS)))
def test_any_text_gives_a_value_or_an_input_error(text, format):
    kb = KnowledgeBase(format=format)
    with suppress(InputError):
        kb.tell(text, format=format)
    with suppress(InputError):
        assert bool(kb.ask(text)) == bool(kb.why(text))


@pytest.mark.parametrize(
    ("text", "query", "warning"),
    [
        ("Calm(a)\nClam(?x) => Ok(?x)", "Ok(?x)", "line 2: .*'Clam.*did you mean Calm"),
        ("A(a)\nA(?x) & Wet(?x) => Ok(?x)", "Ok(?x)", "line 2: .*never holds"),
        ("A(a)\nDamp(a)\nA(?x) & ~Dampp(?x) => Ok(?x)", "Ok(?x)", "did you mean Damp"),
        ("Near(a, b)\nNear(?x) => Ok(?x)", "Ok(?x)", "Near takes 2 arguments"),
        ("Calm(a)\nCalm(a, b)\nCalm(?x) => Ok(?x)", "Ok(?x)", "nothing reads 'Calm.a, b"),
        ("Calm(a)\ncalm(b)\nCalm(?x) => Ok(?x)", "Ok(?x)", "nothing reads .*mean Calm"),
        ("Cat(Tom)\nCat(x) => Pet(x)", "Pet(Tom)", r"line 2: .*write \?x"),
        ("Cat(Tom)\nCat($x) => Pet($x)", "Pet(Tom)", r"write \?x"),
        ("Cat(Tom)\nCat(who) => Pet(who)", "Pet(Tom)", r"write \?who"),
        ("A(a)\nA(?x) & not(B(?x)) => Ok(?x)", "Ok(?x)", '"not" as ~'),
        ("Eats(Al, pizza)\nEats(?x, piza) => Ok(?x)", "Ok(?x)", "did you mean 'pizza'"),
        ("Safe(Cell 12)", "Sfae(?x)", "did you mean Safe"),
        ("Safe(Cell 12)", "Safe(cell12)", "did you mean 'Cell 12'"),
        ("Safe(Cell 12)", "Safe(1, 2)", r"1 argument, as in 'Safe\(Cell 12"),
        ("Safe(Cell 12)", "Safe(Cell 13)", None),
        ("Cat(a)\nCar(b)\nCat(?x) & ~Fed(?x) => Ok(?x)", "Ok(?x)", None),
    ],
)
def test_slips(text, query, warning):
    heard = []
    with listening(heard.append):
        KnowledgeBase(text).ask(query)
    assert [bool(re.search(warning, str(each))) for each in heard] == [True] * bool(warning)


def test_a_conclusion_that_just_misses_what_will_be_asked_has_its_line():
    [slip] = KnowledgeBase("Glitter(a)\nGlitter(?x) => Gould(?x)").slips(asked=[("Gold", 1)])
    assert (slip.line, slip.cause) == (2, "nothing reads 'Gould(?x)': did you mean Gold?")


def test_facts_that_come_later_are_known_to_the_warnings():
    kb, heard = KnowledgeBase("Rain(?x) => Wet(?x)", expected=[("Rain", "?x")]), []
    with listening(heard.append):
        kb.ask("Wet(?x)")
        for name in "Bergen", "Oslo":
            kb.retract(kb.told)
            kb.tell(("Cold", name))
            kb.ask(f"Cold({name}) & Wet({name})")
    assert not heard


def test_a_premise_that_waits_for_its_facts_is_mentioned_once_when_a_question_fails():
    kb, heard = KnowledgeBase("Rain(?x) => Wet(?x)\nWet(Sea)"), []
    with listening(heard.append):
        assert kb.ask("Wet(Sea)")
        assert not heard
        assert kb.ask("Wet(Land)") == kb.ask("Wet(Air)") == []
    assert [warning.line for warning in heard] == [1]


@given(st.text("abc", min_size=3, max_size=5), st.text("abc", min_size=2, max_size=5))
def test_spelling_finds_exactly_one_slip(typed, name):
    cuts = [(typed[:n], typed[n:]) for n in range(len(typed) + 1)]
    edits = {a + c + b[n:] for a, b in cuts for c in ("", *"abc") for n in (0, 1)}
    edits |= {a + b[1::-1] + b[2:] for a, b in cuts}
    assert Spelling([name]).meant(typed) == (name if name in edits else None)


def test_the_front_door_takes_text_and_lists():
    assert unify("P(?x)", "P(A)") == match("P(?x)", ["P", "A"]) == {"?x": "A"}
    assert instantiate("P(?x, b)", {"?x": "a"}) == ("P", "a", "b")
    kb = KnowledgeBase(["Man(?x) => Mortal(?x)", ("Man", "A")])
    for sentences in ["Man(B)", "Man(C)"], ("Man(D)", "Man(E)"), ["Man", "F"], {"Man(G)"}:
        kb.tell(sentences)
    assert len(kb.ask("Mortal(?x)")) == 7
    with pytest.raises(TypeError, match="a term is text"):
        unify(1, "?x")
