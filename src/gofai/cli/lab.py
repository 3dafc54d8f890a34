"""`gofai lab`: serve the pages, and open the browser; or `export` them as a site."""

from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from gofai.cli.options import Json
from gofai.cli.terminal import notice, print_json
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
def lab(
    context: typer.Context,
    port: Port = None,
    no_browser: NoBrowser = False,
    heuristic: OwnHeuristic = None,
) -> None:
    """See every system think, in the browser."""
    if context.invoked_subcommand:
        if port is not None or heuristic:
            raise InputError("--port and --heuristic are for the served lab, not for an export")
        return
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


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the site.")],
    as_json: Json = False,
) -> None:
    """Write the lab as a static site, which runs in the reader's browser. It needs Node.js."""
    from gofai.lab import export as site

    size = site.export(folder, report=lambda doing: notice(f"{doing}."))
    if as_json:
        print_json({"folder": str(folder), "bytes": size})
    else:
        print(f"The site is in {folder}: {size / 1e6:.1f} MB. Put it on any file server.")
        print(f'To try it here: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
