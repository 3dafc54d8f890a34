"""Keep blueprints on disk, so that a game is grounded only once.

A file is named by a hash of the rules and of the builder's own source. It holds a line with the
format's version, a checksum of the name and the content, and then the packed blueprint. Kernels do
not check the instructions that they run, so a file with a wrong checksum is ignored. Reading a file
executes no code.
"""

import json
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from gofai.errors import InputError
from gofai.files import write_file
from gofai.games import dependencies, terms
from gofai.games.circuit import layout
from gofai.games.circuit.layout import Blueprint
from gofai.logic import rules, strata
from gofai.logic import terms as unification
from gofai.logic.rules import Rule
from gofai.logic.terms import Term

HEADER = b"gofai circuit 1\n"
MAX_BYTES = 256 * 2**20
NAME = "[0-9a-f]" * 64 + ".circuit"  # Nothing else in the folder is ever removed.


def pack(blueprint: Blueprint) -> bytes:
    """Compress a blueprint: a line of JSON with the terms, and then the code."""
    names = [blueprint.facts, blueprint.moves, blueprint.goals, blueprint.percepts]
    return zlib.compress(json.dumps(names).encode() + b"\n" + blueprint.code, level=1)


def unpack(packed: bytes) -> Blueprint:
    """Decompress and parse a blueprint from the cache."""

    def read(items: Any) -> list[Term]:
        """Convert JSON's nested lists back to terms."""
        return [item if isinstance(item, str) else tuple(read(item)) for item in items]

    names, _, code = zlib.decompress(packed).partition(b"\n")
    facts, *by_role = json.loads(names)
    moves, goals, percepts = (list(map(read, lists)) for lists in by_role)
    return Blueprint(code, read(facts), moves, goals, percepts, builder_source())


def path_for(game: Sequence[Rule]) -> Path | None:
    """Name the file for the blueprint of some rules, or None if `GOFAI_CACHE` is `off`."""
    setting = os.environ.get("GOFAI_CACHE")
    if setting and setting.lower() == "off":
        return None
    folder = Path(setting).expanduser() if setting else user_cache_path("gofai", appauthor=False)
    key = sha256(builder_source() + ascii([(rule.head, rule.body) for rule in game]).encode())
    return folder / "circuits" / f"{key.hexdigest()}.circuit"


@cache
def builder_source() -> bytes:
    """Hash the code that decides what a blueprint holds: these modules, and clingo's version."""
    own = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    modules = layout, terms, dependencies, rules, strata, unification
    used = [Path(str(module.__file__)) for module in modules]
    sources = b"".join(path.read_bytes() for path in own + used)
    return sha256(sources + version("clingo").encode()).digest()


def header_for(path: Path, packed: bytes) -> bytes:
    """Make the start of a file: the format's version, and the checksum."""
    return HEADER + sha256(path.name.encode() + packed).digest()


def load(path: Path) -> bytes | None:
    """Read a packed blueprint. Return None if its file is missing or fails the checksum."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    packed = data[len(header_for(path, b"")) :]
    if not data.startswith(header_for(path, packed)):
        return None
    with suppress(OSError):
        os.utime(path)
    return packed


def save(path: Path, packed: bytes) -> None:
    """Save a blueprint if the disk allows it, and delete the least recently used to make room."""
    with suppress(OSError, InputError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(path, header_for(path, packed) + packed)
        files = {file: file.stat() for file in path.parent.glob(NAME)}
        total = 0
        for file in sorted(files, key=lambda file: -files[file].st_mtime_ns):
            total += files[file].st_size
            if total > MAX_BYTES:
                file.unlink(missing_ok=True)
