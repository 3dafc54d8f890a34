"""`gofai quiz`: questions with worked keys, on the terminal or as a worksheet."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import fill, indent
from typing import Annotated

import typer

from gofai.cli.options import Json, OptionalSeed, output
from gofai.cli.terminal import notice, print_json, print_table, read_input, tracked
from gofai.drawing import documents
from gofai.errors import InputError, excerpt
from gofai.files import check_writable, write_file
from gofai.quiz import TOPICS, sheets
from gofai.quiz.topics import LOGIC_METHODS
from gofai.search.runs import METHODS

WIDTH = 100
TOPIC = f"One or more of {', '.join(TOPICS)}.  [default: search]"
ALGORITHM = f"For search: {', '.join(METHODS)}. For logic: chaining, resolution."
OUTPUT = "Write a worksheet, .pdf or .html, and its key beside it as NAME-key."

app = typer.Typer(subcommand_metavar="", context_settings={"allow_interspersed_args": True})


@app.callback(invoke_without_command=True)
def quiz(
    topics: Annotated[list[str] | None, typer.Argument(metavar="[TOPIC]...", help=TOPIC)] = None,
    count: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="Questions on each topic.")
    ] = 2,
    algorithm: Annotated[str | None, typer.Option(metavar="A", help=ALGORITHM)] = None,
    seed: OptionalSeed = None,
    roster: Annotated[
        str | None, typer.Option(metavar="FILE", help="Give each student their own questions.")
    ] = None,
    file: Annotated[Path | None, output("-o", "--output", help=OUTPUT)] = None,
    title: Annotated[
        str, typer.Option(metavar="TEXT", help="The worksheet's title.")
    ] = "Worksheet",
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    answers: Annotated[bool, typer.Option("--answers", help="Print the worked keys too.")] = False,
    as_json: Json = False,
) -> None:
    topics = list(dict.fromkeys(topics or ["search"]))
    allowed = [*METHODS] * ("search" in topics) + [*LOGIC_METHODS] * ("logic" in topics)
    if algorithm is not None and algorithm not in allowed:
        raise InputError(
            f"--algorithm {excerpt(algorithm)} suits none of these topics. {ALGORITHM}"
        )
    if file:
        format = documents.document_format(file)
        documents.check_paper(paper)
        check_writable(key_file := file.with_stem(f"{file.stem}-key"))
    drawn = secrets.randbelow(10**9) if seed is None else seed
    people = list(students(roster)) if roster else [("", "")]
    made = [
        sheets.make_sheet(topics, count, f"{drawn} {who}", student=student, algorithm=algorithm)
        for student, who in tracked(people, "Searching for questions", len(people))
    ]
    if seed is None:
        notice(f"gofai: note: to make these questions again, give --seed {drawn}")
    if file:
        blocks = {
            file: sheets.worksheet(made, title),
            key_file: sheets.answer_key(made, title, drawn),
        }
        for path, content in blocks.items():
            write_file(
                path, documents.document_bytes(list(content), format, title=title, paper=paper)
            )
    for sheet in made:
        for question in sheet.questions if as_json else ():
            print_json(question.as_dict() | ({"student": sheet.student} if roster else {}))
        if not (as_json or file):
            print_sheet(sheet, answers)
    if file and not as_json:
        print(f"Wrote the questions to {file}, and their key to {key_file}.")


def students(roster: str) -> Iterator[tuple[str, str]]:
    """Yield each student's heading and what their seed is made from. Namesakes are numbered."""
    from gofai.course.grading.roster import parse_roster

    seen: Counter[str] = Counter()
    for enrolled in read_input(roster, parse_roster):
        person = enrolled.person
        identity = person.id or person.email or person.name
        seen[identity] += 1
        heading = person.name if identity == person.name else f"{person.name} ({identity})"
        yield heading, f"{identity} {seen[identity]}"


def print_sheet(sheet: sheets.Sheet, with_answers: bool) -> None:
    """Print one student's quiz, with either the prompts or the worked answers."""
    if sheet.student:
        print(f"━━ {sheet.student}\n")
    for number, question in enumerate(sheet.questions, 1):
        print(fill(f"Question {number}. {question.text}", WIDTH), end="\n\n")
        print(indent(question.listing, "    "), end="\n\n")
        if with_answers:
            print_blocks(sheets.worked_answer(question))
        else:
            print(*(letter + part.prompt for letter, part in sheets.lettered(question)), sep="\n")
        print()


def print_blocks(blocks: Iterable[documents.Block]) -> None:
    """Print the paragraphs and tables of a worked answer, and skip its figures."""
    for block in blocks:
        match block:
            case documents.Paragraph(text):
                print(text)
            case documents.Table(header, rows):
                print()
                print_table(list(map(str, header)), rows, left=len(header))
            case documents.Columns(inner):
                print_blocks(inner)
