"""The commands of `gofai logic shell`, which tell and ask a knowledge base a line at a time."""

import re
from collections.abc import Callable, Iterable, Sequence

from gofai.errors import InputError, excerpt
from gofai.files import write_file
from gofai.logic.answers import note_assumptions
from gofai.logic.formats import format_of
from gofai.logic.knowledge import Change, KnowledgeBase
from gofai.logic.notation import SAVED_FILE_HEADER
from gofai.logic.printing import show, show_term
from gofai.logic.terms import Bindings, Term
from gofai.text import load

MAX_CHANGES_SHOWN = 30

HELP = """\
tell SENTENCE      add a fact or a rule:  tell Calm(?x) & Adjacent(?x, ?y) => Solid(?y)
ask QUERY          find all answers:      ask Safe(?x) & ~Visited(?x)
why QUERY          show the proof, or the premise that is missing
retract SENTENCE   take back a fact or a rule, and what rested on it alone
facts [NAME]       list all facts that hold, or those of one relation
rules              list the rules
load FILE          tell the sentences of a file
save FILE          write the rules and the told facts to a file
clear              forget everything
quit               leave
A sentence alone is told; with a ? after it, it is asked."""


def answers_text(answers: Sequence[Bindings], *, spell: Callable[[Term], str] = show_term) -> str:
    """Write the answers to a query, a line each, for a person."""
    lines = (", ".join(f"{name} = {spell(v)}" for name, v in a.items()) for a in answers)
    return "\n".join(line or "yes" for line in lines) or "no: it does not follow from what is known"


def change_text(change: Change) -> str:
    """Write the facts that were added (+) and removed (-), a line each, up to a limit."""
    facts = [*(("+", fact) for fact in change.added), *(("-", fact) for fact in change.removed)]
    lines = [f"{sign} {show(fact)}" for sign, fact in facts[:MAX_CHANGES_SHOWN]]
    if len(facts) > len(lines):
        lines.append(f"... and {len(facts) - len(lines):,} more")
    return "\n".join(lines) or "done; the same facts hold as before"


def lines_or_none(lines: Iterable[str]) -> str:
    """Join the lines, or return "none" if there are none."""
    return "\n".join(lines) or "none"


class Shell:
    """Each command is a method from the rest of its line to a reply.

    >>> shell = Shell(KnowledgeBase("Rain => Wet"))
    >>> print(shell.reply("tell Rain"))
    + Rain
    + Wet
    """

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.commands: dict[str, Callable[[str], str]] = {
            "tell": self.tell,
            "assert": self.tell,
            "retract": self.retract,
            "load": self.load,
            "save": self.save,
            "clear": self.clear,
            "ask": self.ask,
            "why": lambda query: str(self.kb.why(query)),
            "facts": lambda name: lines_or_none(map(show, self.kb.facts(name or None))),
            "rules": lambda _: lines_or_none(map(show, self.kb.rules)),
            "help": lambda _: HELP,
        }

    def reply(self, line: str) -> str:
        """Run a typed line (a command, a query or a sentence), and return the response."""
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        if not word or word.startswith(("#", "%")):
            return ""
        if word.lower() in self.commands:
            if not rest and word.lower() in ("tell", "assert", "retract", "load", "save"):
                raise InputError(f"{word.lower()} what? Type help for examples")
            try:
                return self.commands[word.lower()](rest.strip())
            except InputError as error:
                if error.column and not error.file:  # Count from the start of the whole line.
                    error.column += len(line) - len(rest)
                raise
        if line.rstrip().endswith("?"):
            return self.commands["help" if line.strip() == "?" else "ask"](line)
        if re.match(r"[^\s(]+\(", word) or re.search("=>|:-|^(fact|rule):", line):
            return self.tell(line)
        raise InputError(f"{excerpt(word)} is not a command. Type help for the list")

    def ask(self, query: str) -> str:
        answers = self.kb.ask(query)
        note_assumptions(self.kb, query)
        return answers_text(answers)

    def tell(self, sentences: str, format: str | None = None) -> str:
        """Add sentences to the knowledge base, and report which facts changed."""
        with self.kb.watch() as change:
            self.kb.tell(sentences, format=format)
        return change_text(change)

    def retract(self, sentences: str) -> str:
        """Remove told sentences from the knowledge base, and report which facts changed."""
        with self.kb.watch() as change:
            was_told = self.kb.retract(sentences)
        if was_told:
            return change_text(change)
        return "that was never told; to remove a conclusion, retract a premise that `why` shows"

    def load(self, path: str) -> str:
        """Add a file's sentences to the knowledge base, and report which facts changed."""
        return load(path, lambda text: self.tell(text, format_of(text, path) or "gofai"))

    def save(self, path: str) -> str:
        """Write the rules and the told facts to a file."""
        rules, facts = self.kb.rules, self.kb.told
        lines = [SAVED_FILE_HEADER, *map(show, rules), *map(show, facts)]
        write_file(path, "\n".join(lines) + "\n")
        return f"saved to {path}"

    def clear(self, _: str) -> str:
        """Replace the knowledge base with an empty one."""
        self.kb = KnowledgeBase()
        return "the knowledge base is empty"
