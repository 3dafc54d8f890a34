"""`gofai lab`: serve the pages, and open the browser."""

from contextlib import suppress
from threading import Thread
from typing import Annotated

import typer

from gofai.errors import InputError
from gofai.plugins import load_plugin

app = typer.Typer()

Port = Annotated[
    int | None,
    typer.Option(
        "--port",
        metavar="P",
        min=0,
        max=65535,
        help="Listen on this port.  [default: 8642, or any that is free]",
    ),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
OwnHeuristic = Annotated[
    str | None,
    typer.Option(
        "--heuristic",
        metavar="FILE.py:NAME",
        help="Offer your own h(state) or h(state, problem) on the Search page.",
    ),
]


@app.callback(invoke_without_command=True)
def lab(port: Port = None, no_browser: NoBrowser = False, heuristic: OwnHeuristic = None) -> None:
    """See every system think, in the browser."""
    if heuristic is not None and not callable(load_plugin(heuristic)):
        raise InputError("a heuristic must be a function of a state", file=heuristic)

    import webbrowser

    from gofai.lab.server import address_of, create_app, listen, server_for
    from gofai.lab.work import Options

    server = server_for(create_app(Options(heuristic)))
    with listen(port) as listener, suppress(KeyboardInterrupt):
        address = address_of(listener) + ("search/#heuristic=own" if heuristic else "")
        print(f"The lab is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if not no_browser:  # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])
