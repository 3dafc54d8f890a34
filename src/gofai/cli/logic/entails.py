"""`gofai logic entails`"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gofai.cli.logic.options import File, check_one_question, file_and_query, records
from gofai.cli.options import BatchOptions, Json, OptionalTimeLimit, figure_output
from gofai.cli.terminal import is_batch, print_json
from gofai.drawing import save_figure
from gofai.errors import InputError, blaming
from gofai.logic.pictures import refutation_svg
from gofai.logic.problems import THEORY_FILE, THEORY_QUERY, entailment_record
from gofai.logic.reading import read_question

QUERY_HELP = "In quotes, such as 'P22 | P31'. The connectives are ~ & | => <=> forall exists."

Query = Annotated[str | None, typer.Argument(metavar="QUERY", help=QUERY_HELP)]
Why = Annotated[bool, typer.Option("--why", help="Show the resolution proof.")]
Format = Annotated[
    str | None,
    typer.Option("--format", metavar="gofai|aima", help="In aima, small letters are variables."),
]


def entails(
    context: typer.Context,
    first: File = None,
    second: Query = None,
    why: Why = False,
    output: Annotated[Path | None, figure_output("the resolution proof")] = None,
    format: Format = None,
    time_limit: OptionalTimeLimit = None,
    batch: BatchOptions = BatchOptions(),
    json: Json = False,
) -> None:
    """Say whether a query follows from any sentences: yes, no, unknown or contradiction."""
    file, query = file_and_query([first, second, *context.args], THEORY_FILE)
    query = THEORY_QUERY if query is None and not is_batch(file) else query
    if query is not None:
        with blaming("the query"):
            read_question(query, "gofai")
    check_one_question(file, output)
    work = partial(entailment_record, why=why or bool(output), time_limit=time_limit)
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
    if "report" in record:
        return str(record["report"])
    if record["answer"] is None:
        return "limit: no answer within the time limit"
    return f"{record['answer']}, but there was no time to say why"
