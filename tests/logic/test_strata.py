import random
from itertools import compress

import pytest

from gofai import InputError
from gofai.logic import Not, Rule, check_safety, stratify, unify
from gofai.logic.notation import parse_sentences
from gofai.logic.strata import Heads, components
from gofai.logic.terms import renamed
from tests.logic.reference import CONSTANTS, VARIABLES, random_atom


@pytest.mark.parametrize("seed", range(30))
def test_components_agree_with_reachability(seed):
    rng = random.Random(seed)
    graph = [rng.choices(range(9), k=rng.randrange(3)) for _ in range(9)]
    reach = [{node} for node in range(9)]
    for _ in range(9):
        reach = [found.union(*(graph[node] for node in found)) for found in reach]
    place = {node: n for n, component in enumerate(components(graph)) for node in component}
    for a in range(9):
        for b in reach[a]:
            assert place[b] <= place[a]
            assert (place[b] == place[a]) == (a in reach[b])


def test_a_relation_may_negate_another_part_of_itself():
    rules = parse_sentences("~Score(0) => Score(100)\nLost => Score(0)")
    assert [stratum.rules for stratum in stratify(rules)] == [(rules[1],), (rules[0],)]


def test_a_cycle_through_negation_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"line 2.*'Win' depends on the negation of 'Lose'"):
        stratify(parse_sentences("Win(?x) => Lose(?x)\nAt(?x) & ~Lose(?x) => Win(?x)"))


def test_a_very_long_chain():
    rules = [Rule((f"p{n}",), (Not((f"p{n + 1}",)),)) for n in range(3000)]
    assert [stratum.rules[0] for stratum in stratify(rules)] == rules[::-1]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("P(?x) => Q(?x, ?y)", "in its head"),
        ("P(?x) & ~R(?y) => Q(?x)", "in a negation"),
        ("P(?x) & ?x != ?y => Q(?x)", "in a comparison"),
    ],
)
def test_an_unsafe_variable_is_named(text, place):
    with pytest.raises(InputError, match=rf"line 1.*'\?y' {place}"):
        check_safety(*parse_sentences(text))


def test_the_index_of_heads_finds_just_those_that_unify():
    rng = random.Random(0)
    atoms = [random_atom(rng, CONSTANTS + VARIABLES) for _ in range(150)]
    heads = Heads(map(Rule, atoms))
    for atom in atoms:
        fitting = [unify(renamed(atom, "?other"), head) is not None for head in atoms]
        assert list(heads.concluding(atom)) == list(compress(range(150), fitting))
