"""Reading and writing caves: as JSON, as a drawn grid, or as other courses list them.

>>> cave = parse_cave('''
...     .  WG
...     .  P
... ''')
>>> cave.size, cave.wumpus, cave.gold, set(cave.pits)
((2, 2), (2, 2), (2, 2), {(2, 1)})
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.text import JSON_KEY, check_format, clean, read_json, validated
from gofai.wumpus.cave import Cave, Square
from gofai.wumpus.grid import is_dotted, parse_dotted, parse_grid
from gofai.wumpus.lists import parse_keywords, parse_numbers, significant_lines

FORMAT, VERSION = "gofai-cave", 1
AT_HOME = [1, 1], {"x": 1, "y": 1}
POSITION = re.compile(r"(?i)(size|wumpus|gold|pit)\W+\d|[a-z]\W+(0\W+)?[1-9]")  # Not a row: W 0 0.


def parse_cave(text: str, format: str | None = None) -> Cave:
    """Read a cave in one of the `FORMATS`, which by default is detected."""
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a cave, not {excerpt(text)}")
    if format is not None and format not in FORMATS:
        raise InputError(f"unknown format {excerpt(format)}: use {', '.join(FORMATS)}")
    text = clean(text)
    return FORMATS[format or format_of(text)](text)


def format_of(text: str) -> str:
    """Detect a cave's format from its text: json, keywords, numbers, dotted or grid."""
    if text.lstrip().startswith(("{", "[")) or JSON_KEY.search(text):
        return "json"
    lines = [line for _, line in significant_lines(text)]
    if any(map(POSITION.match, lines)):
        return "keywords"
    if lines and all(re.fullmatch(r"[-\s]*\d[-\d\s]*", line) for line in lines):
        return "numbers"
    return "dotted" if is_dotted(text) else "grid"


def as_cave(cave: object) -> Cave:
    """Convert a cave that is given as text, rows or a JSON object to a `Cave`."""
    match cave:
        case Cave():
            return cave
        case str():
            return parse_cave(cave)
        case dict():
            return cave_from_record(cave)
        case [str(), *_] | [[str(), *_], *_]:
            rows: Any = cave
            return parse_cave(
                "\n".join(r if isinstance(r, str) else ",".join(map(str, r)) for r in rows)
            )
    raise TypeError(f"expected a Cave, or its text or rows, not {excerpt(cave)}")


def cave_record(cave: Cave) -> dict[str, Any]:
    """Return the cave as plain values, ready for JSON."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "size": cave.width if cave.width == cave.height else list(cave.size),
        "pits": [list(pit) for pit in sorted(cave.pits)],
        "wumpus": list(cave.wumpus),
        "gold": list(cave.gold),
    }


def cave_json(cave: Cave) -> str:
    return json.dumps(cave_record(as_cave(cave)))


@dataclass
class CaveRecord:
    size: tuple[int, int]
    pits: list[Square]
    wumpus: Square
    gold: Square


def cave_from_record(record: object) -> Cave:
    """Make the cave of a parsed JSON object. Unknown keys are ignored."""
    if not isinstance(record, dict):
        raise InputError('a cave is a JSON object with "size", "pits", "wumpus" and "gold"')
    check_format(record, FORMAT, VERSION)
    if type(side := record.get("size", [])) in (int, float):
        record = record | {"size": (side, side)}
    elif not isinstance(side, list | tuple):
        raise InputError(f"size should be a number or [width, height], not {json.dumps(side)[:40]}")
    for key in "agent", "start":
        if isinstance(record.get(key), list | dict) and record[key] not in AT_HOME:
            raise InputError(f'"{key}" is {excerpt(record[key])}, but the agent starts at [1, 1]')
    found = validated(CaveRecord, record)
    (width, height), pits = found.size, frozenset(found.pits)
    return Cave(width=width, height=height, pits=pits, wumpus=found.wumpus, gold=found.gold)


FORMATS: dict[str, Callable[[str], Cave]] = {
    "json": lambda text: read_json(text, cave_from_record),
    "grid": parse_grid,
    "dotted": parse_dotted,
    "keywords": parse_keywords,
    "numbers": parse_numbers,
}
