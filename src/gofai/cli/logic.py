"""`gofai logic`: ask a knowledge base, or talk with one."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.cli.options import Jobs, Json, OptionalTimeLimit, Results, Scheduler
from gofai.cli.terminal import (
    is_batch,
    notice,
    print_json,
    progress,
    prompt,
    read_input,
    read_problems,
)
from gofai.errors import InputError, blaming
from gofai.logic import KnowledgeBase, show
from gofai.logic.problems import (
    EXAMPLE_FILE,
    EXAMPLE_QUERY,
    Question,
    answer_record,
    parse_question,
)
from gofai.logic.sentences import read_query
from gofai.logic.shell import Shell, answers_text
from gofai.text import MAX_BYTES, clean, decode, load

app = typer.Typer(no_args_is_help=True)

FILE_HELP = "Sentences, - for standard input, or a .jsonl batch. By default, a small cave."
QUERY_HELP = "In quotes, such as 'Safe(?x) & ~Visited(?x)'."

File = Annotated[str | None, typer.Argument(metavar="FILE", help=FILE_HELP)]
Query = Annotated[str | None, typer.Argument(metavar="QUERY", help=QUERY_HELP)]
Why = Annotated[bool, typer.Option("--why", help="Show the proofs, or the missing premises.")]


@app.command(context_settings={"allow_extra_args": True})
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


@app.command()
def shell(
    file: Annotated[
        Path | None, typer.Argument(help="A file of sentences to start with; by default a cave.")
    ] = None,
    empty: Annotated[bool, typer.Option("--empty", help="Start with no sentences.")] = False,
) -> None:
    """Tell, ask, retract and see proofs, a line at a time."""
    kb = KnowledgeBase() if empty and not file else read_input(file or EXAMPLE_FILE, KnowledgeBase)
    conversation, interactive = Shell(kb), sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives `input` editing and history.
        print(f"Rules: {len(kb.rules):,}. Facts: {len(kb.facts()):,}. Type help, or quit to leave.")
        converse(conversation)
    else:
        with blaming("standard input"):
            run_script(conversation, piped_lines())


def converse(conversation: Shell) -> None:
    while True:
        try:
            line = prompt("logic> ")
            if line is None or is_farewell(line):
                return
            if reply := conversation.reply(line):
                print(reply)
        except InputError as error:
            error.line = error.line if error.file else None
            notice(f"error: {error}")
        except KeyboardInterrupt:
            notice("\ninterrupted; type quit to leave")


def piped_lines() -> Iterator[str]:
    """The lines of standard input as they arrive, so that a program can converse too."""
    stream = sys.stdin.buffer
    while data := stream.readline(MAX_BYTES):
        if b"\0" in data:  # UTF-16 cannot be cut at a byte that ends a line.
            data += stream.read(MAX_BYTES)
        yield from clean(decode(data)).removesuffix("\n").split("\n")


def run_script(conversation: Shell, script: Iterable[str]) -> None:
    """Commands from a pipe. All of them run; the first fault is the command's."""
    faults = []
    for number, line in enumerate(script, 1):
        if is_farewell(line):
            break
        try:
            if reply := conversation.reply(line):
                print(f"logic> {line}\n{reply}", flush=True)
        except InputError as error:
            error.line = error.line if error.file else number
            print(f"logic> {line}\nerror: {error.cause}", flush=True)
            faults.append(error)
    if faults:
        raise faults[0]


def is_farewell(line: str) -> bool:
    return line.strip().lower() in ("quit", "exit")


def demo() -> None:
    kb = load(EXAMPLE_FILE, KnowledgeBase)
    print("\n".join(map(show, kb.rules[2:])), end="\n\n")
    for line in f"ask {EXAMPLE_QUERY}", "why Safe(Cell 22)", "retract Calm(Cell 12)":
        print(f"logic> {line}\n{Shell(kb).reply(line)}")
