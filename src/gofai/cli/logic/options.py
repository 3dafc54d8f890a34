"""What the logic commands share: a file and a query, or a batch of questions."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.batch import run_batch
from gofai.cli.options import BatchOptions
from gofai.cli.terminal import is_batch, progress, read_input, read_problems
from gofai.errors import InputError, blaming
from gofai.logic.formats import READERS, check_format, format_of
from gofai.logic.problems import EXAMPLE_FILE, THEORY_FILE, Question, check_question, parse_question

FILE_HELP = "Sentences, - for standard input, or a .jsonl batch. By default, a small cave."

File = Annotated[str | None, typer.Argument(metavar="FILE", help=FILE_HELP)]
Format = Annotated[
    str | None,
    typer.Option("--format", metavar="|".join(READERS), help="By default, what the file shows."),
]


def file_and_query(words: list[str | None], example: Path) -> tuple[Path, str | None]:
    match [word for word in words if word is not None]:
        case []:
            return example, None
        case [file, query]:
            return Path(file), query
        case [file] if is_batch(file):
            return Path(file), None
        case [file] if re.fullmatch(r"-|[^()&|]*[./]\w+", file):
            raise InputError("give a query after the file, such as 'Safe(?x)'", file=file)
        case [query]:
            return example, query
    raise InputError("expected a file and one query: put the query in quotes")


def check_one_question(file: Path, figure: Path | None) -> None:
    if figure and is_batch(file):
        raise InputError("-o draws one proof: give one question, not a batch")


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
    """Yield the answer to a file's one question, or to each of a batch."""

    def read_line(line: str) -> Question:
        question = parse_question(line, query=query, format=format)
        return check_question(question, entailment=entailment)

    def answer(text: str) -> Mapping[str, Any]:
        is_example = file in (EXAMPLE_FILE, THEORY_FILE)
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
