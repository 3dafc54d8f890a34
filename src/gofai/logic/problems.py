"""A question to a knowledge base as a piece of work: the example, a line of a batch, the answer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.logic.knowledge import KnowledgeBase
from gofai.logic.notation import show, show_term
from gofai.logic.proofs import Proof
from gofai.logic.rules import substitute
from gofai.logic.sentences import read_query, read_sentences
from gofai.logic.strata import stratify
from gofai.text import parse_json

EXAMPLE_FILE = Path(__file__).with_name("example.kb")
EXAMPLE_QUERY = "Explore(?x)"
MAX_PROOFS = 20


@dataclass(frozen=True)
class Question:
    knowledge: str
    query: str


def parse_question(line: str, *, query: str | None = None) -> Question:
    """A line of a batch: `knowledge`, a text or a list of sentences, and perhaps a `query`."""
    record = parse_json(line)
    if not isinstance(record, dict):
        raise InputError('expected an object with "knowledge" and "query"')
    knowledge, query = record.get("knowledge"), record.get("query", query)
    if isinstance(knowledge, list) and all(isinstance(sentence, str) for sentence in knowledge):
        knowledge = "\n".join(knowledge)
    if not isinstance(knowledge, str):
        raise InputError('"knowledge" must be a text, or a list of sentences')
    if not isinstance(query, str):
        raise InputError('"query" must be a text, or be given on the command line')
    try:
        read_query(query)
        stratify(read_sentences(knowledge)[1])
    except InputError as error:
        raise InputError(error.cause) from None  # Its place is not one in this line.
    return Question(knowledge, query)


def explanations(kb: KnowledgeBase, query: str) -> list[Proof]:
    """The proofs of the first few answers; with no answer, what is missing."""
    literals, answers = read_query(query), kb.ask(query)[:MAX_PROOFS]
    instances = (" & ".join(show(substitute(x, answer)) for x in literals) for answer in answers)
    return [kb.why(instance) for instance in instances] or [kb.why(query)]


def answer_record(
    question: Question, *, why: bool = False, time_limit: float | None = None
) -> dict[str, Any]:
    """The answers as plain data, with each value in the notation of sentences."""
    record: dict[str, Any] = {"query": question.query}
    with Deadline(time_limit) as deadline:
        kb = KnowledgeBase(question.knowledge)
        answers = [{x: show_term(v) for x, v in a.items()} for a in kb.ask(question.query)]
        proofs = explanations(kb, question.query) if why else []
    if deadline.interrupted:
        return record | {"status": "limit", "answers": None}
    record |= {"status": "answered", "answers": answers, "facts": len(kb.facts())}
    if why:
        record["proofs"] = [{"drawing": str(proof), "steps": proof.steps()} for proof in proofs]
    return record
