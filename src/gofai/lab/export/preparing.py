"""What runs once under Pyodide, so that no user has to wait for it.

The pages' first requests are answered here, and the modules that they load are compiled.
"""

import json
import marshal
import re
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gofai.lab.api import PAGES, SHARED
from gofai.lab.browser import respond

METADATA = re.compile(r"__pycache__|\.dist-info/")
UNUSED = "bin/", "pydantic/v1/", "lark/tools/", "gofai/lab/export/"
TIMING = re.compile(r'(?<="seconds":)[\d.e-]+')  # No page shows it, and it differs every time.
MAZE = "1 5 5 1 2 4\n4 1 1 4 2 4\n4 4 1 3 3 5\n4 2 1 3 4 2\n1 4 2 1 4 3\n4 3 2 5 4 G"


def open_pages(ask: Callable[..., Any]) -> None:
    """Make the requests that each page makes when it is opened with its default settings."""
    world = {"kind": "mission", "text": "", "size": 4, "seed": 0}
    ask("search/menu")
    ask("search/world", **world)
    ask("search/run", **world, algorithm="astar", heuristic="tour", depth=20, weight=2)

    cave = {"cave": "textbook", "size": 4, "seed": 7, "text": ""}
    agent = {"rules": "aima", "policy": "cautious", "walls_known": True, "knowledge": ""}
    ask("wumpus/texts", **cave)
    ask("wumpus/play", **cave, **agent, moves=[], first=0, last=None)

    [text] = [game["text"] for game in ask("games/menu") if game["name"] == "tictactoe"]
    marks = [f"(mark {row} {column})" for row in "123" for column in "123"][:7]
    steps = [f"noop {mark}" if turn % 2 else f"{mark} noop" for turn, mark in enumerate(marks)]
    ask("games/rules", text=text)
    ask("games/follow", text=text, steps=[], onward="first")
    ask("games/why", text=text, steps=steps, atom="terminal", moving=False)

    ask("maze/open", text=MAZE)
    ask("maze/play", text=MAZE, path=[])

    ask("blocks/plan", task="deadlocks", size=10, seed=1, text="")


def prepare(folder: str) -> None:
    """Write the examples' answers, and the archives of Python, into the site's `runtime`."""
    runtime, packages = Path(folder, "files/runtime"), Path(folder, "packages")
    examples = []

    def ask(name: str, /, **query: object) -> Any:
        """Run an operation, save its messages as a ready-made answer, and return its result."""
        lines: list[str] = []
        respond(name, json.dumps(query), "", lines.append)
        last = json.loads(lines[-1])
        if "result" not in last:
            raise RuntimeError(f"{name}: {last}")
        kept = [TIMING.sub("0", line) for line in lines if not line.startswith('{"progress"')]
        examples.append({"name": name, "query": query, "lines": kept})
        return last["result"]

    open_pages(ask)
    for page in PAGES + SHARED:
        import_module(f"gofai.lab.api.{page}")
    (runtime / "examples.json").write_text(json.dumps(examples), "utf-8")
    names = [f.relative_to(packages).as_posix() for f in packages.rglob("*") if f.is_file()]
    wanted = [name for name in names if not (name.startswith(UNUSED) or METADATA.search(name))]
    pack(runtime / "packages.zip", ((name, (packages / name).read_bytes()) for name in wanted))
    with ZipFile(Path(folder, "python_stdlib.zip")) as stdlib:
        pack(runtime / "python_stdlib.zip", ((n, stdlib.read(n)) for n in stdlib.namelist()))


def pack(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write an archive with each loaded module compiled. The same files give the same bytes."""
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files):
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and module in sys.modules:
                code = marshal.dumps(compile(data, name, "exec"))
                archive.writestr(ZipInfo(f"{name}c"), MAGIC_NUMBER + bytes(12) + code, ZIP_DEFLATED)
            else:
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)  # A bare ZipInfo has no time.
