"""Find likely mistakes in Epilog that Gamemaster accepts silently."""

import re
from collections.abc import Iterator, Sequence
from math import isnan

from gofai.errors import excerpt, warn
from gofai.games.languages.epilog.builtins import BUILT_IN, FUNCTIONS, TESTS, number
from gofai.games.languages.epilog.modes import MEANINGLESS, Clause, Program, steps, subgoals
from gofai.games.languages.epilog.syntax import Sentence, as_atom, spell, split
from gofai.logic.rules import Rule
from gofai.logic.slips import Finding, warn_of
from gofai.logic.terms import Atom, Term, is_ground, is_variable, signature, variables

MISTAKE = "slip"
ARRAY_METHODS = {"at", "push", "pop", "shift", "fill", "join", "filter", "find"}
RULES = "rule", "handler"
HINTS = "base", "action"
GAME_WORDS = ("role", 1), ("init", 1), ("legal", 1), ("control", 1), ("goal", 2), ("terminal", 0)


def warn_of_sentences(sentences: Sequence[Sentence]) -> None:
    """Warn of likely mistakes in the sentences, and of keywords that nothing defines."""
    program = Program(sentences)
    found = [*stray_sentences(sentences), *odd_words(sentences), *hidden_names(program)]
    warn_of(sorted(dict.fromkeys(found), key=lambda finding: finding.line or 0))
    heads = {signature(as_atom(c.head)) for clauses in program.views.values() for c in clauses}
    heads |= {signature(as_atom(fact)) for fact, _ in state_facts(program)}
    for example in ("legal", "?Move"), ("control", "?Role"), ("goal", "?Role", "?N"), ("terminal",):
        if signature(example) not in heads:
            warn(f"nothing defines {spell(example if example[1:] else example[0])}")


def stray_sentences(sentences: Sequence[Sentence]) -> Iterator[Finding]:
    """Find rules that a forgotten `&` has cut in two, or that run on into the next."""
    for before, sentence in zip([None, *sentences], sentences, strict=False):
        name, text = split(sentence.term)[0], excerpt(spell(sentence.term))
        if sentence.line < sentence.last_line and any(map(has_rule, split(sentence.term)[1])):
            cause = "this rule runs on into the next: is something missing at the end of its line?"
            yield Finding(MISTAKE, cause, sentence.line)
        is_void = name in MEANINGLESS or is_variable(name)
        if before and split(before.term)[0] in RULES and not before.stopped:
            touches = sentence.line <= before.last_line + 1
            shares = set(variables(before.term)).intersection(variables(sentence.term))
            is_inside = sentence.line == before.last_line or sentence.column > before.column
            is_fact = name not in (*RULES, "definition")
            if is_void or (is_fact and touches and (is_inside or shares)):
                cause = f"{text} is a sentence of its own, and no part of the rule before it"
                yield Finding(MISTAKE, f"{cause}: is an '&' missing?", sentence.line)
                continue
        if is_void:
            cause = f"{text} is neither a fact nor a rule, so it means nothing"
            yield Finding(MISTAKE, cause, sentence.line)


def has_rule(term: Term) -> bool:
    """Tell whether `:-` or `::` joins parts of a term, outside the arguments of any relation."""
    name, parts = split(term)
    return len(parts) == 2 if name in RULES else name in MEANINGLESS and any(map(has_rule, parts))


def odd_words(sentences: Sequence[Sentence]) -> Iterator[Finding]:
    """Find Prolog's spellings that Epilog takes for words, and tests that always fail."""

    def causes(term: Term) -> Iterator[str]:
        """Yield a warning's text for each likely mistake in a term, at any depth."""
        name, parts = split(term)
        if name.endswith("."):
            yield f"the full stop is a part of the word {excerpt(spell(name))}: leave it out"
        elif re.fullmatch(r"\?\w+[-+*](\d+|[A-Z]\w*)|\d+[+*]\w+", name):
            yield f"{excerpt(spell(name))} is one word: for arithmetic, use plus, minus or times"
        elif name in TESTS and parts and len(parts) != 2:
            yield f"{excerpt(spell(term))} always fails, since {name} takes 2 arguments"
        elif name in ("leq", "less") and not all(map(may_be_a_number, parts)):
            yield f"{excerpt(spell(term))} always fails, since an argument is not a number"
        elif term == "not":
            yield "'not' is only a name here: for negation, write ~"
        for part in parts:
            yield from causes(part)

    return (Finding(MISTAKE, cause, each.line) for each in sentences for cause in causes(each.term))


def may_be_a_number(term: Term) -> bool:
    """Tell whether a term is a variable or can be read as a number."""
    return is_variable(term) or not isnan(number(term))


def hidden_names(program: Program) -> Iterator[Finding]:
    """Find relations that are never looked up, since a built-in or a view has their name."""
    facts = list(state_facts(program))
    heads = [(each[0].head, each[0]) for each in program.views.values()]
    seen = set()
    for term, clause in heads + facts:
        name, line = split(term)[0], clause.sentence.line
        if name in BUILT_IN and name not in seen:
            cause = f"{excerpt(name)} is a built-in, so your own relation is never looked up"
            yield Finding(MISTAKE, cause, line)
        elif name in ARRAY_METHODS and name not in seen:
            cause = f"a relation named {excerpt(name)} runs here, but can crash Gamemaster"
            yield Finding(MISTAKE, cause, line)
        seen.add(name)
    for fact, clause in facts:
        (name, parts), line = split(fact), clause.sentence.line
        if name in program.views:
            cause = f"the file has facts or rules for {excerpt(name)}"
            yield Finding(MISTAKE, f"{cause}, so those of the state are never looked up", line)
        for part in parts:
            if isinstance(part, tuple) and part[0] in FUNCTIONS and not is_ground(part):
                cause = f"{excerpt(spell(part))} is stored as it stands"
                yield Finding(MISTAKE, f"{cause}: compute it in the condition", line)


def state_facts(program: Program) -> Iterator[tuple[Term, Clause]]:
    """Yield the facts that `init` and the operations put in the state, with their clauses."""
    for clause in program.views.get("init", ()):
        yield from ((fact, clause) for fact in split(clause.head)[1][:1])
    for clause in (clause for clauses in program.operations.values() for clause in clauses):
        for kind, term in steps(clause.body):
            if kind == "effect" and split(term)[0] not in program.operations:
                yield term, clause


def conclusions(program: Program) -> Iterator[Rule]:
    """Yield each view's head and each effect, as a rule whose body is the rest of its sentence."""
    for clauses in program.views.values():
        yield from (Rule(as_atom(c.head), (("", c.body),), c.sentence.line) for c in clauses)
    for fact, clause in state_facts(program):
        yield Rule(as_atom(fact), (("", clause.head, clause.body),), clause.sentence.line)


def outline(program: Program) -> list[Rule]:
    """Reduce the program to rules that show what supplies and what reads each name."""

    def premises(*goals: Term) -> tuple[Atom, ...]:
        """List the atoms in some subgoals, except for built-ins and variables."""
        atoms = (as_atom(each) for goal in goals for each in subgoals(goal))
        return tuple(a for a in atoms if a[0] not in BUILT_IN and not is_variable(a[0]))

    rules = [Rule(as_atom(fact), (), clause.sentence.line) for fact, clause in state_facts(program)]
    for name, clauses in program.views.items():
        if name not in HINTS or program.callers[name]:
            rules += [Rule(as_atom(c.head), premises(c.body), c.sentence.line) for c in clauses]
    for clause in (clause for clauses in program.operations.values() for clause in clauses):
        parts = steps(clause.body)
        read = [x for kind, x in parts if kind != "effect" or split(x)[0] in program.operations]
        rules.append(Rule(as_atom(clause.head), premises(*read), clause.sentence.line))
    return rules
