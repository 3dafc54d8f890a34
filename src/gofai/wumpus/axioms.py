"""The physics of a cave as sentences for `entails` (Russell and Norvig, section 7.7.1).

>>> from gofai.logic import entails
>>> print(entails(cave_axioms(4) + "~Breeze(Cell 11)", "~Pit(Cell 12)"))
yes
"""

from collections.abc import Iterable
from itertools import combinations, product

from gofai.wumpus.cave import HOME, Size, Square, around, dimensions
from gofai.wumpus.rules import RuleSet, rule_set
from gofai.wumpus.trace import cell_name


def cave_axioms(size: Size = 4, rules: str | RuleSet = "aima") -> str:
    """Write the axioms of Pit, Breeze, Wumpus and Nasty in a cave of this size, one a line.

    `Wumpus` is where it is, dead or alive. `Nasty` is where it smells while it lives.
    """
    (width, height), lingers = dimensions(size), rule_set(rules).stench_lingers
    columns, rows = range(1, width + 1), range(1, height + 1)
    lines = [f"~Pit({cell_name(HOME)})", f"~Wumpus({cell_name(HOME)})"]
    for x, y in product(columns, rows):
        here = cell_name((x, y))
        near = [s for s in around((x, y)) if s[0] in columns and s[1] in rows]
        lines.append(f"Breeze({here}) <=> ({any_of('Pit', near)})")
        lines.append(f"Nasty({here}) <=> ({any_of('Wumpus', near + [(x, y)] * lingers)})")
        lines.append(f"Wumpus({here}) <=> (WumpusColumn({x}) & WumpusRow({y}))")
    # One column and one row make exactly one wumpus, in far fewer sentences than each pair would.
    for name, numbers in ("WumpusColumn", columns), ("WumpusRow", rows):
        lines.append(" | ".join(f"{name}({n})" for n in numbers))
        lines += [f"~{name}({a}) | ~{name}({b})" for a, b in combinations(numbers, 2)]
    return "\n".join(lines) + "\n"


def any_of(predicate: str, squares: Iterable[Square]) -> str:
    """Write the disjunction of a predicate over these squares, or "False" if there are none."""
    return " | ".join(f"{predicate}({cell_name(square)})" for square in squares) or "False"
