"""Finding code that resembles a classmate's, or gofai's own. A match is a hint, and not proof.

As in MOSS, code is reduced to its tokens without the names, each k-gram of that is hashed, and
winnowing picks some hashes as fingerprints. Those of the starter code are left out.
"""

import ast
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import gofai
from gofai.course.grading.downloads.sources import parsed
from gofai.course.grading.downloads.submissions import RULES
from gofai.text import read_text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Fingerprints: TypeAlias = "NDArray[np.uint32]"  # Sorted, and all different.

K_GRAM = 25  # Characters of reduced code. A shorter match is chance.
WINDOW = 4
MIN_SHARED = 60  # Fingerprints: about eight lines.
MIN_SHARE = 0.6  # Of the shorter of the two.
MAX_CHARACTERS = 200_000
MAX_NAMED = 3
DOCUMENTED = ast.Module, ast.ClassDef, ast.FunctionDef


def plain_python(source: str) -> str:
    """Remove docstrings and annotations, which are the first things that a copier changes."""
    if (tree := parsed(source)) is None:
        return source
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, DOCUMENTED) and ast.get_docstring(node):
            del node.body[0]
    try:
        return ast.unparse(tree)
    except (RecursionError, ValueError):
        return source


@cache
def starter_hashes(starters: tuple[str, ...]) -> frozenset[int]:
    """Collect the k-gram hashes of the starter files, read both as Python and as game rules."""
    return frozenset(h for text in starters for kind in (".py", ".kif") for h in hashes(kind, text))


def is_rules(path: str) -> bool:
    """Tell whether a file's extension is that of game rules."""
    return path.lower().endswith(RULES)


def hashes(path: str, source: str) -> list[int]:
    """Hash each k-gram of the normalised code, for finding copies.

    Rules keep their names, or all versions of a game would look alike.
    """
    from copydetect.utils import filter_code  # type: ignore[import-untyped]

    if is_rules(path):
        reduced = re.sub(r"[;%].*|\s+|(?<=\?)\w+", "", source[:MAX_CHARACTERS]).lower()
    else:
        reduced, _ = filter_code(plain_python(source[:MAX_CHARACTERS]), path, "python")
        reduced = re.sub('["S]+', "S", reduced)
    data = reduced.encode(errors="replace")
    return [zlib.crc32(data[start : start + K_GRAM]) for start in range(len(data) - K_GRAM + 1)]


def fingerprints(code: Mapping[str, str], starters: tuple[str, ...]) -> Fingerprints:
    """Compute the fingerprints of some source files, without those of the starters."""
    import numpy as np

    found: set[int] = set()
    for path, source in code.items():
        if len(source) > 2 * MIN_SHARED + K_GRAM and source not in starters:
            from copydetect.utils import winnow

            with suppress(Exception):  # A file that the lexer cannot take must not stop the class.
                if len(every := hashes(path, source)) > WINDOW:
                    found.update(winnow(np.array(every), WINDOW)[0].tolist())
    return np.array(sorted(found and found - starter_hashes(starters)), dtype=np.uint32)


def similarity(ours: Fingerprints, theirs: Fingerprints) -> float:
    """Return the share of the shorter program that is in both, or 0 if it is too small to note."""
    import numpy as np

    shared = len(np.intersect1d(ours, theirs, assume_unique=True))
    part = shared / max(1, min(len(ours), len(theirs)))
    return part if shared >= MIN_SHARED and part >= MIN_SHARE else 0.0


@cache
def gofai_fingerprints(
    patterns: tuple[str, ...], starters: tuple[str, ...]
) -> dict[str, Fingerprints]:
    """Compute the fingerprints of each of gofai's own files that matches a pattern."""
    home = Path(gofai.__file__).parent
    paths = {p.relative_to(home.parent).as_posix(): p for each in patterns for p in home.glob(each)}
    return {name: fingerprints({name: read_text(paths[name])}, starters) for name in sorted(paths)}


def resemblances(ours: Fingerprints, others: Iterable[tuple[str, Fingerprints]]) -> Iterator[str]:
    """Yield a note that names the most similar of the other programs, if any is similar."""
    parts = [(similarity(ours, theirs), name) for name, theirs in others]
    close = [f"{name} ({part:.0%})" for part, name in sorted(parts, key=lambda p: -p[0]) if part]
    if close:
        more = f" and {len(close) - MAX_NAMED} more" if close[MAX_NAMED:] else ""
        names = ", ".join(close[:MAX_NAMED])
        yield f"may be a copy: beyond the starter, it resembles {names}{more}"


class Copies:
    """The fingerprints of a class: a few kilobytes for each submission."""

    def __init__(
        self,
        names: Sequence[str],
        code: Iterable[Mapping[str, str]],
        starters: tuple[str, ...],
        shipped: tuple[str, ...],
    ) -> None:
        self.names, self.starters, self.shipped = names, starters, shipped
        # Python and rules are compared separately, so that honest work on one cannot hide a copy.
        self.prints: list[tuple[Fingerprints, Fingerprints]] = []
        for files in code:
            rules = {path: text for path, text in files.items() if is_rules(path)}
            python = {path: text for path, text in files.items() if path not in rules}
            self.prints.append((fingerprints(python, starters), fingerprints(rules, starters)))

    def of_classmates(self, index: int) -> Iterator[str]:
        """Describe each close resemblance between one submission and a classmate's."""
        others = [n for n in range(len(self.names)) if n != index]
        for kind, ours in enumerate(self.prints[index]):
            if len(ours) >= MIN_SHARED:
                theirs = ((self.names[n], self.prints[n][kind]) for n in others)
                yield from resemblances(ours, theirs)

    def of_gofai(self, index: int) -> Iterator[str]:
        """Describe each close resemblance between one submission and gofai's own source."""
        for ours in self.prints[index]:
            if len(ours) >= MIN_SHARED:
                theirs = gofai_fingerprints(self.shipped, self.starters)
                yield from resemblances(ours, theirs.items())
