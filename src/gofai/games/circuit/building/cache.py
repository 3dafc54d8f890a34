"""Blueprints kept on disk, so that a game is ground only once.

A file is named by a hash of the rules and of the builder's own source. It holds a line with the
format's version, a checksum of that name and the rest, and then the packed blueprint. Kernels trust
their code, so a file that does not match is passed over. Reading one runs nothing.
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
from gofai.games import terms, validation
from gofai.games.circuit import layout
from gofai.games.circuit.layout import Blueprint
from gofai.logic import rules, strata
from gofai.logic import terms as unification
from gofai.logic.rules import Rule
from gofai.logic.terms import Term

HEADER = b"gofai circuit 1\n"
MOST_BYTES = 256 * 2**20
NAME = "[0-9a-f]" * 64 + ".circuit"  # Nothing else in the folder is ever removed.


def pack(blueprint: Blueprint) -> bytes:
    """Compress a blueprint: a line of JSON with the terms, and then the code."""
    names = [blueprint.facts, blueprint.moves, blueprint.goals, blueprint.percepts]
    return zlib.compress(json.dumps(names).encode() + b"\n" + blueprint.code, level=1)


def unpack(packed: bytes) -> Blueprint:
    def read(items: Any) -> list[Term]:
        return [item if isinstance(item, str) else tuple(read(item)) for item in items]

    names, _, code = zlib.decompress(packed).partition(b"\n")
    facts, *by_role = json.loads(names)
    moves, goals, percepts = (list(map(read, lists)) for lists in by_role)
    return Blueprint(code, read(facts), moves, goals, percepts, builder_source())


def place_of(game: Sequence[Rule]) -> Path | None:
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
    modules = layout, terms, validation, rules, strata, unification
    used = [Path(str(module.__file__)) for module in modules]
    sources = b"".join(path.read_bytes() for path in own + used)
    return sha256(sources + version("clingo").encode()).digest()


def seal(path: Path, packed: bytes) -> bytes:
    return HEADER + sha256(path.name.encode() + packed).digest()


def fetch(path: Path) -> bytes | None:
    """Read the packed blueprint, unless its file is missing, damaged or another's."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    packed = data[len(seal(path, b"")) :]
    if not data.startswith(seal(path, packed)):
        return None
    with suppress(OSError):
        os.utime(path)
    return packed


def keep(path: Path, packed: bytes) -> None:
    """Save a blueprint if the disk allows it. Those that were used longest ago make room."""
    with suppress(OSError, InputError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(path, seal(path, packed) + packed)
        files = {file: file.stat() for file in path.parent.glob(NAME)}
        total = 0
        for file in sorted(files, key=lambda file: -files[file].st_mtime_ns):
            total += files[file].st_size
            if total > MOST_BYTES:
                file.unlink(missing_ok=True)
