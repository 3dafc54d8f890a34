"""Epilog by its definition: depth first, from left to right, with whole numbers only."""

import operator
from itertools import count

from gofai.games.languages.epilog.syntax import parse_sentences, split
from gofai.logic.terms import instantiate, is_ground, unify, variables

ARITHMETIC = {"plus": operator.add, "minus": operator.sub}


class Oracle:
    def __init__(self, text):
        self.views, self.operations, self.fresh = [], [], count()
        for term in (sentence.term for sentence in parse_sentences(text)):
            name, parts = split(term)
            kind = self.operations if name == "handler" else self.views
            kind.append(tuple(parts) if name in ("rule", "handler") else (term, "true"))
        self.defined = {split(head)[0] for head, _ in self.views + self.operations}

    def apart(self, clause):
        number = next(self.fresh)
        return instantiate(clause, {name: f"{name} {number}" for name in variables(clause)})

    def prove(self, goal, state, known):
        goal = instantiate(goal, known)
        name, parts = split(goal)
        if name == "true" or (name == "and" and not parts):
            yield known
        elif name == "and":
            for more in self.prove(parts[0], state, known):
                yield from self.prove(("and", *parts[1:]), state, more)
        elif name == "or":
            for part in parts:
                yield from self.prove(part, state, known)
        elif name in ("not", "distinct"):
            inner = parts[0] if name == "not" else ("same", *parts)
            yield from [known] * (next(self.prove(inner, state, known), None) is None)
        elif name == "same":
            yield from [more for more in [unify(*parts, known)] if more is not None]
        elif name == "less":
            yield from [known] * (is_ground(goal) and int(parts[0]) < int(parts[1]))
        elif name in ARITHMETIC:
            if is_ground(parts[:2]):
                result = str(ARITHMETIC[name](*map(int, parts[:2])))
                yield from self.prove(("same", parts[2], result), state, known)
        elif name == "countofall":
            total = str(len(self.answers(parts[0], parts[1], state)))
            yield from self.prove(("same", parts[2], total), state, known)
        else:
            clauses = self.views if name in self.defined else [(fact, "true") for fact in state]
            for head, body in (self.apart(c) for c in clauses if split(c[0])[0] == name):
                if (own := unify(head, goal)) is not None:
                    found = {instantiate(goal, more) for more in self.prove(body, state, own)}
                    yield from (unify(goal, answer, known) for answer in found)

    def answers(self, template, goal, state):
        return {instantiate(template, known) for known in self.prove(goal, state, {})}

    def next(self, state, move):
        added, deleted = set(), set()

        def expand(effect):
            name, parts = split(effect)
            if name == "not":
                deleted.add(parts[0])
            elif name in ("and", "transition"):
                for part in parts if name == "and" else self.answers(parts[1], parts[0], state):
                    expand(part)
            else:
                rules = [(unify(head, effect), body) for head, body in self.operations]
                bodies = [instantiate(body, known) for known, body in rules if known is not None]
                added.update([] if bodies else [effect])
                expand(("and", *bodies))

        expand(move)
        return state - deleted | added
