"""Read tasks and plans: the arrow notation, JSON and, through `pddl`, planning problems."""

import re
from functools import partial
from typing import Any

from gofai.blocks.domain import Domain
from gofai.blocks.pddl import parse_pddl
from gofai.blocks.world import MAX_BLOCKS, Block, Move, Task
from gofai.errors import InputError, excerpt
from gofai.text import STRAIGHT_QUOTES, clean, error_at, parse_json, parse_lines, validated

ARROW = r"-{1,2} ?>|=>|[\u2013\u2014]>|[\u2192\u21d2\u27f6\u2794\uf0e0]"
TOKEN = re.compile(
    rf"""(?P<skip>[\s,;]+|\#.*)
    |(?P<arrow>{ARROW.replace(" ", "[ ]")})
    |np\.int\d+\((?P<numpy>\d+)\)
    |(?P<word>\w+(?:-\w+)*)
    |(?P<quote>["'])(?P<quoted>[^"'\n]*)(?P=quote)
    |.""",
    re.VERBOSE,
)
PDDL = re.compile(r"\(\s*define\s*[(;]", re.IGNORECASE)
COMMENT_LINE = re.compile(r"^[ \t]*(#|//).*", re.MULTILINE)
NUMBER = re.compile(r"0|[1-9][0-9]{0,17}")
CLOSERS = {"[": "]", "(": ")"}


def parse_task(text: str, *, domain: Domain | None = None, format: str | None = None) -> Task:
    """Read a task in any notation. A PDDL problem gives a `PddlTask` in its `domain`.

    >>> print(parse_task('{"start": [[1, 2]], "goal": "[[2, 1]]"}'))
    [[1, 2]] -> [[2, 1]]
    """
    text = clean(text)
    match format or ("pddl" if domain is not None else format_of(text)):
        case "pddl":
            return parse_pddl(text, domain)
        case "json":
            record = validated(dict[str, Any], parse_json(text))
            return Task(lists_at(record, "start"), lists_at(record, "goal"))
        case "arrow":
            return parse_arrow(text)
    raise InputError(f"a task has no format {excerpt(format)}: use arrow, json or pddl")


def format_of(text: str) -> str:
    """Detect a task's notation: "pddl", "json" or "arrow"."""
    if re.match(r"\s*\[\s*\{", text):
        raise InputError("is a JSON list of tasks: write them one a line, with no list around them")
    return "pddl" if PDDL.search(text) else "json" if text.lstrip().startswith("{") else "arrow"


def as_task(task: Task | str) -> Task:
    """Return a `Task` as it is, or parse one from its text."""
    if not isinstance(task, Task | str):
        wanted = 'a Task, or its text, such as "[[B, A], [C]] -> [[B, A, C]]"'
        raise TypeError(f"give {wanted}, not a {type(task).__name__}")
    return parse_task(task) if isinstance(task, str) else task


def parse_arrow(text: str) -> Task:
    """Read a task in the arrow notation, such as `[[B, A], [C]] -> [[B, A, C]]`."""
    tokens = Tokens(text)
    start = tokens.lists()
    tokens.expect_arrow()
    goal = tokens.lists()
    tokens.expect_end()
    return Task(start, goal)


def parse_tasks(
    text: str, *, domain: Domain | None = None, format: str | None = None
) -> list[Task]:
    """Read the one task of a text or, if its first line is a whole task, a task a line."""
    text = COMMENT_LINE.sub("", clean(text))
    parse = partial(parse_task, domain=domain, format=format)
    first, _, rest = text.strip().partition("\n")
    return parse_lines(text, parse) if rest and is_task(first) else [parse(text)]


def is_task(line: str) -> bool:
    """Tell whether a line has the shape of a whole task, right or wrong."""
    whole = line.count("[") == line.count("]") and line.count("{") == line.count("}")
    return whole and bool(re.match(rf"\s*(\{{|\[.*({ARROW})\s*\[)", line))


def parse_stacks(text: str) -> list[list[Block]]:
    """Read one side of the arrow notation."""
    tokens = Tokens(clean(text))
    stacks = tokens.lists()
    tokens.expect_end()
    return stacks


def parse_plan(text: str) -> list[Move]:
    """Read moves written as `(B, 0) (A, C)`, as a list of pairs, a pair a line, or JSON's `plan`.

    >>> parse_plan("[(2, 0), (1, 2)]") == parse_plan("2 0\\n1 2") == [(2, 0), (1, 2)]
    True
    """
    text = re.sub(r"(?m)^;.*", "", clean(text))  # A comment, as planners write one.
    if found := re.search(r"\((pick-?up|unstack) ", text, re.IGNORECASE):
        raise error_at(text, found.start(), "write moves, as (what, where), not PDDL actions")
    if text.lstrip().startswith("{"):
        pairs = lists_at(parse_json(text), "plan")
    else:
        pairs = Tokens(text).rows()
    for number, pair in enumerate(pairs, 1):
        if len(pair) != 2 or not all(type(name) in (int, str) for name in pair):
            raise InputError(f"move {number} is {excerpt(pair)}, not a pair (what, where)")
    return [Move(*pair) for pair in pairs]


def lists_at(record: dict[str, Any], key: str) -> list[list[Block]]:
    """Return a JSON object's list of lists, which the course's files keep inside a string."""
    if key not in record:
        raise InputError(f'the JSON object has no "{key}"')
    value = record[key]
    if isinstance(value, str):
        try:
            return parse_stacks(value)
        except InputError as error:
            raise InputError(f'in "{key}", at character {error.column}: {error.cause}') from None
    rows = validated(dict[str, list[list[Any]]], {key: value})[key]
    return [[int(b) if type(b) is float and b.is_integer() else b for b in row] for row in rows]


def block_named(word: str) -> Block:
    """Convert a word to a block's name: an int if it is a number, else the word itself."""
    return int(word) if NUMBER.fullmatch(word) else word


class Tokens:
    """A reader of bracketed names. Commas are optional, and `#` starts a comment."""

    def __init__(self, text: str) -> None:
        self.text = text.translate(STRAIGHT_QUOTES)
        self.rest = (token for token in TOKEN.finditer(self.text) if not token["skip"])
        self.token = next(self.rest, None)
        self.count = 0

    def advance(self) -> None:
        self.token = next(self.rest, None)
        self.count += 1
        if self.count > 10 * MAX_BLOCKS:
            raise InputError(f"holds more than the limit of {MAX_BLOCKS:,} blocks")

    def at(self, *marks: str) -> bool:
        """Tell whether the next token is one of these marks."""
        return self.token is not None and self.token[0] in marks

    def expected_error(self, expected: str) -> InputError:
        """Make the syntax error "expected ...", located at the next token."""
        if self.token is None:
            return error_at(self.text, len(self.text.rstrip()), f"expected {expected} at the end")
        cause = f"expected {expected}, not {excerpt(self.token[0])}"
        return error_at(self.text, self.token.start(), cause)

    def open(self, expected: str) -> str:
        """Read an opening bracket, and return the one that will close it."""
        if self.token is None or self.token[0] not in CLOSERS:
            raise self.expected_error(expected)
        closer = CLOSERS[self.token[0]]
        self.advance()
        return closer

    def lists(self) -> list[list[Block]]:
        """Read a bracketed list of lists of names."""
        closer, stacks = self.open("a list of stacks, such as [[B, A], [C]]"), []
        while not self.at(closer):
            stacks.append(self.names(self.open(f"a stack in brackets or '{closer}'")))
        self.advance()
        return stacks

    def names(self, closer: str) -> list[Block]:
        """Read blocks' names up to and including the closing bracket."""
        names = []
        while not self.at(closer):
            names.append(self.name(f"a block's name or '{closer}'"))
        self.advance()
        return names

    def name(self, expected: str) -> Block:
        """Read one block's name, or raise an error that says what was `expected`."""
        token = self.token
        if token is None or token.lastgroup not in ("word", "numpy", "quoted"):
            raise self.expected_error(expected)
        self.advance()
        return token["quoted"] if token["quote"] else block_named(token[token.lastgroup])

    def rows(self) -> list[list[Block]]:
        """Read all the rest as pairs, in brackets or bare, with or without brackets around all."""
        rows, wrapped = [], self.at(*CLOSERS) and self.opens_a_list_of_lists()
        if wrapped:
            rows = self.lists()
            self.expect_end()
        while self.token is not None:
            if self.at(*CLOSERS):
                rows.append(self.names(self.open("a move")))
            else:
                first = self.token
                rows.append([self.name("a move, such as (B, 0)")])
                if self.token and "\n" in self.text[first.end() : self.token.start()]:
                    raise error_at(self.text, first.start(), "a move is two names, such as B 0")
                rows[-1].append(self.name("where it goes"))
        return rows

    def opens_a_list_of_lists(self) -> bool:
        """Tell whether the text's second token is a bracket, as in `[[` or `[]`."""
        ahead = Tokens(self.text)
        ahead.advance()
        return ahead.at(*CLOSERS, *CLOSERS.values())

    def expect_arrow(self) -> None:
        if self.token is None or not self.token["arrow"]:
            raise self.expected_error("'->' and a goal")
        self.advance()

    def expect_end(self) -> None:
        if self.token is not None:
            raise self.expected_error("nothing more")
