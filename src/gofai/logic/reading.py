"""Reading the sentences and the query of an entailment, from text or from values."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from gofai.errors import InputError, excerpt, warn
from gofai.logic.formats import AIMA_NOTE, format_of, with_variables
from gofai.logic.formulas import FALSE, TRUE, Formula, Sentence, atoms_in, is_first_order, map_atoms
from gofai.logic.notation import parse_formula, parse_formulas, with_names
from gofai.logic.printing import show
from gofai.logic.rules import Rule
from gofai.logic.sentences import checked_atom, is_atom
from gofai.logic.terms import Atom, constants_in

Knowledge: TypeAlias = str | Sentence | Iterable["Knowledge"]
Lines: TypeAlias = list[tuple[int | None, Sentence]]

FORMATS = "gofai", "aima"
CONSTANTS = {"true": TRUE, "false": FALSE}
CONNECTIVES = "and", "or", "xor", "implies", "implication", "iff", "biconditional"
QUANTIFIERS = "forall", "exists"
BOOK_VARIABLE = re.compile(r"[u-z]\d*'*")
LETTER = re.compile(r"[a-z]\d*'*")
OTHER_VARIABLE = re.compile(r"[U-Z]\d*|[$@_]\w+")  # As in Prolog, and in some rule engines.


def read_knowledge(knowledge: Knowledge, format: str | None = None) -> tuple[Lines, str | None]:
    """Read the sentences, with their lines. Also return the format, if given or detected."""
    if format not in (None, *FORMATS):
        raise InputError(f"entailment reads the formats gofai and aima, not {excerpt(format)}")
    lines = list(read_lines(knowledge))
    texts = knowledge if isinstance(knowledge, list) else [knowledge]
    if format is None and all(isinstance(text, str) for text in texts):
        format = format_of_arguments(lines, "\n".join(map(str, texts)))
    if format == "aima":
        lines = [(line, map_atoms(with_variables, sentence)) for line, sentence in lines]
    return lines, format


def format_of_arguments(lines: Lines, text: str) -> str | None:
    """Return "aima" if the arguments in small letters are variables, as in the textbook."""
    atoms = atoms_in(*(sentence for _, sentence in lines))
    names = set(constants_in(atoms, functions=False))
    small = {name for name in names if name[:1].islower()}
    is_unmarked = small and not any(is_first_order(sentence) for _, sentence in lines)
    if is_unmarked and (all(map(BOOK_VARIABLE.fullmatch, small)) or format_of(text) == "aima"):
        warn(AIMA_NOTE)
        return "aima"
    if like_variables := small.union(filter(OTHER_VARIABLE.fullmatch, names)):
        check_constants(lines, like_variables)
    return None


def check_constants(lines: Lines, names: set[str]) -> None:
    """Refuse or warn of constants, such as `x`, that were probably meant as variables."""
    uses = [Counter(constants_in(atoms_in(sentence), functions=False)) for _, sentence in lines]
    facts = (sentence for _, sentence in lines if len(list(atoms_in(sentence))) == 1)
    in_facts = set(constants_in(atoms_in(*facts)))
    sentences_with = Counter(name for counts in uses for name in counts)
    for (line, _), counts in zip(lines, uses, strict=True):
        for name in [name for name in counts if name in names]:
            if BOOK_VARIABLE.fullmatch(name) and name not in in_facts:
                cause = f"{excerpt(name)} could be a variable or a constant: write ?{name[:60]}"
                remedy = "or give the format (aima: small letters are variables; gofai: constants)"
                raise InputError(f"{cause}, {remedy}", line=line)
            is_local = name not in in_facts and (len(name) == 1 or sentences_with[name] == 1)
            if BOOK_VARIABLE.fullmatch(name) or (is_local and counts[name] > 1):
                names.remove(name)
                cause = f"{excerpt(name)} is a constant: for a variable, write ?{name[:60]}"
                warn(cause, line=line)


def read_lines(knowledge: Knowledge) -> Iterator[tuple[int | None, Sentence]]:
    """Yield each sentence of a text with its line, or each of a list with None."""
    if isinstance(knowledge, str):
        for line, sentence in parse_formulas(knowledge):
            yield line, checked_sentence(sentence, line)
    elif isinstance(knowledge, Formula):
        yield None, checked_sentence(knowledge)
    elif isinstance(knowledge, tuple) and is_atom(knowledge):
        yield None, checked_sentence(checked_atom(knowledge))
    elif isinstance(knowledge, Iterable):
        yield from ((None, sentence) for part in knowledge for _, sentence in read_lines(part))
    else:
        given = show(knowledge) if isinstance(knowledge, Rule) else knowledge
        raise InputError(f"expected text or a list of sentences, not {excerpt(given)}")


def conjunction(lines: Iterable[tuple[int | None, Sentence]]) -> Sentence:
    parts = tuple(sentence for _, sentence in lines)
    return parts[0] if len(parts) == 1 else Formula("&", parts)


def read_question(
    query: Knowledge, format: str | None = None, known: Iterable[Atom] = ()
) -> Sentence:
    """Read a query as one sentence, in the format of the knowledge, whose atoms are `known`.

    With no format, `u` to `z` are variables, unless the knowledge has letters for constants.
    """
    lines = (
        [(None, checked_sentence(parse_formula(query)))]
        if isinstance(query, str)
        else read_lines(query)
    )
    asked = conjunction(lines)
    if format == "aima":
        return map_atoms(with_variables, asked)
    names = constants_in(atoms_in(asked), functions=False)
    marked = {name: f"?{name}" for name in names if BOOK_VARIABLE.fullmatch(name)}
    if format or not marked or any(map(LETTER.fullmatch, constants_in(known, functions=False))):
        return asked
    warn(f"in the query, {excerpt(', '.join(marked))} is read as {', '.join(marked.values())[:60]}")
    return with_names(asked, marked)


def read_propositional(knowledge: Knowledge) -> Sentence:
    """Read sentences as one conjunction, and refuse any that has a variable."""
    lines = list(read_lines(knowledge))
    for line, sentence in lines:
        if is_first_order(sentence):
            cause = f"{excerpt(show(sentence))} has a variable, but this takes only propositions"
            raise InputError(cause, line=line)
    return conjunction(lines)


def read_propositional_query(query: Knowledge) -> Sentence:
    """Read a query that has no variables."""
    return read_propositional(read_question(query, "gofai"))


def checked_sentence(sentence: Any, line: int | None = None) -> Sentence:
    """Turn the atoms True and False into constants. Refuse equality, and connectives as atoms."""

    def check(atom: Any) -> Sentence:
        """Return an atom, or its constant for True or False. Refuse equality and connectives."""
        if not isinstance(atom, tuple):
            cause = "entailment has no equality (= or !=): use a relation such as Same(?x, ?y)"
            raise InputError(f'{cause} with axioms, or <=> for "if and only if"', line=line)
        name = atom[0].lower()
        if name == "not":
            raise InputError(f'in {excerpt(show(atom))}, write "not" as ~', line=line)
        if re.search(r"\w[+*]\w", name) or (name in CONNECTIVES + QUANTIFIERS and atom[2:]):
            cause = f"{excerpt(show(atom))} would be one atom"
            raise InputError(f"{cause}: write ~ & | => <=> forall ?x: exists ?x:", line=line)
        return atom if atom[1:] else CONSTANTS.get(name, atom)

    return map_atoms(check, sentence)
