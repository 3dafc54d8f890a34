"""Reading and writing caves: as JSON, or as a drawn grid.

>>> cave = parse_cave('''
...     .  WG
...     .  P
... ''')
>>> print(cave_json(cave))
{"format": "gofai-cave", "version": 1, "size": 2, "pits": [[2, 1]], "wumpus": [2, 2], "gold": [2, 2]}
"""

import json
import re
from typing import Any, NamedTuple

from gofai.errors import InputError, excerpt
from gofai.text import clean, parse_json
from gofai.wumpus.cave import MAX_SIDE, Cave, Square, dimensions
from gofai.wumpus.pictures import AGENT, ARROWS, KEY

FORMAT, VERSION = "gofai-cave", 1

# Marks that say nothing about the cave: floor, the agent or its start, and a drawn path.
FLOOR = {*".-_·…0AS", *"".join(AGENT.values()).upper(), *ARROWS.values()}
WALL = re.compile(r"[+|][-=+| ]*[-=][+|]|[-=]{3,}|[\u2500-\u257f ]+")
COLUMN_NUMBERS = re.compile(r"1(?:[\s,;]+\d+)*")
ROW_NUMBER = re.compile(r"[1-9]\d*(?=[\s|│,;])")


class Row(NamedTuple):
    line: int
    cells: list[str]


def parse_cave(text: str) -> Cave:
    """The cave in a JSON object or a drawn grid."""
    text = clean(text)
    is_json = text.lstrip().startswith(("{", "["))
    return cave_from_record(parse_json(text)) if is_json else parse_grid(text)


def cave_record(cave: Cave) -> dict[str, Any]:
    """The cave as plain values, ready for JSON."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "size": cave.width if cave.width == cave.height else list(cave.size),
        "pits": [list(pit) for pit in sorted(cave.pits)],
        "wumpus": list(cave.wumpus),
        "gold": list(cave.gold),
    }


def cave_json(cave: Cave) -> str:
    return json.dumps(cave_record(cave))


def cave_from_record(record: object) -> Cave:
    """The cave in a JSON object that has been parsed. Unknown keys are ignored."""
    if not isinstance(record, dict):
        raise InputError('a cave is a JSON object with "size", "pits", "wumpus" and "gold"')
    if record.get("format", FORMAT) != FORMAT:
        raise InputError(f"the format is {excerpt(record['format'])}, not {FORMAT!r}")
    if record.get("version", VERSION) != VERSION:
        version = excerpt(record["version"])
        raise InputError(f"the cave has version {version}; this gofai reads version {VERSION}")
    for key in "size", "pits", "wumpus", "gold":
        if key not in record:
            raise InputError(f'the cave has no "{key}"')
    size, pits = record["size"], record["pits"]
    if not isinstance(pits, list):
        raise InputError('"pits" must be a list of squares, such as [[3, 1], [3, 3]]')
    if not is_whole(size) and not is_pair(size):
        raise InputError(f'"size" must be a whole number or [width, height], not {quoted(size)}')
    width, height = dimensions(int(size) if is_whole(size) else square_of(size, '"size"'))
    return Cave(
        width=width,
        height=height,
        pits=frozenset(square_of(pit, "a pit") for pit in pits),
        wumpus=square_of(record["wumpus"], '"wumpus"'),
        gold=square_of(record["gold"], '"gold"'),
    )


def is_whole(value: object) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())


def is_pair(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and all(map(is_whole, value))


def quoted(value: object) -> str:
    return excerpt(json.dumps(value, default=str))


def square_of(value: Any, what: str) -> Square:
    if not is_pair(value):
        raise InputError(f"{what} must be a square such as [2, 3], not {quoted(value)}")
    if max(map(abs, value)) >= 10**20:
        raise InputError(f"{what} is far over the limit of {MAX_SIDE} squares a side")
    return int(value[0]), int(value[1])


def parse_grid(text: str) -> Cave:
    """The cave in rows of P, W, G and dots, with north at the top."""
    rows = grid_rows(text)
    if not rows:
        raise InputError("there is no cave: give JSON, or draw rows of P, W, G and dots")
    width, height = len(rows[0].cells), len(rows)
    found: dict[str, list[Square]] = {"P": [], "W": [], "G": []}
    for y, row in zip(range(height, 0, -1), rows, strict=True):
        for x, cell in enumerate(row.cells, 1):
            letters = set(cell.upper()) - FLOOR
            if not letters <= found.keys():
                cause = f"{excerpt(cell)} is not a square: use {KEY}, and a dot for nothing"
                raise InputError(cause, line=row.line)
            if {"A", "S"} & set(cell.upper()) and (x, y) != (1, 1):
                raise InputError("the agent must start at the bottom left", line=row.line)
            for letter in letters:
                found[letter].append((x, y))
        if len(row.cells) != width:
            cause = f"this row has {len(row.cells)} squares, but the first has {width}"
            raise InputError(cause, line=row.line)
        for letter in "WG":
            if len(found[letter]) > 1:
                raise InputError(f"a cave has one {letter}, and here is a second", line=row.line)
    for letter, thing in ("W", "wumpus"), ("G", "gold"):
        if not found[letter]:
            raise InputError(f"the cave has no {thing}: mark its square with {letter}")
    pits, [wumpus], [gold] = frozenset(found["P"]), found["W"], found["G"]
    return Cave(width=width, height=height, pits=pits, wumpus=wumpus, gold=gold)


def grid_rows(text: str) -> list[Row]:
    """The rows of squares, without comments, walls, numbers and the key."""
    rows: list[Row] = []
    for number, whole in enumerate(text.split("\n"), 1):
        line = whole.partition("#")[0].strip()
        if not line or line.startswith((KEY, "```")) or COLUMN_NUMBERS.fullmatch(line):
            continue
        if not WALL.fullmatch(line):
            label = ROW_NUMBER.match(line)
            rows.append(Row(number, cells_of(line[label.end() if label else 0 :].strip())))
            if max(len(rows), len(rows[-1].cells)) > MAX_SIDE:
                cause = f"the size is over the limit of {MAX_SIDE} squares a side"
                raise InputError(cause, line=number)
    return rows


def cells_of(line: str) -> list[str]:
    """A row's squares: between bars, commas or spaces, or else one to a character."""
    inside = line.replace("│", "|").removeprefix("|").removesuffix("|")
    for separator in "|,;":
        if separator in inside:
            return [cell.replace(" ", "").strip('"\t') for cell in inside.split(separator)]
    words = inside.split()
    return words if len(words) > 1 or inside != line else list(inside.replace("…", "..."))
