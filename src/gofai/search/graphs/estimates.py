"""A file of estimates: `A 2`, `A, 2`, `A = 2`, `A: 2` or `h(A) = 2` on each line, or JSON."""

import re

from gofai.errors import InputError, at_line, excerpt, warn
from gofai.search.graphs.draft import Draft, number_of
from gofai.search.graphs.table import lines_of
from gofai.text import clean, parse_json, validated

ENTRY = re.compile(r'(?:h *\((.+)\)|"(.+)"|(.+?))[\s,;|:=]+"?([-+.]?\d[^\s;|"]*)"?', re.IGNORECASE)


def parse_estimates(text: str) -> dict[str, float]:
    r"""The h value of each node that a text names.

    >>> parse_estimates("New Town 4\nG 0\nEND OF INPUT")
    {'New Town': 4, 'G': 0}
    """
    text, draft = clean(text), Draft()
    if text.lstrip().startswith("{"):
        given = validated(dict[str, float], parse_json(text))
        return {node: number_of(str(h), f"h of {excerpt(node)}") for node, h in given.items()}
    for number, line in lines_of(text):
        with at_line(number):
            if found := ENTRY.fullmatch(line.strip(" \t,;|")):
                if "," in found[4] and "," in line[: found.start(4)] and '"' not in line:
                    raise InputError("has more than one figure: an estimate is NODE H, such as A 2")
                h = number_of(found[4], "h", ".," if ";" in line else ",")
                draft.estimate((found[1] or found[2] or found[3]).strip(), h)
            elif not (draft.estimates or re.search(r"(?i)\binf\b|∞|^\d", line)):
                warn(f"{excerpt(line)} is taken to be a title or a header")
            else:
                raise InputError("an estimate is NODE H, such as A 2")
    if not draft.estimates:
        raise InputError("has no estimates: write one a line, as NODE H")
    return draft.estimates
