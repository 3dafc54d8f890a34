"""Reading a cave from a list of where things are, as two other courses hand them out."""

import re
from collections.abc import Iterator

from gofai.errors import InputError, at_line, misfit, warn
from gofai.wumpus.cave import Cave, Square, dimensions

ENTRY = re.compile(r"(size|wumpus|gold|pit)\s+(\d{1,9})(?:\s+(\d{1,9}))?", re.IGNORECASE)
NUMBER = re.compile(r"-?\d{1,9}")


def significant_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line's number and text, without `#` comments and blank lines."""
    lines = (line.partition("#")[0].strip() for line in text.split("\n"))
    return ((number, line) for number, line in enumerate(lines, 1) if line)


def parse_keywords(text: str) -> Cave:
    """Read Washington State's lines `size N`, `wumpus X Y`, `gold X Y` and `pit X Y`, from 1."""
    pits, single, entries = set[Square](), dict[str, Square](), list[tuple[str, Square, int]]()
    for number, line in significant_lines(text):
        found = ENTRY.fullmatch(line)
        if not found or not (found[3] or found[1].lower() == "size"):
            cause = "positions are listed as size N, wumpus X Y, gold X Y and pit X Y, from 1"
            understood = ", ".join(dict.fromkeys(word for word, _, _ in entries))
            raise misfit(line, cause, example="wumpus 1 3", understood=understood, line=number)
        word, pair = found[1].lower(), (int(found[2]), int(found[3] or found[2]))
        entries.append((word, pair, number))
        if word == "pit":
            pits.add(pair)
        elif single.setdefault(word, pair) is not pair:
            raise InputError(f"a cave has one {word}, and here is a second", line=number)
    for word in "size", "wumpus", "gold":
        if word not in single:
            raise InputError(f"the cave has no line for its {word}")
    (width, height), wumpus, gold = single["size"], single["wumpus"], single["gold"]
    for word, (x, y), number in entries:
        if word != "size" and not (0 < x <= width and 0 < y <= height):
            cause = f"the {word} is outside the {width}x{height} cave, whose squares count from 1"
            raise InputError(cause, line=number)
    return Cave(width=width, height=height, pits=frozenset(pits), wumpus=wumpus, gold=gold)


def parse_numbers(text: str) -> Cave:
    """Read UC Irvine's width and height, wumpus, gold, count of pits and pits; all from 0."""
    words = [(word, number) for number, line in significant_lines(text) for word in line.split()]
    for word, number in words:
        if not NUMBER.fullmatch(word):
            raise misfit(word, "expected a whole number", example="3 1", line=number)
    values, lines = [int(word) for word, _ in words], [number for _, number in words]
    if len(values) < 7 or len(values) != 7 + 2 * values[6]:
        raise InputError(
            "a cave of numbers has width and height, wumpus, gold, the count of pits, and two"
            " numbers for each pit. To draw one, use P, W, G and dots",
            line=lines[min(6, len(lines) - 1)] if lines else None,
        )
    with at_line(lines[0]):
        width, height = dimensions((values[0], values[1]))
    squares = []
    for place in 2, 4, *range(7, len(values), 2):
        x, y = values[place : place + 2]
        outside = f"{x} {y}, counted from 0, is outside the {width}x{height} cave"
        if 0 <= x < width and 0 <= y < height:
            squares.append((x + 1, y + 1))
        elif place < 7:
            raise InputError(outside, line=lines[place])
        else:
            warn(f"a pit is passed over: {outside}", line=lines[place])
    wumpus, gold, *pits = squares
    return Cave(width=width, height=height, pits=frozenset(pits), wumpus=wumpus, gold=gold)
