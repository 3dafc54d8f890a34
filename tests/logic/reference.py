"""Random programs, and their meaning by brute force with nothing from the engines but `match`."""

from gofai import InputError
from gofai.logic import Compare, Not, Rule, check_safety, instantiate, match, stratify

CONSTANTS = "a", "b", "c"
VARIABLES = "?x", "?y", "?z"
RELATIONS = [("E", 2), ("F", 1), ("P", 2), ("Q", 1), ("R", 2), ("S", 1), ("T", 0), ("P", 1)]


def random_atom(rng, terms, relations=RELATIONS):
    def argument():
        return ("f", rng.choice(terms)) if rng.random() < 0.08 else rng.choice(terms)

    name, arity = rng.choice(relations)
    return (name, *(argument() for _ in range(arity)))


def random_fact(rng, relations=RELATIONS):
    return random_atom(rng, CONSTANTS, relations)


def random_rule(rng):
    """A safe rule. Its head wraps no variable, so that models stay finite."""
    terms = VARIABLES * 3 + CONSTANTS
    while True:
        body = [random_atom(rng, terms) for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 2, 3]))]
        body += [Not(random_atom(rng, terms)) for _ in range(rng.choice([0, 0, 1, 1, 2]))]
        if rng.random() < 0.2:
            body.append(Compare(rng.choice(terms), rng.choice(terms), rng.random() < 0.3))
        rng.shuffle(body)
        name, arity = rng.choice(RELATIONS[2:])
        rule = Rule((name, *rng.choices(terms, k=arity)), tuple(body))
        if body and is_accepted(check_safety, rule):
            return rule


def random_program(rng, size):
    rules = []
    while len(rules) < size:
        rule = random_rule(rng)
        if is_accepted(stratify, [*rules, rule]):
            rules.append(rule)
    return rules


def is_accepted(check, subject):
    try:
        check(subject)
    except InputError:
        return False
    return True


def holds(literal, bindings, assumed):
    if isinstance(literal, Not):
        return instantiate(literal.atom, bindings) not in assumed
    same = instantiate(literal.left, bindings) == instantiate(literal.right, bindings)
    return same == literal.equal


def solutions(body, facts, assumed):
    found = [{}]
    for atom in [literal for literal in body if isinstance(literal, tuple)]:
        found = [b for old in found for fact in facts if (b := match(atom, fact, old)) is not None]
    tests = [literal for literal in body if not isinstance(literal, tuple)]
    return [b for b in found if all(holds(test, b, assumed) for test in tests)]


def least_model(rules, told, assumed):
    facts = set(told)
    while True:
        new = {instantiate(r.head, b) for r in rules for b in solutions(r.body, facts, assumed)}
        if new <= facts:
            return facts
        facts |= new


def model(rules, told):
    """The well-founded model by alternating fixed points, which needs no strata."""
    low = set()
    while True:
        high = least_model(rules, told, low)
        low, previous = least_model(rules, told, high), low
        if low == previous:
            assert low == high
            return low


def check_proof(proof, rules, told, facts):
    """Each step is a told fact, an instance of a rule, or a test that holds in the model."""
    for step in proof.walk():
        assert step.holds
        if not isinstance(step.literal, tuple):
            assert holds(step.literal, {}, facts)
        elif not step.premises:
            assert step.literal in told
        else:
            assert step.rule in rules
            pattern = (step.rule.head, *map(as_term, step.rule.body))
            instance = (step.literal, *(as_term(premise.literal) for premise in step.premises))
            assert match(pattern, instance) is not None


def as_term(literal):
    if isinstance(literal, Compare):
        return (str(literal.equal), literal.left, literal.right)
    return ("~", literal.atom) if isinstance(literal, Not) else literal
