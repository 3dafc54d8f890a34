"""The served player against the first release's, taken from git. It takes about 15 minutes."""

import io
import os
import re
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.measure import Table
from gofai.games import Game
from gofai.games.matches import Clocks, Match

FIRST_RELEASE = "27edcbd"
PROJECT = Path(__file__).parent.parent
NAMES = "connect4", "breakthrough", "reversi", "goofspiel"
GAMES = 6
START, PLAY = 10, 1
COMPILING = 300  # The start clock of a first match, which gives both time to compile.


@contextmanager
def served(source: Path, log: Path) -> Iterator[str]:
    """The address of the default player of some source."""
    command = [sys.executable, "-m", "gofai", "game", "serve", "--port", "0"]
    env = os.environ | {"PYTHONPATH": str(source)}
    with log.open("w") as said, subprocess.Popen(command, env=env, stderr=said) as server:
        try:
            while not (address := re.search(r"http://\S+(?= )", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield address[0]
        finally:
            server.terminate()


def duel(game: Game, new: str, old: str, seed: int) -> tuple[float, int]:
    """The new player's share of one match, and the moves of either that had to be replaced."""
    side, clocks = seed % 2, Clocks(start=START, play=PLAY)
    record = Match(game, [old, new] if side else [new, old], clocks=clocks, seed=seed).run()
    assert record.goals
    seated = [record.goals[game.roles.index(role)] or 0 for role in game.description.seated_roles]
    lead = seated[side] - seated[1 - side]
    return (1 + (lead > 0) - (lead < 0)) / 2, len(record.faults)


def run(games: int = GAMES, names: tuple[str, ...] = NAMES) -> list[Table]:
    command = ["git", "-C", str(PROJECT), "archive", FIRST_RELEASE, "src"]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    rows = []
    with TemporaryDirectory() as name, tarfile.open(fileobj=io.BytesIO(archive)) as release:
        folder = Path(name)
        release.extractall(folder, filter="data")
        with (
            served(PROJECT / "src", folder / "new.log") as new,
            served(folder / "src", folder / "old.log") as old,
        ):
            Match(Game.load("nim"), [new, old], clocks=Clocks(start=COMPILING, play=PLAY)).run()
            for name in names:
                game = Game.load(name)
                shares, faults = zip(*(duel(game, new, old, n) for n in range(games)), strict=True)
                counts = map(shares.count, (1, 0.5, 0))
                rows.append([name, f"{fmean(shares):.0%}", *counts, sum(faults)])
    method = (
        f"{games} games each with sides swapped, over the GGP protocol, with {START} s to start "
        f"and {PLAY} s a move. Each is the default player of `game serve`, on one thread."
    )
    header = ["game", "auto's score", "won", "drawn", "lost", "late or illegal moves"]
    return [Table("auto against the first release", method, header, rows)]
