"""`gofai game serve`."""

import logging
import re
from typing import Annotated

import typer

from gofai.cli.game.shared import Engine, EngineName, PlayerThreads
from gofai.cli.options import OptionalSeed
from gofai.cli.terminal import notice
from gofai.errors import InputError
from gofai.games.matches.seats import local_player


def serve(
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 picks one.")] = 9147,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    player: Annotated[str, typer.Option("--player", metavar="PLAYER", help="Who plays.")] = "auto",
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="For INFO.")] = "gofai",
    seed: OptionalSeed = None,
    threads: PlayerThreads = 1,
    memory_limit: Annotated[
        int | None,
        typer.Option(metavar="MB", min=1, help="For the tree of auto or mcts: 1,024 unless given."),
    ] = None,
    engine: Engine = EngineName.AUTO,
) -> None:
    """Be a player on the GGP protocol, for ggp-base's host or `gofai game match`."""
    from gofai.games.matches.server import Server
    from gofai.games.matches.service import Service
    from gofai.games.matches.session import Entrant

    if not re.fullmatch(r"[^\s();]+", name):
        raise InputError("the name must be one word, with no brackets or semicolons")
    kind, effort = local_player(player)
    if threads > 1:
        kind = kind.configured(threads=threads)
    if memory_limit:
        kind = kind.configured(megabytes=memory_limit)
    service = Service(Entrant(kind=kind, effort=effort, name=name, engine=str(engine), seed=seed))
    with Server(service, host, port) as server:
        logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
        address = f"http://{f'[{host}]' if ':' in host else host}:{server.port}"
        notice(f"{player} is playing at {address} (Ctrl-C stops it)")
        service.warm_up()
        try:
            server.serve_forever()
        finally:  # Or Python would wait for the search's threads before it exits.
            if session := service.current():
                session.end("the server has stopped")
