"""Rules that are rewritten to have fewer instances still mean what the interpreter says."""

import pickle
import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gofai import InputError
from gofai.games import Description, Interpreter, ground_rules
from gofai.games.circuit.building.apart import Output
from gofai.games.circuit.building.grounding import reshape
from gofai.games.library import source
from gofai.logic.rules import variables_in
from tests.games.random_rules import random_game
from tests.games.test_circuit import circuit, in_this_process, view, walk_together
from tests.games.test_circuit_recursion import lowered_thresholds

FRAME = """(role r) (n 1) (n 2) (n 3) (few 1) (few 2) (link 1 2) (link 2 3) (link 3 3)
    (<= (pair ?x ?y) (n ?x) (few ?y)) (init (at 1 2)) (init (at 3 3))
    (<= (legal r (flip ?x ?y)) (n ?x) (n ?y)) (<= (flipped ?x ?y) (does r (flip ?x ?y)))
    (<= (next (at ?x ?y)) (flipped ?x ?y) (not (true (at ?x ?y))))
    (<= (next (at ?x ?y)) (true (at ?x ?y)) (not (flipped ?x ?y)))"""


@pytest.fixture(scope="module")
def all_is_large():
    with lowered_thresholds():
        yield


def wide_game(seed):
    """Layers of wide relations, static and not, that show in the legal moves."""
    rng, rules, relations = random.Random(seed), [FRAME], []

    def rule(name, own, *, static, recursive=False):
        pool = [*own, *own, "1", *(() if static else ("?p", "?q"))]
        usable = [r for r in relations if r[2] or not static]
        forms = ["(link {} {})", "(pair {} {})", *["(true (at {} {}))"] * (0 if static else 4)]
        forms += [f"({other}{' {}' * arity})" for other, arity, _ in usable[-2:]] * 2

        def atom(forms):
            return rng.choice(forms).format(*rng.choices(pool, k=4))

        again = [f"({name}{' {}' * len(own)})"] * 3 * recursive
        body = [atom(forms + again) for _ in range(rng.randint(0, 3))]
        tests = [f"(not {atom(forms)})" for _ in range(rng.randint(0, 2))]
        tests += [atom(["(distinct {} {})"]) for _ in range(rng.random() < 0.3)]
        unbound = [v for v in sorted({*pool}) if v in f"{own}{tests}" and v not in str(body)]
        guards = [f"({rng.choice(['n', 'n', 'few'])} {v})" for v in unbound if v != "1"]
        return f"({' '.join([name, *own])})", " ".join(body + tests + guards)

    for layer in range(4):
        own, static = ["?a", "?b", "?c", "?d"][: rng.choice([3, 4, 4])], layer < seed % 3
        for number in range(rng.randint(1, 3)):
            head, body = rule(f"w{layer}", own, static=static, recursive=number == 2)
            rules.append(f"(<= {head} {body})")
        relations.append((f"w{layer}", len(own), static))
        head, body = rule(f"show{layer}", ["?a", "?b"], static=False)
        rules.append(f"(<= (goal r {head}) {body})")
    return "\n".join(rules)


def agree(text, seed=1, steps=12):
    fast = circuit(text)
    walk_together(fast, Interpreter(fast.description), random.Random(seed), steps)


def relations_of(text):
    return {str(rule.head[0]) for rule in reshape(Description.parse(text).rules)}


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_the_engines_agree_on_random_wide_rules(all_is_large, seed):
    agree(wide_game(seed), seed)


def test_an_ignored_square_is_left_out_where_it_does_not_matter(all_is_large):
    text = f"""{FRAME} (<= (clear ?x ?y ?s ?t) (link ?x ?y) (pair ?s ?t))
        (<= (clear ?x ?z ?y 1) (link ?x ?y) (clear ?y ?z ?y 1))
        (<= (clear ?x ?z ?s ?t) (link ?x ?y) (true (at ?y 1)) (clear ?y ?z ?s ?t))
        (<= (goal r (safe ?x ?y)) (true (at ?x ?y)) (not (clear 1 ?x ?y 1)))
        (<= (goal r (odd ?x ?y)) (true (at ?x ?y)) (not (clear 1 ?x 2 ?y)))"""
    assert {"variant 0 of clear 4", "variant 1 of clear 4"} <= relations_of(text)
    assert "clear" in relations_of(text)  # For `odd`, where `?y` may fail its guard.
    agree(text, steps=40)


def test_a_costly_relation_is_written_out(all_is_large):
    text = f"""{FRAME} (<= (meet ?a ?b ?c) (true (at ?a ?x)) (true (at ?b ?x)) (true (at ?x ?c)))
        (<= (meet 1 ?a ?a) (true (at ?a ?a))) (<= (goal r ?c) (meet ?a ?b ?c) (link ?a ?b))"""
    assert "meet" not in relations_of(text)
    agree(text, steps=40)


def test_a_relation_of_millions_of_atoms_is_never_listed():
    places = range(1, 9)
    digits = " ".join(f"?x{n}" for n in places)
    differ = " ".join(f"(distinct ?x{a} ?x{b})" for a in places for b in range(1, a))
    game = circuit(f"""(role r) {" ".join(f"(digit {n})" for n in places)}
        (<= (legal r (put ?at ?n)) (digit ?at) (digit ?n))
        (<= (next (cell ?at ?n)) (does r (put ?at ?n)))
        (<= (differ {digits}) {" ".join(f"(digit ?x{n})" for n in places)} {differ})
        (<= terminal {" ".join(f"(true (cell {n} ?x{n}))" for n in places)} (differ {digits}))""")
    rng, outcomes = random.Random(1), set()
    for _ in range(30):
        cells = {(at, rng.randrange(8)) for at in range(8) for _ in range(3)}
        state = game.state(("cell", at + 1, n + 1) for at, n in cells)
        wanted = any(cells.issuperset(enumerate(row)) for row in permutations(range(8)))
        assert game.is_terminal(state) == wanted
        outcomes.add(wanted)
    assert outcomes == {False, True}


@pytest.mark.parametrize("product", [Output.RULES, Output.SPLIT_RULES])
@pytest.mark.parametrize(
    "text", [source("tictactoe"), source("montyhall"), *map(random_game, range(4))], ids=range(6)
)
def test_the_ground_rules_are_the_same_game(text, product):
    original = Interpreter(Description.parse(text))
    rules = pickle.loads(in_this_process(original.description, product))
    assert not any(name for rule in rules for name in variables_in(rule.head, *rule.body))
    walk_together(
        Interpreter(Description.parse(str(Description(rules)))), original, random.Random(1)
    )


def test_the_command_writes_ground_rules_that_load(gofai):
    assert gofai("game", "ground", "nim", "-o", "ground.kif").status == 0
    ground, nim = Description.load("ground.kif"), Description.parse(source("nim"))
    assert "?" not in ground.text
    one, other = Interpreter(ground), Interpreter(nim)
    assert view(one, one.initial) == view(other, other.initial)


def test_endless_ground_rules_are_refused():
    with pytest.raises(InputError, match="grounding was stopped after"):
        counter = "(role r) (init 0) (<= (next (s ?n)) (true ?n))"
        ground_rules(Description.parse(counter), time_limit=0.1)
