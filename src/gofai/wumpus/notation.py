"""Reading and writing caves: as JSON, or as a drawn grid.

>>> cave = parse_cave('''
...     .  WG
...     .  P
... ''')
>>> cave.size, cave.wumpus, cave.gold, set(cave.pits)
((2, 2), (2, 2), (2, 2), {(2, 1)})
"""

import json
from typing import Any

from gofai.errors import InputError, excerpt
from gofai.text import check_format, clean, parse_json
from gofai.wumpus.cave import MAX_SIDE, Cave, Square, dimensions
from gofai.wumpus.grid import parse_grid

FORMAT, VERSION = "gofai-cave", 1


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
    check_format(record, FORMAT, VERSION)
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
