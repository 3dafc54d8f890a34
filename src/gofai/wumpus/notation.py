"""Reading and writing caves: as JSON, or as a drawn grid.

>>> cave = parse_cave('''
...     .  WG
...     .  P
... ''')
>>> cave.size, cave.wumpus, cave.gold, set(cave.pits)
((2, 2), (2, 2), (2, 2), {(2, 1)})
"""

import json
from dataclasses import dataclass
from typing import Any

from gofai.errors import InputError
from gofai.text import check_format, clean, parse_json, validated
from gofai.wumpus.cave import Cave, Square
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


@dataclass
class CaveRecord:
    size: tuple[int, int]
    pits: list[Square]
    wumpus: Square
    gold: Square


def cave_from_record(record: object) -> Cave:
    """The cave in a JSON object that has been parsed. Unknown keys are ignored."""
    if not isinstance(record, dict):
        raise InputError('a cave is a JSON object with "size", "pits", "wumpus" and "gold"')
    check_format(record, FORMAT, VERSION)
    if type(side := record.get("size")) in (int, float):
        record = record | {"size": (side, side)}
    found = validated(CaveRecord, record)
    (width, height), pits = found.size, frozenset(found.pits)
    return Cave(width=width, height=height, pits=pits, wumpus=found.wumpus, gold=found.gold)
