"""`gofai logic ask`"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.cli.logic.options import File, Format, check_one_question, file_and_query, records
from gofai.cli.options import BatchOptions, Json, OptionalTimeLimit, figure_output
from gofai.cli.terminal import is_batch, print_json
from gofai.drawing import save_figure
from gofai.errors import InputError
from gofai.logic.pictures import steps_svg
from gofai.logic.problems import EXAMPLE_FILE, EXAMPLE_QUERY, answer_record
from gofai.logic.shell import answers_text

QUERY_HELP = "In quotes, such as 'Safe(?x) & ~Visited(?x)'."

Query = Annotated[str | None, typer.Argument(metavar="QUERY", help=QUERY_HELP)]
Why = Annotated[bool, typer.Option("--why", help="Show the proofs, or the missing premises.")]


def ask(
    context: typer.Context,
    first: File = None,
    second: Query = None,
    why: Why = False,
    output: Annotated[Path | None, figure_output("the first proof")] = None,
    format: Format = None,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    json: Json = False,
) -> None:
    """Find all the answers to a query, from facts and rules."""
    file, query = file_and_query([first, second, *context.args], EXAMPLE_FILE)
    query = EXAMPLE_QUERY if query is None and not is_batch(file) else query
    check_one_question(file, output)
    work = partial(answer_record, why=why or bool(output), time_limit=time_limit)
    for record in records(work, file, query, batch, format=format):
        (print_json if json else print_record)(record)
        if output:
            if not record.get("proofs"):
                raise InputError("is not written, since there is no proof", file=str(output))
            count = len(record["answers"])
            caption = [f"The first of {count:,} answers."] * (count > 1)
            save_figure(steps_svg(record["proofs"][0]["steps"], *caption), output)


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
