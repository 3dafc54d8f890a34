"""Entailment, for any propositional or first-order sentences. Here `~` is true negation.

>>> found = entails("B11 <=> (P12 | P21)\\n~B11\\nB21", "~P12")
>>> print(found.answer, *found.premises, sep="\\n")
yes
B11 <=> (P12 | P21)
~B11
>>> entails("forall ?x: Man(?x) => Mortal(?x)\\nMan(Socrates)", "Mortal(?who)").answers
[{'?who': 'Socrates'}]
"""

from gofai.errors import excerpt, warn
from gofai.logic.engine.deciding import Clauses, FirstOrderEntailment, PropositionalEntailment
from gofai.logic.evidence import Entailment, Premise
from gofai.logic.formulas import Sentence, atoms_in, is_first_order
from gofai.logic.printing import show
from gofai.logic.reading import Knowledge, read_knowledge, read_question
from gofai.logic.spelling import Spelling
from gofai.logic.terms import Atom, Signature, constants_in, signature


def entails(knowledge: Knowledge, query: Knowledge, *, format: str | None = None) -> Entailment:
    """Find out whether the query follows, or its negation, or neither, or both."""
    return Theory(knowledge, format=format).entails(query)


class Theory:
    """Sentences that are read once, for many questions.

    With the `format` aima, an argument that starts with a small letter is a variable.
    """

    def __init__(self, knowledge: Knowledge = (), *, format: str | None = None) -> None:
        self.format = format
        self.premises: list[Premise] = []
        self._clauses = Clauses()  # Those premises that have no variables.
        self._atoms: dict[Atom, None] = {}
        self._spellings: dict[str, dict[Signature, Atom]] = {}  # By the name in lower case.
        self.tell(knowledge)

    def tell(self, knowledge: Knowledge, *, because: str | None = None) -> None:
        """Add sentences. Proofs quote `because` in place of their lines."""
        lines, format = read_knowledge(knowledge, self.format)
        self.format = self.format if self.premises else format
        for line, sentence in lines:
            source = because or (f"line {line}" if line else f"sentence {len(self.premises) + 1}")
            self.premises.append(premise := Premise(sentence, source, None if because else line))
            if not is_first_order(sentence):
                self._clauses.told.append(self._clauses.add(premise))
            for atom in atoms_in(sentence):
                if atom not in self._atoms:
                    self._atoms[atom] = None
                    self._check_usage(atom, line)

    def entails(self, query: Knowledge) -> Entailment:
        """Find out whether the query follows, or its negation, or neither, or both."""
        asked = read_question(query, self.format, self._atoms)
        if is_first_order(asked) or len(self._clauses.told) < len(self.premises):
            self._check_names(asked)
            return FirstOrderEntailment(self.premises, asked)
        if unmentioned := [atom for atom in atoms_in(asked) if atom not in self._atoms]:
            warn_of_unmentioned(list(map(show, unmentioned)), Spelling(map(show, self._atoms)))
        return PropositionalEntailment(self._clauses, asked)

    def _check_names(self, query: Sentence) -> None:
        """Warn of the query's relations and constants that no sentence has."""
        relations = Spelling(str(atom[0]) for atom in self._atoms)
        constants = Spelling(constants_in(self._atoms))
        warn_of_unmentioned([str(atom[0]) for atom in atoms_in(query)], relations)
        warn_of_unmentioned(list(constants_in(atoms_in(query))), constants)
        for atom in atoms_in(query):
            spellings = self._spellings.get(folded_name(atom), {})
            if str(atom[0]) in relations and signature(atom) not in spellings:
                warn(unrelated_note(next(iter(spellings.values())), atom))

    def _check_usage(self, atom: Atom, line: int | None) -> None:
        """Warn of relations that differ only by case, or by their number of arguments."""
        spellings = self._spellings.setdefault(folded_name(atom), {})
        if spellings.setdefault(signature(atom), atom) is atom and len(spellings) == 2:
            warn(unrelated_note(*spellings.values()), line=line)


def folded_name(atom: Atom) -> str:
    """Return a relation's name in lower case, unless it is a single letter."""
    name = str(atom[0])
    return name.lower() if name[1:] else name


def unrelated_note(one: Atom, other: Atom) -> str:
    """Write the warning that two similar atoms are treated as unrelated."""
    return f"{excerpt(show(one))} and {excerpt(show(other))} are taken to be unrelated"


def warn_of_unmentioned(names: list[str], known: Spelling) -> None:
    """Warn of each name that no sentence has, and suggest a similar one that is known."""
    for name in dict.fromkeys(names):
        if name not in known:
            hint = f": did you mean {meant}?" if (meant := known.meant(name)) else ""
            warn(f"no sentence mentions {excerpt(name)}{hint}")
