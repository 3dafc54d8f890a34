"""The built-in examples, the lines of a batch, and their answers as plain data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gofai.batch import stable_name
from gofai.deadline import Deadline
from gofai.errors import InputError, blaming, listening, warn
from gofai.logic.answers import explanations, note_assumptions
from gofai.logic.entailment import Theory
from gofai.logic.evidence import Answer
from gofai.logic.knowledge import KnowledgeBase
from gofai.logic.printing import show_term
from gofai.logic.reading import read_knowledge, read_question
from gofai.logic.sentences import detected_format, read_query, read_sentences
from gofai.logic.slips import Kind, warn_of
from gofai.logic.strata import stratify
from gofai.text import parse_json, validated

EXAMPLE_FILE = Path(__file__).with_name("example.kb")
EXAMPLE_QUERY = "Explore(?x)"
THEORY_FILE = Path(__file__).with_name("textbook.kb")
THEORY_QUERY = "~P12"


@dataclass(frozen=True)
class Question:
    knowledge: str
    query: str
    format: str | None = None


def parse_question(line: str, *, query: str | None = None, format: str | None = None) -> Question:
    """Parse a line of a batch: `knowledge`, a text or a list, and perhaps a `query`."""
    record = validated(dict[str, Any], parse_json(line))
    if isinstance(record.get("knowledge"), list):
        record["knowledge"] = "\n".join(validated(list[str], record["knowledge"]))
    return validated(Question, ({"query": query} if query else {}) | record | {"format": format})


def check_question(question: Question, *, entailment: bool = False) -> Question:
    """Return a batch's question if its knowledge and query parse, else raise InputError."""
    try:
        if entailment:
            with listening(lambda warning: None):
                read_knowledge(question.knowledge, question.format)
            read_question(question.query, "gofai")
        else:
            format = question.format or detected_format(question.knowledge)
            with listening(lambda warning: None):  # They come with the answer.
                stratify(read_sentences(question.knowledge, format)[1])
            read_query(question.query, format)
    except InputError as error:
        raise InputError(error.cause) from None  # Drop the line, which is not the batch's.
    return question


@stable_name("answer_record")
def answer_record(
    question: Question, *, why: bool = False, time_limit: float | None = None
) -> dict[str, Any]:
    """Answer a query as plain data, with each value in the notation of sentences."""
    record: dict[str, Any] = {"query": question.query}
    with Deadline(time_limit) as deadline:
        kb = KnowledgeBase(question.knowledge, format=question.format)
        with blaming("the query"):
            query = kb.read_query(question.query)
        slips = kb.slips(query)
        for slip in slips:
            if slip.kind is Kind.NEGATION:  # No more facts will come, so it is a mistake.
                raise InputError(slip.cause, line=slip.line)
        warn_of(slips)
        answers = [{x: show_term(v) for x, v in a.items()} for a in kb.ask(query)]
        assumed = note_assumptions(kb, query)
        proofs = explanations(kb, query) if why else []
    if deadline.interrupted:
        return record | {"status": "limit", "answers": None}
    record |= {"status": "answered", "answers": answers, "assumed": assumed}
    record["facts"] = len(kb.facts())
    if why:
        record["proofs"] = [{"drawing": str(proof), "steps": proof.steps()} for proof in proofs]
    return record


@stable_name("entailment_record")
def entailment_record(
    question: Question, *, why: bool = False, time_limit: float | None = None
) -> dict[str, Any]:
    """Decide an entailment as plain data, with as much evidence as there is time for."""
    record: dict[str, Any] = {"query": question.query, "status": "limit", "answer": None}
    with Deadline(time_limit):
        theory = Theory(question.knowledge, format=question.format)
        found = theory.entails(question.query)
        for premise in theory.premises:
            if premise.sentence == found.query:
                warn("the query is told here as a sentence, so it proves itself", line=premise.line)
        if found.answer is Answer.LIMIT:
            return record | {"report": found.explanation()}
        record["answer"] = found.answer.value
        record["premises"] = [{"text": str(each), "line": each.line} for each in found.premises]
        record["worlds"] = [[atom for atom in world if world[atom]] for world in found.worlds]
        if why:
            record["proof"] = [step._asdict() for step in found.steps]
        record["answers"] = [{x: show_term(v) for x, v in a.items()} for a in found.answers]
        record["all_answers"] = found.has_all_answers
        record |= {"status": "answered", "report": found.explanation(why=why)}
    return record
