"""`gofai logic ask`"""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.cli.options import Jobs, Json, OptionalTimeLimit, Results, Scheduler
from gofai.cli.terminal import (
    is_batch,
    print_json,
    progress,
    read_input,
    read_problems,
)
from gofai.errors import InputError, blaming
from gofai.logic.problems import (
    EXAMPLE_FILE,
    EXAMPLE_QUERY,
    Question,
    answer_record,
    parse_question,
)
from gofai.logic.sentences import read_query
from gofai.logic.shell import answers_text

FILE_HELP = "Sentences, - for standard input, or a .jsonl batch. By default, a small cave."
QUERY_HELP = "In quotes, such as 'Safe(?x) & ~Visited(?x)'."

File = Annotated[str | None, typer.Argument(metavar="FILE", help=FILE_HELP)]
Query = Annotated[str | None, typer.Argument(metavar="QUERY", help=QUERY_HELP)]
Why = Annotated[bool, typer.Option("--why", help="Show the proofs, or the missing premises.")]


def ask(
    context: typer.Context,
    first: File = None,
    second: Query = None,
    why: Why = False,
    time_limit: OptionalTimeLimit = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    results: Results = None,
    json: Json = False,
) -> None:
    """Find all the answers to a query."""
    file, query = file_and_query([w for w in (first, second, *context.args) if w is not None])
    if query is not None:
        with blaming("the query"):
            read_query(query)
    work = partial(answer_record, why=why, time_limit=time_limit)
    report = print_json if json else print_record
    if is_batch(file):
        from gofai.batch import run_batch

        questions = read_problems(file, partial(parse_question, query=query))
        with blaming(file):
            for record in run_batch(
                work, questions, jobs=jobs, scheduler=scheduler, results=results
            ):
                report(record)
        return
    if results or scheduler:
        raise InputError("--results and --scheduler are for a .jsonl batch of questions")

    def answer(knowledge: str) -> Mapping[str, Any]:
        with progress("Reasoning"):
            return work(Question(knowledge, query or EXAMPLE_QUERY))

    report(read_input(file, answer))


def file_and_query(words: list[str]) -> tuple[Path, str | None]:
    match words:
        case []:
            return EXAMPLE_FILE, None
        case [file, query]:
            return Path(file), query
        case [file] if is_batch(file):
            return Path(file), None
        case [file] if re.fullmatch(r"-|[^()&]*[./]\w+", file):
            raise InputError("give a query after the file, such as 'Safe(?x)'", file=file)
        case [query]:
            return EXAMPLE_FILE, query
    raise InputError("expected a file and one query: put the query in quotes")


def print_record(record: Mapping[str, Any]) -> None:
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
