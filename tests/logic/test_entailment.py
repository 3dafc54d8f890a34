"""`entails` against the textbook's forms, and its evidence against truth tables."""

import random
from itertools import product

import pytest

from gofai import InputError
from gofai.errors import listening
from gofai.logic import dpll_satisfiable, entails, pl_resolution, show, to_cnf, tt_entails
from gofai.wumpus import cave_axioms

MEANINGS = {"&": "({} and {})", "|": "({} or {})", "=>": "(not {} or {})", "<=>": "({} == {})"}


def sentence(rng, depth, names="ABCD"):
    """A random sentence in our notation, and the same in Python."""
    if not depth:
        name = rng.choice([*names * 6, "True", "False"])
        return name, name
    (left, p), (right, q) = (sentence(rng, rng.randrange(depth), names) for _ in range(2))
    sign = rng.choice(list(MEANINGS))
    text, code = f"({left} {sign} {right})", MEANINGS[sign].format(p, q)
    return (f"~{text}", f"(not {code})") if rng.random() < 0.3 else (text, code)


def opposite(literal):
    return literal[1:] if literal.startswith("~") else f"~{literal}"


def check_proof(found):
    """Each step follows from its source, or is the resolvent of two earlier ones."""
    sources = {premise.source: str(premise) for premise in found.premises}
    sources["the query, supposed"] = show(found.query)
    sources["the query, negated"] = f"~({show(found.query)})"
    sources["by what [...] means"] = "True"
    for number, step in enumerate(found.steps, 1):
        if step.parents:
            assert max(step.parents) < number
            one, other = (set(found.steps[n - 1].literals) for n in step.parents)
            [pivot] = [literal for literal in one if opposite(literal) in other]
            assert set(step.literals) == (one | other) - {pivot, opposite(pivot)}
        else:
            assert tt_entails(sources[step.reason], str(step).replace("[", "(").replace("]", ")"))
    assert found.steps[-1].literals == ()


@pytest.mark.parametrize("seed", range(120))
def test_random_sentences(seed, monkeypatch):
    monkeypatch.setattr("gofai.logic.engine.sat.MAX_DISTRIBUTED", 32 if seed % 2 else 1)
    rng = random.Random(seed)
    *known, (query, asked) = [sentence(rng, 3) for _ in range(rng.randint(1, 5))]
    texts, found = [text for text, _ in known], entails([text for text, _ in known], query)
    worlds = [dict(zip("ABCD", row, strict=True)) for row in product((False, True), repeat=4)]
    values = {eval(asked, w) for w in worlds if all(eval(code, w) for _, code in known)}
    answers = {(True,): "yes", (False,): "no", (False, True): "unknown", (): "contradiction"}
    assert found.answer == answers[tuple(sorted(values))]
    assert tt_entails(texts, query) == pl_resolution(texts, query) == (False not in values)
    assert tt_entails([], f"{query} <=> ({show(to_cnf(query))})")
    model = dpll_satisfiable(texts)
    assert (model is not None) == bool(values)
    assert model is None or all(eval(code, dict(model)) for _, code in known)
    if found.answer == "unknown":
        assert [eval(asked, dict(world)) for world in found.worlds] == [True, False]
        assert all(eval(code, dict(world)) for _, code in known for world in found.worlds)
        return
    check_proof(found)
    goal = {"yes": query, "no": f"~{query}", "contradiction": "False"}[found.answer]
    premises = list(map(str, found.premises))
    assert tt_entails(premises, goal)
    assert not any(tt_entails(premises[:n] + premises[n + 1 :], goal) for n in range(len(premises)))


@pytest.mark.parametrize(
    ("text", "bracketed"),
    [
        ("~A & B | C => D <=> A", "((((~A) & B) | C) => D) <=> A"),
        ("A\n<-> B", "A <=> B"),
        ("A => B => C", "A => (B => C)"),
        ("¬A \u2228 B ⇔\n  C", "(~A | B) <=> C"),
    ],
)
def test_connectives_bind_in_order(text, bracketed):
    assert tt_entails(text, bracketed)
    assert tt_entails(bracketed, " ".join(text.split()))


def test_a_proof_that_needs_guesses():
    pigeons = [" | ".join(f"P{p}{h}" for h in range(3)) for p in range(4)]
    pigeons += [f"~P{p}{h} | ~P{q}{h}" for h in range(3) for p in range(4) for q in range(p)]
    found = entails([*pigeons, "P00 | Q"], "Q")
    assert (found.answer, len(found.premises)) == ("contradiction", len(pigeons))
    assert not found
    check_proof(found)


def test_sentences_whose_plain_clauses_would_be_billions():
    cases = " | ".join(f"(A{n} & B{n})" for n in range(40))
    found = entails([cases, *(f"~B{n}" for n in range(39))], "A39")
    assert (found.answer, found.steps[-1].literals) == ("yes", ())
    parity = " <=> ".join(f"X{n}" for n in range(60))
    assert entails([parity, *(f"X{n}" for n in range(59))], "X59")


def test_a_few_sentences_of_a_wide_cave_matter():
    found = entails(cave_axioms(15) + "~Breeze(Cell 11)\nBreeze(Cell 21)", "~Pit(Cell 12)")
    assert [str(premise)[:16] for premise in found.premises] == [
        "Breeze(Cell 11) ",
        "~Breeze(Cell 11)",
    ]
    assert "resolved on" in str(found.proof())


def test_a_misspelt_query_is_offered_the_spelling():
    heard = []
    with listening(heard.append):
        assert entails("B11 => P12", "p12").answer == "unknown"
    assert "did you mean P12" in str(heard[0])


@pytest.mark.parametrize(
    ("knowledge", "cause"),
    [
        ("A = B", "no equality.*<=>"),
        ("A\nforall ?x: F(?x) != ?x", "line 2: .*no equality"),
        ("A | B\n-A", "line 2: .*as ~"),
        ("A+B", "one atom"),
        ("Or(A, B)", "one atom"),
        (3, "expected text"),
    ],
)
def test_what_entailment_lacks_is_refused_by_name(knowledge, cause):
    with pytest.raises(InputError, match=cause):
        entails(knowledge, "A")


@pytest.mark.parametrize("text", ["Rain => Wet\nrain", "Pit(1, 2) | Wet\n~Pit(12)\n~Pit(21)"])
def test_one_name_in_two_spellings_is_noted_once(text):
    heard = []
    with listening(heard.append):
        assert entails(text, "Wet").answer == "unknown"
    assert [(note.line, "unrelated" in note.cause) for note in heard] == [(2, True)]


@pytest.mark.parametrize(
    ("text", "answer", "note"),
    [
        ("Frog(Al)\n~Frog(y) | Green(y)", "yes", "read as a variable"),
        ("Frog(Al)\nFrog(who) ==> Green(who)", "yes", "read as a variable"),
        ("Frog(Al)\nFrog(p) => Green(p)", "unknown", "write ?p"),
        ("Frog(Al)\nFrog(X) => Green(X)", "unknown", "write ?X"),
        ("Frog(al)\nFrog(al) => Green(Al)", "yes", None),
    ],
)
def test_small_letters_are_never_constants_in_silence(text, answer, note):
    heard = []
    with listening(heard.append):
        assert entails(text, "Green(Al)").answer == answer
    assert [note in each.cause for each in heard[:1]] == [True] * bool(note)


def test_an_x_among_constants_in_small_letters_is_refused_until_the_format_is_given():
    text = "Eats(Al, flies)\nEats(x, flies) => Green(x)"
    with pytest.raises(InputError, match=r"line 2: 'x' could be a variable or a constant"):
        entails(text, "Green(Al)")
    answers = [entails(text, "Green(Al)", format=name).answer for name in ("aima", "gofai")]
    assert answers == ["yes", "unknown"]
