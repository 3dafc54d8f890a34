"""The operations of each page. They call the library and return plain values for drawing.

`answer` takes a request as JSON, and sends the reply as lines of JSON.

>>> lines = []
>>> answer("wumpus/texts", '{"size": 1}', Job(lines.append))
>>> print(*lines)
{"error":{"cause":"size should be greater than or equal to 2, not '1'"}}
<BLANKLINE>
"""

from importlib import import_module

from gofai.errors import InputError, excerpt
from gofai.lab.work import OPERATIONS, Job, Operation

PAGES = ("search", "wumpus", "games", "maze", "blocks")
SHARED = ("practice", "figures")  # These serve several pages.


def operation_named(name: str) -> Operation:
    """Find an operation such as "search/run". A page's module is loaded when it is first asked."""
    if (page := name.partition("/")[0]) in PAGES + SHARED:
        import_module(f"{__name__}.{page}")
    if name not in OPERATIONS:
        raise InputError(f"the lab has no operation {excerpt(name)}")
    return OPERATIONS[name]


def answer(name: str, request: str, job: Job) -> None:
    """Run the named operation on a request, or refuse it. Either way, the job gets the messages."""
    try:
        operation = operation_named(name)
        query = operation.read(request)
    except InputError as error:
        job.emit("error", {"cause": str(error)})
    else:
        operation.run(query, job)
