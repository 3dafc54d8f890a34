"""A checker of printed resolution proofs, and finite models by enumeration. No gofai code is used.

A sentence is a tuple: ("forall", "?x", body), ("&", p, q), ("~", p), or an atom ("P", "?x").
"""

import re
from itertools import product

VARIABLE = re.compile(r"\?\w+'*")
CONNECTIVES = {"&": min, "|": max, "=>": lambda p, q: p <= q, "<=>": lambda p, q: p == q}


def substituted(literals, changes):
    return [VARIABLE.sub(lambda x: changes.get(x[0], x[0]), literal) for literal in literals]


def opposite(literal):
    return literal[1:] if literal.startswith("~") else f"~{literal}"


def check_refutation(steps):
    """Check that each derived clause is a resolvent or a factor, by the unifier that it shows."""
    for number, step in enumerate(steps, 1):
        assert all(0 < parent < number for parent in step.parents)
        assert not set(step.unifier) & set(VARIABLE.findall(" ".join(step.unifier.values())))
        parents = [steps[n - 1].literals for n in step.parents]
        if len(parents) == 1:
            assert set(step.literals) == set(substituted(parents[0], step.unifier))
            assert len(step.literals) < len(parents[0])
        elif parents:
            mine, theirs = (set(VARIABLE.findall(" ".join(each))) for each in parents)
            primes = {}
            for name in sorted(mine & theirs):
                used = mine | theirs | set(primes.values())
                primes[name] = next(x for n in range(99) if (x := name + "'" * n) not in used)
            one = substituted(parents[0], step.unifier)
            other = substituted(substituted(parents[1], primes), step.unifier)
            resolvents = [
                {*one[:i], *one[i + 1 :], *other[:j], *other[j + 1 :]}
                for i, j in product(range(len(one)), range(len(other)))
                if one[i] == opposite(other[j])
            ]
            assert set(step.literals) in resolvents
    assert steps[-1].literals == ()


def text(thing):
    match thing:
        case ("forall" | "exists" as quantifier, name, body):
            return f"({quantifier} {name}: {text(body)})"
        case ("~", part):
            return f"~{text(part)}"
        case (sign, left, right) if sign in CONNECTIVES:
            return f"({text(left)} {sign} {text(right)})"
        case (name, *parts):
            return f"{name}({', '.join(map(text, parts))})"
    return thing


def value(thing, objects, world):
    """Evaluate a sentence or a term. `world` maps names, atoms and applications to their values."""
    match thing:
        case ("forall" | "exists" as quantifier, name, body):
            cases = (value(body, objects, world | {name: each}) for each in objects)
            return all(cases) if quantifier == "forall" else any(cases)
        case ("~", part):
            return not value(part, objects, world)
        case (sign, *parts) if sign in CONNECTIVES:
            return CONNECTIVES[sign](*(value(part, objects, world) for part in parts))
        case (name, *parts):
            return world.get((name, *(value(part, objects, world) for part in parts)), False)
    return world.get(thing, thing)


def all_worlds(objects, relations, functions):
    """Yield each world over some objects. The arguments map names to their numbers of arguments."""

    def cells(symbols):
        rows = [(f, *xs) for f, n in symbols.items() for xs in product(objects, repeat=n)]
        return [row if row[1:] else row[0] for row in rows]

    atoms, terms = cells(relations), cells(functions)
    for row in product(*[(False, True)] * len(atoms), *[objects] * len(terms)):
        yield dict(zip(atoms + terms, row, strict=True))


def read_world(facts):
    """Read the objects and the world from the text of a world's facts."""
    objects, *rest = facts
    world = {}
    for fact in rest:
        term, _, result = fact.partition(" = ")
        world[tuple(re.findall(r"\w+", term))] = result or True
    return re.findall(r"\w+", objects.partition("{")[2]), world
