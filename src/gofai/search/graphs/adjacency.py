"""Lists of neighbours, such as `S: A B` and `S: A 1, B 2`, with the settings of an edge list."""

import re
from itertools import islice

from gofai.errors import InputError, at_line
from gofai.search.graphs.draft import NUMBER, Draft
from gofai.search.graphs.edge_list import COMMA, COST, ESTIMATE, SETTING, EdgeList, link_in
from gofai.search.graphs.names import check_names, check_neighbours
from gofai.search.graphs.table import lines_of

NEIGHBOURS = re.compile(r"([^:,;|]+):(.*)")


def is_adjacency(text: str) -> bool:
    """Whether the lines, settings aside, are all of the form `NODE: ...`."""
    bare = (line.strip(" \t,;") for _, line in lines_of(text))
    lines = (line for line in bare if not SETTING.fullmatch(line) and not ESTIMATE.fullmatch(line))
    shaped = (NEIGHBOURS.fullmatch(line) and not link_in(line) for line in lines)
    return any(islice(shaped, 1)) and all(shaped)


def read_adjacency(text: str, draft: Draft) -> None:
    """`S: A B`, `S: A 1 B 2` or `S: New Town (1), B (2)`. Each edge leads one way."""
    reader = EdgeList(draft)
    lines = reader.without_settings(lines_of(text))
    heads = {line.partition(":")[0].strip(): number for number, line in lines}
    for number, line in lines:
        with at_line(number):
            if not (found := NEIGHBOURS.fullmatch(line.strip(" \t,;"))):
                raise InputError("a list of neighbours has lines such as S: A B")
            source, targets = found[1].strip(), found[2].strip()
            draft.costs.setdefault(source.strip('"'), {})
            if targets in heads:
                items = [f'"{targets}"']
            elif NUMBER.fullmatch(source):  # Among numbered nodes, a cost needs its brackets.
                if COMMA.search(targets) and re.search(r"\d +\d", targets):
                    raise InputError("these figures may be nodes or costs: write a cost as (3)")
                items = re.findall(r"[^\s,(]+(?: *\(.*?\))?", targets)
            elif NUMBER.fullmatch(targets):
                raise InputError(f"this is no list of neighbours: an estimate is h({source}) = 3")
            elif COMMA.search(targets):
                items = [targets]
            else:
                items = re.findall(rf'(?:"[^"]*"|[^\s(]+)(?: *\(.*?\)|\s+{COST}(?!\S))?', targets)
            for item in items:
                reader.link(source, "--" if reader.directed is False else "->", item, number)
    check_names(draft.costs, lines, reader.unquoted - draft.mentions.keys())
    check_neighbours(draft.costs, heads | draft.mentions)
