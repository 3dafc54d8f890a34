"""Read the ground program that clingo writes in its format aspif, which has a statement a line.

A rule is `1 0 1 HEAD 0 COUNT LITERAL...`, an atom's name is `4 LENGTH NAME COUNT LITERAL...`, and
an external atom is `5 ATOM VALUE`.

The first atoms are *tags*, which always hold. Each rule that depends on the state or the move has
its own tag as a premise. So even an unfinished program shows which rule has the most instances.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

PROGRAM, LINES = "program.aspif", "lines.json"  # The files in the folder of a grounding.
DECODER = json.JSONDecoder()  # The quickest way from text to lists of numbers.
SAMPLES, SAMPLE_BYTES = 200, 2000


class Definitions:
    """The rules for each atom. They are kept as text until asked for, which takes far less room."""

    def __init__(self, atoms: int) -> None:
        self.atoms = atoms  # All are below this number.
        self.texts: dict[int, bytearray] = defaultdict(bytearray)

    def of(self, atom: int) -> list[list[int]]:
        """Parse an atom's bodies, in which a negative number is a negated atom."""
        text = self.texts.get(atom, b"").decode().replace(" ", ",").replace("\n", "],[")
        bodies: list[list[int]] = DECODER.raw_decode(f"[[{text}]]")[0]
        return bodies[:-1]


class Statements(NamedTuple):
    """A ground program as read from clingo: its rules, its external atoms and its atoms' names."""

    definitions: Definitions
    externals: list[int]
    names: dict[int, bytes]


def read_program(folder: Path, atoms: int) -> Statements:
    """Parse clingo's ground program. Number its named facts, which have none, from `atoms` on."""
    definitions, externals, names, line = Definitions(atoms), [], {}, b""
    texts = definitions.texts
    with (folder / PROGRAM).open("rb") as file:
        for line in file:
            words = line.split(maxsplit=6)
            if words[0] == b"1":
                texts[int(words[3])] += words[6] if len(words) > 6 else b"\n"
            elif words[0] == b"5":
                externals.append(int(words[1]))
            elif words[0] == b"4" and len(words) == 5:
                names[int(words[4])] = words[2]
            elif words[0] == b"4":
                names[definitions.atoms], texts[definitions.atoms] = words[2], bytearray(b"\n")
                definitions.atoms += 1
    if line.strip() != b"0":
        raise OSError("the ground program was cut short: the disk may be full")
    return Statements(definitions, externals, names)


def note_lines(folder: Path, lines: Sequence[int | None]) -> None:
    """Record the source lines of the rules to be ground next, for `costliest_rule` to read."""
    (folder / LINES).write_text(json.dumps(lines))


def costliest_rule(folder: Path) -> tuple[int | None, bool]:
    """Find the source line of the rule to blame for a grounding that was too large.

    If one rule was being ground alone, return its line and True. Otherwise sample the output, and
    return the line of the rule with most instances, or None, and False.
    """
    try:
        lines: list[int | None] = json.loads((folder / LINES).read_bytes())
        if len(lines) == 1:
            return lines[0], True
        size, samples = (folder / PROGRAM).stat().st_size, []
        with (folder / PROGRAM).open("rb") as file:
            for place in range(0, size, max(SAMPLE_BYTES, size // SAMPLES)):
                file.seek(place)
                samples += file.read(SAMPLE_BYTES).splitlines()[1:-1]
    except (OSError, ValueError):
        return None, False
    premises = (int(word) for rule in samples if rule[:1] == b"1" for word in rule.split()[6:])
    counts = Counter(lines[atom - 1] for atom in premises if 0 < atom <= len(lines))
    return max(counts, key=counts.__getitem__, default=None), False
