"""`gofai logic ask` and `gofai logic entails`: a file and a query, or a batch of questions."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import run_batch
from gofai.cli.options import BatchOptions, Json, OptionalTimeLimit, figure_output
from gofai.cli.terminal import is_batch, print_json, progress, read_input, read_problems
from gofai.drawing import save_figure
from gofai.errors import InputError, blaming
from gofai.logic import problems
from gofai.logic.formats import READERS, check_format, format_of
from gofai.logic.pictures import refutation_svg, steps_svg
from gofai.logic.problems import EXAMPLE_FILE, THEORY_FILE, Question, check_question, parse_question
from gofai.logic.reading import read_question
from gofai.logic.shell import answers_text

EXAMPLES = {EXAMPLE_FILE: problems.EXAMPLE_QUERY, THEORY_FILE: problems.THEORY_QUERY}
FILE_HELP = "Sentences, - for standard input, or a .jsonl batch. By default, a small cave."
QUERY_HELP = "In quotes, such as 'Safe(?x) & ~Visited(?x)'."
SENTENCE_HELP = "In quotes, such as 'P22 | P31'. The connectives are ~ & | => <=> forall exists."
AIMA_HELP = "In aima, small letters are variables."

File = Annotated[str | None, typer.Argument(metavar="FILE", help=FILE_HELP)]
AimaFormat = Annotated[str | None, typer.Option("--format", metavar="gofai|aima", help=AIMA_HELP)]
Format = Annotated[
    str | None,
    typer.Option("--format", metavar="|".join(READERS), help="By default, what the file shows."),
]


def ask(
    context: typer.Context,
    first: File = None,
    second: Annotated[str | None, typer.Argument(metavar="QUERY", help=QUERY_HELP)] = None,
    why: Annotated[bool, typer.Option("--why", help="Show proofs, or missing premises.")] = False,
    output: Annotated[Path | None, figure_output("the first proof")] = None,
    format: Format = None,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    json: Json = False,
) -> None:
    """Find all the answers to a query, from facts and rules."""
    file, query = file_and_query([first, second, *context.args], EXAMPLE_FILE, output)
    work = partial(problems.answer_record, why=why or bool(output), time_limit=time_limit)
    for record in records(work, file, query, batch, format=format):
        (print_json if json else print_record)(record)
        if output:
            if not record.get("proofs"):
                raise InputError("is not written, since there is no proof", file=str(output))
            count = len(record["answers"])
            caption = [f"The first of {count:,} answers."] * (count > 1)
            save_figure(steps_svg(record["proofs"][0]["steps"], *caption), output)


def print_record(record: Mapping[str, Any]) -> None:
    """Print a query with its answers and any proofs."""
    print(f"ASK {record['query']}")
    if record["status"] == "limit":
        print("no answer within the time limit")
        return
    print(answers_text(record["answers"], spell=str))
    proofs = record.get("proofs", [])
    for proof in proofs:
        print(f"\n{proof['drawing']}")
    if 0 < len(proofs) < len(record["answers"]):
        print(f"\nThese are the proofs of the first {len(proofs)} answers.")


def entails(
    context: typer.Context,
    first: File = None,
    second: Annotated[str | None, typer.Argument(metavar="QUERY", help=SENTENCE_HELP)] = None,
    why: Annotated[bool, typer.Option("--why", help="Show the resolution proof.")] = False,
    output: Annotated[Path | None, figure_output("the resolution proof")] = None,
    format: AimaFormat = None,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    json: Json = False,
) -> None:
    """Say whether a query follows from any sentences: yes, no, unknown or contradiction."""
    file, query = file_and_query([first, second, *context.args], THEORY_FILE, output)
    if query is not None:
        with blaming("the query"):
            read_question(query, "gofai")
    work = partial(problems.entailment_record, why=why or bool(output), time_limit=time_limit)
    for record in records(work, file, query, batch, format=format, entailment=True):
        if json:
            print_json({key: value for key, value in record.items() if key != "report"})
        else:
            print(f"ENTAILS {record['query']}\n{report(record)}")
        if output:
            if not record.get("proof"):
                raise InputError("is not written, since there is no proof", file=str(output))
            verdict = f"Does {record['query']} follow? {record['answer'].capitalize()}."
            save_figure(refutation_svg(record["proof"], verdict), output)


def report(record: Mapping[str, Any]) -> str:
    """Return the text of an entailment's result, or say what the time limit cut short."""
    if "report" in record:
        return str(record["report"])
    if record["answer"] is None:
        return "limit: no answer within the time limit"
    return f"{record['answer']}, but there was no time to say why"


def file_and_query(
    words: list[str | None], example: Path, figure: Path | None
) -> tuple[Path, str | None]:
    """Split the arguments into the file and the query. Only a batch may have no query."""
    match [word for word in words if word is not None]:
        case []:
            return example, EXAMPLES[example]
        case [file, *_] if figure and is_batch(file):
            raise InputError("-o draws one proof: give one question, not a batch")
        case [file, query]:
            return Path(file), query
        case [file] if is_batch(file):
            return Path(file), None
        case [file] if re.fullmatch(r"-|[^()&|]*[./]\w+", file):
            raise InputError("give a query after the file, such as 'Safe(?x)'", file=file)
        case [query]:
            return example, query
    raise InputError("expected a file and one query: put the query in quotes")


def file_format(text: str, file: Path, format: str | None) -> str | None:
    """Return the format that `--format` or the file's name settles. None leaves it to the text."""
    if format is not None:
        return check_format(format)
    return None if format_of(text) else format_of(text, file)


def records(
    work: Callable[[Question], Mapping[str, Any]],
    file: Path,
    query: str | None,
    batch: BatchOptions,
    *,
    format: str | None = None,
    entailment: bool = False,
) -> Iterator[Mapping[str, Any]]:
    """Yield the result of `work` on a file and its query, or on each line of a .jsonl batch."""

    def read_line(line: str) -> Question:
        question = parse_question(line, query=query, format=format)
        return check_question(question, entailment=entailment)

    def answer(text: str) -> Mapping[str, Any]:
        is_example = file in EXAMPLES
        with progress("Reasoning"), blaming("the example") if is_example else nullcontext():
            chosen = format if entailment else file_format(text, file, format)
            return work(Question(text, query or "", chosen))

    if is_batch(file):
        questions = read_problems(file, read_line)
        with blaming(file):
            yield from run_batch(work, questions, **batch._asdict())
    elif batch.results or batch.scheduler:
        raise InputError("--results and --scheduler are for a .jsonl batch of questions")
    else:
        yield read_input(file, answer)
