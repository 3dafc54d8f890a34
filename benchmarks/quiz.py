"""How long a class's worksheets and keys take."""

from benchmarks.measure import Table, cpu_seconds
from gofai.drawing.documents import document_bytes
from gofai.quiz import TOPICS, sheets

STUDENTS, QUESTIONS = 100, 2


def write_class(topic, algorithm):
    made = [
        sheets.make_sheet([topic], QUESTIONS, number, student=str(number), algorithm=algorithm)
        for number in range(STUDENTS)
    ]
    for blocks in sheets.worksheet(made, "Quiz"), sheets.answer_key(made, "Quiz", 0):
        document_bytes(list(blocks), "pdf", title="Quiz")


def run():
    kinds = [("search", "ucs"), ("search", "astar"), *((topic, None) for topic in TOPICS[1:])]
    seconds = [cpu_seconds(lambda kind=kind: write_class(*kind), repeats=1) for kind in kinds]
    yield Table(
        "A class's worksheets",
        f"Processor seconds for {STUDENTS} sheets of {QUESTIONS} questions and their keys, as PDF. "
        "No peer makes such questions.",
        [algorithm or topic for topic, algorithm in kinds],
        [[f"{each:.0f}" for each in seconds]],
    )
