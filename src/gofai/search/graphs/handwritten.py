"""Reading graphs and estimates as people write them by hand.

edges     = (setting | estimate | link | row)*  |  title* (header (row | link)*)+
adjacency = (setting | estimate | list)*

setting     start: S      goal: G      directed: yes      version: 1
estimate    h(A) = 2
link        A -> B 3      A --> B (3)      A -> B, C      A -- B: 3      A-B 3
row         A B 3         A,B,3            all with a cost, or all without
list        S: A B        S: A 1, B 2      S: A,1 B,2     1: 2(5) 3
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from gofai.delimited import SPACES, delimiter_of, split_line
from gofai.errors import InputError, excerpt, warn
from gofai.search.graphs.draft import NUMBER, Draft, Line, lines_of, number_of
from gofai.search.graphs.table import COSTS, ONE_WAY, TITLES, Columns, is_header
from gofai.text import clean, parse_json, validated

VERSION = 1

LETTER = r'[^-\s"()[\]{}<>=:,;|→↔]'
WORD = rf"(?!//|%|h *=)(?:{LETTER}++(?:-{LETTER}++)*+|-\d++)"
NAME = rf'"[^"]+"|{WORD}(?: +(?:{WORD}|- (?!\d){WORD}|\([^\W\d]+\.?\)))*?'
COST = r"(?i:cost|weight)? *+[:=]? *+(-?\d*[.,]?\d+\.?(?:e[-+]?\d+)?)"
BRACKETED = rf"\s*[(\[] *{COST} *[)\]]"
ANY_COST = rf"{BRACKETED}|(?:\s*+,\s*+|\s++|(?=[:=])){COST}"
# A neighbour, its cost if it has one, and the separator after it.
BY_COMMAS = re.compile(rf"({NAME})(?:{ANY_COST})?\s*(?:,\s*|$)")
BY_SPACES = re.compile(rf'("[^"]+"|{WORD})(?:{ANY_COST})?(?:\s+|$)')
NUMBERED = re.compile(rf"({WORD})(?:{BRACKETED})?(?:[,\s]+|$)")

SETTING = re.compile(r'"?(start|goal|directed|version|sep) *[:=](.*)', re.IGNORECASE)
ESTIMATE = re.compile(r'"?h *\((.+)\) *= *([^\s"]+)"?', re.IGNORECASE)
LINK = re.compile(r'("[^"]*"|[^,;|"]+?)\s*+(<-+>|↔|-+>|→|--+)\s*([^;|]+)')
HYPHEN = re.compile(r"(\w+) *(-) *(\w+[:= ]+[\d.]+)")  # Names may hold hyphens, so only this.
LIST = re.compile(r'("[^"]*"|[^:,;|]+?)\s*:\s*(.*)')
ENTRY = re.compile(r'(?i)(?:h *\((.+)\)|"(.+)"|(.+?))[\s,;|:=]+"?([-+.]?\d[^\s;|"]*|∞|inf\w*)"?')
SECTION = re.compile(r"\W*(nodes|vertices|edges|links|arcs|heuristics?|estimates)\W*", re.I)
KEYWORD = re.compile(
    rf"h|end|goals?|target|destinations?|initial|(un)?directed|graph|flowchart|{SECTION.pattern}"
    r"|(start(ing)?|initial|source|goal|end|final|target)[ _](node|state|vertex|city)s?",
    re.IGNORECASE,
)
PAIRS = re.compile(r"start end|parent child|u v|(node|city|vertex)[ _]?[1a] \1[ _]?[2b]", re.I)
AMBIGUOUS_NUMBERS = "these numbers may be nodes or costs: write a cost as (3)"
PADDING = " \t,;"  # What a spreadsheet adds to a line that is no row.


def is_adjacency(text: str) -> bool:
    """Tell whether most of the lines, settings aside, are lists of neighbours."""
    bare = (line.strip(PADDING) for line in text.split("\n", 1000)[:1000])
    lines = [line for line in bare if line[:1] not in "#" and not match_statement(line)]
    return 2 * sum(bool(LIST.fullmatch(line)) and not link_in(line) for line in lines) > len(lines)


def read_edges(text: str, draft: Draft) -> None:
    """Read an edge list: tables under their headers, or else rows and arrows."""
    lines = without_statements(lines_of(text), draft)
    headers = [index for index, (_, line) in enumerate(lines) if is_header(line)]
    if not headers:
        read_headerless(lines, draft)
        return
    for begin, end in pairwise([*headers, len(lines)]):
        read_table(lines[begin], lines[begin + 1 : end], draft)
    for number, line in lines[: headers[0]]:
        *names, last = re.split(r'[\s,;|"]+', line.strip(PADDING + '|"'))
        is_edge = draft.costs.keys() & names and (NUMBER.fullmatch(last) or len(names) == 1)
        if link_in(line) or (is_edge and len(names) < 3):
            cause = "this may be an edge or a title: move it below the header, or put # before it"
            raise draft.misfit((number, line), cause, "# A title")
        warn(f"{excerpt(line.strip(PADDING))} is taken to be a title", line=number)


def read_table(header: Line, lines: list[Line], draft: Draft) -> None:
    """Add a table of edges or estimates to the draft graph. The header names the columns."""
    columns = Columns(header, lines, draft)

    def read_line(line: str) -> None:
        """Add a row of the table, or an edge with an arrow, to the draft."""
        is_row = columns.delimiter != SPACES and columns.delimiter in line
        if is_row or not read_link(line, draft):
            columns.read_row(line, draft)

    draft.read(lines, read_line, columns.example)


def read_headerless(lines: list[Line], draft: Draft) -> None:
    """Read edges with no known header: arrows, and rows that are FROM TO COST or all FROM TO."""
    refuse_sections(lines, draft)
    rows = [line for line in lines if not link_in(line[1])]
    unspaced = (line for _, line in rows[:1000] if not re.fullmatch(r"(\w+ +){2}\d+,\d+", line))
    delimiter = delimiter_of("\n".join(unspaced)) or SPACES
    table: list[list[str]] = []

    def split(line: str) -> list[str]:
        """Split a row into cells, and drop trailing empty ones beyond the first two."""
        cells = split_line(line.strip("|"), delimiter if delimiter in line else SPACES)
        while len(cells) > 2 and not cells[-1]:
            cells.pop()
        return cells

    draft.read(rows[:50], lambda line: table.append(split(line)), "A B 3")
    if is_matrix(table):
        raise draft.misfit(rows[0], "a matrix of costs is not read: write an edge a line", "A B 3")
    if begins_with_counts(table, len(rows)):
        cause = "this may be an edge, or count the nodes and edges: remove it, or write it with --"
        raise draft.misfit(rows[0], cause, " -- ".join(table[0]))
    if begins_with_titles(table):
        warn(f"{excerpt(rows[0][1])} is taken to be a header", line=rows[0][0])
        lines.remove(rows.pop(0))
    links = " ".join(f"{found[3]}\n" for _, line in lines[:50] if (found := link_in(line)))
    has_costs = any(row[2:] for row in table) or bool(re.search(rf"\w({ANY_COST})\n", links))

    def read_line(line: str) -> None:
        """Add a line's edge to the draft: an arrow, or a row FROM TO with any COST."""
        if len(rows) < len(lines) and read_link(line, draft):
            return
        if len(cells := split(line)) != 2 + has_costs:
            shape = "FROM TO COST" if has_costs else "FROM TO"
            raise InputError(f"each row here is {shape}: use commas if names hold spaces")
        if not (cells[0].isalnum() and cells[1].isalnum()):
            for name in cells[:2]:
                name_of(f'"{name}"' if f'"{name}"' in line else name, draft)
        cost = number_of(cells[2], delimiter=delimiter) if has_costs else None
        draft.connect(cells[0], cells[1], cost, bool(draft.directed))

    draft.read(lines, read_line, delimiter.join("AB3"[: 2 + has_costs]) if rows else "A -> B 3")
    refuse_ambiguous_names(draft, dict(lines), dict(rows))


def is_matrix(rows: list[list[str]]) -> bool:
    """Tell whether the rows end in a square of numbers with zeros on its diagonal."""
    body = [row for row in rows if NUMBER.fullmatch(row[-1])]
    is_square = len(body) > 2 and all(len(row) - len(body) in (0, 1) for row in body)
    return is_square and all(row[at - len(body)] == "0" for at, row in enumerate(body))


def begins_with_counts(rows: list[list[str]], count: int) -> bool:
    """Tell whether the first of `count` rows may be `NODES EDGES`, as in programming contests."""
    if count < 3 or rows[0][1:] != [str(count - 1)] or not rows[0][0].isdecimal():
        return False
    return all(c.isdecimal() and int(c) <= int(rows[0][0]) for row in rows[1:] for c in row)


def begins_with_titles(rows: list[list[str]]) -> bool:
    """Tell whether the first row is a header, such as `from to cost`, and not an edge."""
    if len(rows) < 2 or len(rows[0]) != len(rows[1]) or any({*rows[0]} & {*r} for r in rows[1:]):
        return False
    if any(title.lower() in COSTS for title in rows[0][:2]):  # Then a column of nodes is missing.
        return False
    first = rows[0]
    return first[2][:1].isalpha() if len(first) == 3 else bool(PAIRS.fullmatch(" ".join(first)))


def read_adjacency(text: str, draft: Draft) -> None:
    """Read lists of neighbours. Each edge leads one way, unless the file says `directed: no`."""
    lines = without_statements(lines_of(text), draft)
    refuse_sections(lines, draft)
    has_long_names = any(re.match(r'[^":]+ [^ :]+ *:', line) for _, line in lines)

    def read_line(line: str) -> None:
        """Add a line's node to the draft, with an edge to each neighbour listed."""
        if not (found := LIST.fullmatch(" ".join(line.strip(PADDING).split()))):
            raise InputError("a line is a node and its neighbours, or start: S, or goal: G")
        source, targets = name_of(found[1], draft), found[2]
        draft.costs.setdefault(source, {})
        forms = [BY_COMMAS] if has_long_names else [BY_SPACES, BY_COMMAS]
        if NUMBER.fullmatch(found[1]):
            if "," in re.sub(BRACKETED, "", targets) and re.search(r"\d +\d", targets):
                raise InputError(AMBIGUOUS_NUMBERS)
            forms = [NUMBERED]
        connect(source, targets, forms, draft.directed is not False, draft)

    draft.read(lines, read_line, "S: A 1, B 2")
    refuse_ambiguous_names(draft, dict(lines), dict(lines))


def match_statement(line: str) -> re.Match[str] | None:
    """Match a line that is a setting or an estimate."""
    bare = line.strip(PADDING)
    return SETTING.fullmatch(bare) or ESTIMATE.fullmatch(bare)


def without_statements(lines: Iterable[Line], draft: Draft) -> list[Line]:
    """Read the settings and estimates, which hold wherever they stand, and return the rest."""
    rest = []
    for number, line in lines:
        if (":" in line or "=" in line) and (found := match_statement(line)):
            example = "h(S) = 3" if found.re is ESTIMATE else "start: S"
            draft.read([(number, line)], lambda line: read_statement(line, draft), example)
        else:
            rest.append((number, line))
    return rest


def read_statement(line: str, draft: Draft) -> None:
    """Apply a line that gives an h value, or sets `start`, `goal`, `directed` or `version`."""
    found = match_statement(line)
    assert found
    key, value = found[1].lower(), found[2].strip(PADDING + '"')
    if found.re is ESTIMATE:
        draft.estimate(found[1].strip(' "'), value)
    elif key in ("start", "goal") and not value:
        raise InputError("a graph has no sections: name the node on this line")
    elif key == "start":
        if draft.start not in (None, value):
            raise InputError("a graph has only one start")
        draft.start = draft.mention(value)
    elif key == "goal":
        draft.goals.append(draft.mention(value))
    elif key == "directed":
        if value.lower() not in ("yes", "no", "true", "false"):
            raise InputError("directed must be yes or no")
        draft.directed = ONE_WAY[value.lower()]
    elif key == "version" and value != str(VERSION):
        raise InputError(f"this gofai reads version {VERSION} of graphs")


def link_in(line: str) -> re.Match[str] | None:
    """Match a line that is an edge with an arrow. The groups are source, arrow and targets."""
    if "-" not in line and line.isascii():  # A fast test, for most rows.
        return None
    bare = " ".join(line.strip(PADDING).split())
    return LINK.fullmatch(bare) or HYPHEN.fullmatch(bare)


def read_link(line: str, draft: Draft) -> bool:
    """Add the edges of a line such as `A -> B` to the draft. Return False if it has no arrow."""
    if not (found := link_in(line)):
        return False
    source, arrow, targets = found.groups()
    if re.match(r"\d+ *, *\d", targets):
        raise InputError(f"{AMBIGUOUS_NUMBERS}, or an edge a line")
    one_way = arrow[0] != "<" and arrow[-1] in ">→"
    connect(name_of(source, draft), targets, [BY_COMMAS], one_way, draft)
    return True


def connect(
    source: str, targets: str, forms: list[re.Pattern[str]], one_way: bool, draft: Draft
) -> None:
    """Add an edge to each neighbour, using the first pattern that matches all of `targets`."""
    for form in forms:
        items = list(iter(form.scanner(targets).match, None))  # type: ignore[attr-defined]
        if sum(len(item[0]) for item in items) == len(targets):
            for name, *figures in (item.groups() for item in items):
                cost = next(map(number_of, filter(None, figures)), None)
                draft.connect(source, name_of(name, draft), cost, one_way)
            return
    raise InputError("a neighbour is a name and perhaps a cost: put an unusual name in quotes")


def name_of(text: str, draft: Draft) -> str:
    """Return the node that a text names. Quotes make a name of anything."""
    if not (text.isalnum() or re.fullmatch(NAME, text)):
        raise InputError(f"{excerpt(text)} is not a name, unless quoted. An estimate is h(S) = 3")
    if text.startswith('"'):
        draft.certain.add(text := text.strip('"'))
    return text


def refuse_sections(lines: list[Line], draft: Draft) -> None:
    """Refuse a line such as `Edges:`, since what is under it could be misread."""
    for line in lines:
        if not line[1][-1].isdigit() and SECTION.fullmatch(line[1]):
            cause = "this heads a section, and a graph has none: write edges, start: S and goal: G"
            raise draft.misfit(line, cause, "A -> B 3")


def refuse_ambiguous_names(draft: Draft, lines: dict[int, str], arrowless: dict[int, str]) -> None:
    """Refuse a node's name that could also be a keyword, a number, or a node plus other text."""
    targets = {b for _, b, _ in draft.edges}
    are_numbered = any(map(NUMBER.fullmatch, {a for a, _, _ in draft.edges}))
    costless = {number for _, _, number in draft.costless}

    def other_meaning(name: str, number: int) -> str | None:
        """Say what else a node's name on line `number` could mean, or return None."""
        if number in arrowless and name not in targets and KEYWORD.fullmatch(name):
            others = {node for a, b, _ in draft.edges if a != name for node in (a, b)}
            if name.lower() != "h" or others.issuperset(draft.costs[name]):
                return "a keyword, as in goal: G or h(S) = 3"
            suspects.remove(name)
        if number in arrowless and number not in costless and ":" not in lines[number]:
            return None  # Delimiters and a cost show where each name ends.
        if number in arrowless and NUMBER.fullmatch(name) and not are_numbered:
            return "a cost, or an estimate, which is h(S) = 3 or goes in --estimates"
        words = re.split("[ -]" if ":" in arrowless.get(number, "") else " ", name)
        nodes = [word for word in words if word in draft.costs and word != name]
        more = " ".join(word for word in words if word not in nodes)
        if nodes and (
            not more or re.search(r"\d", more) or (more.islower() and not name.islower())
        ):
            return f"the node {excerpt(nodes[0])} and more"
        return None

    odd = (n for n in draft.costs if not n.isalnum() or NUMBER.fullmatch(n) or KEYWORD.fullmatch(n))
    suspects = set(odd) - draft.certain
    for a, b, number in draft.edges if suspects else []:
        for name in a, b:
            if name in suspects and number and (other := other_meaning(name, number)):
                cause = f"{excerpt(name)} may be a node, or {other}. Quotes make it a node"
                raise draft.misfit((number, lines[number]), cause, f'"{a[:40]}" -> "{b[:40]}" 3')


def parse_estimates(text: str) -> dict[str, float]:
    r"""Read h values: `A 2`, `A, 2`, `A = 2`, `A: 2` or `h(A) = 2` on each line, or a JSON object.

    >>> parse_estimates("New Town 4\nG 0\nPit ∞\nEND OF INPUT")
    {'New Town': 4, 'G': 0, 'Pit': inf}
    """
    text, draft, above = clean(text), Draft(), list[str]()  # The delimiters of the titles.

    def read_line(line: str) -> None:
        """Record a line's h value, or warn that the line is taken to be a header."""
        if found := ENTRY.fullmatch(line.strip(PADDING + "|")):
            if "," in found[4] and "," in line[: found.start(4)] and '"' not in line:
                raise InputError("it has more than one figure")
            draft.estimate((found[1] or found[2] or found[3]).strip(), found[4], delimiter_of(line))
        elif draft.estimates or line[0].isdigit() or delimiter_of(line) in above[-1:]:
            raise InputError("an estimate is NODE H")
        else:
            above.append(delimiter_of(line.strip(PADDING)) or SPACES)
            warn(f"{excerpt(line)} is taken to be a title or a header", line=draft.line)

    if text.lstrip().startswith("{"):
        for node, h in validated(dict[str, float], parse_json(text)).items():
            draft.estimate(node, str(h))
    elif (lines := list(lines_of(text))) and is_header(lines[0][1], TITLES["h"]):
        read_table(lines[0], lines[1:], draft)
    else:
        draft.read(lines, read_line, "A 2")
    if not draft.estimates:
        raise InputError("has no estimates: write one a line, as NODE H")
    return draft.estimates
