"""Worksheets and their keys, as the blocks of a document."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from gofai.drawing import documents
from gofai.drawing.documents import Block, Heading, PageBreak, Paragraph, Preformatted, Table
from gofai.quiz.question import Part, Question
from gofai.quiz.topics import LOGIC_METHODS, make_question

FIGURE_HEIGHT = 240  # Points.


class Sheet(NamedTuple):
    student: str  # Empty on a sheet for the whole class.
    questions: Sequence[Question]


def make_sheet(
    topics: Sequence[str],
    count: int,
    seed: object,
    *,
    student: str = "",
    algorithm: str | None = None,
) -> Sheet:
    """Make `count` different questions on each topic. By default, logic alternates its methods."""
    questions: dict[str, Question] = {}  # By their problems, so that none is asked twice.
    for topic in topics:
        draws = 0
        for number in range(count):
            own = algorithm if (algorithm in LOGIC_METHODS) == (topic == "logic") else None
            method = own or (LOGIC_METHODS[number % 2] if topic == "logic" else None)
            while True:
                question = make_question(topic, f"{seed} {(draws := draws + 1)}", algorithm=method)
                if questions.setdefault(repr(question.given_json), question) is question:
                    break
    return Sheet(student, list(questions.values()))


def lettered(question: Question) -> Iterator[tuple[str, Part]]:
    """Yield each part after its "(a) ", which is empty if there is only one part."""
    for letter, part in zip(ascii_lowercase, question.parts, strict=False):
        yield f"({letter}) " * (len(question.parts) > 1), part


def statement(question: Question, number: int) -> list[Block]:
    """Lay out a question's numbered heading and its text."""
    return [Heading(f"Question {number}", 2), Paragraph(question.text)]


def given(question: Question) -> Block:
    """Show what a question gives: as a figure, or else as text."""
    figure = question.figure()
    return documents.Figure(figure, FIGURE_HEIGHT) if figure else Preformatted(question.listing)


def worksheet(sheets: Sequence[Sheet], title: str) -> Iterator[Block]:
    """Lay out each sheet from a new page. Nothing on it gives away the seed."""
    for student, questions in sheets:
        yield from (PageBreak(student or title), Heading(title), Paragraph(student or "Name:"))
        for number, question in enumerate(questions, 1):
            asked: list[Block] = []
            for letter, part in lettered(question):
                asked += [
                    Paragraph(letter + part.prompt),
                    *[documents.Space(1)] * (part.kind != "table"),
                ]
            yield documents.Together([*statement(question, number), given(question), *asked])


def worked_answer(question: Question) -> Iterator[Block]:
    """Give a question's answers, how they are found, and what each common mistake gives."""
    answers = [
        (letter + part.prompt, question.written(part, question.answer[part.name]))
        for letter, part in lettered(question)
    ]
    yield Table(("Asked", "Answer"), answers)
    yield from question.working()
    rows = []
    for slip, made in question.wrong_answers().items():
        if question.agrees(made, question.answer):  # Possible on a user's own problem.
            continue
        parts = [(letter, part) for letter, part in lettered(question) if part.name in made]
        wrong = (letter + question.written(part, made[part.name]) for letter, part in parts)
        rows.append((slip, "  ".join(wrong)))
    if rows:
        yield Table(("Common mistake", "Wrong answer that it gives"), rows)


def answer_key(sheets: Sequence[Sheet], title: str, seed: object) -> Iterator[Block]:
    """Lay out each sheet's questions with their worked answers, from a new page."""
    for student, questions in sheets:
        yield from (PageBreak(f"Key: {student or title}"), Heading(f"Key: {title}"))
        yield Paragraph(f"{student}. " * bool(student) + f"Made with the seed {seed}.")
        for number, question in enumerate(questions, 1):
            listing = [] if question.figure() else [Preformatted(question.listing)]
            blocks = [*statement(question, number), *listing, *worked_answer(question)]
            yield documents.Together(blocks)
