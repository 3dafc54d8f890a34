"""Recognise a board in a game's states, so that it can be drawn and clicked.

GDL has no boards, only facts. A relation is taken for one when two of its arguments look like
coordinates, and no square ever holds two things.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise, product, zip_longest
from typing import TypeAlias
from weakref import WeakKeyDictionary

from gofai.games.game import Game, State
from gofai.games.terms import kif, sort_key
from gofai.games.walk import random_moves, walk
from gofai.logic.terms import Atom, Term, is_variable

Square: TypeAlias = tuple[int, int]  # Row and column, from 0 at the top left.

COORDINATE = re.compile(r"[A-Za-z]|[A-Za-z]{0,3}[0-9]{1,2}")
ACROSS = re.compile(r"\?(x|col|file|c\d*$)", re.IGNORECASE)
EMPTY, LOST, CROWDED = ".", "?", "*"
LEGEND = {LOST: "is a square with no fact", CROWDED: "is a square with several facts"}
MAX_SIDE = 40
SAMPLE_STEPS, SAMPLE_GAMES = 40, 5


@dataclass(frozen=True)
class Board:
    """A game's grid: the relation that holds it, and which two arguments are the coordinates."""

    relation: Term
    length: int
    row_at: int
    column_at: int
    rows: tuple[str, ...]  # From the top.
    columns: tuple[str, ...]
    pieces: tuple[str, ...]
    blank: str | None
    is_full: bool  # Whether each square began with a fact, so that one with none is lost.
    spell: Callable[[Term], str] = field(compare=False)

    @staticmethod
    def of(game: Game) -> "Board | None":
        """Find the largest grid in the game's states, if there is any."""
        if game not in RECOGNISED:
            RECOGNISED[game] = max(
                candidates(game), key=lambda b: len(b.rows) * len(b.columns), default=None
            )
        return RECOGNISED[game]

    def square(self, fact: Term) -> Square | None:
        """Find the square that a fact is about."""
        if not (isinstance(fact, tuple) and fact[0] == self.relation and len(fact) == self.length):
            return None
        return self.at(fact[self.row_at], fact[self.column_at])

    def at(self, row: Term, column: Term) -> Square | None:
        """Convert the game's coordinates to row and column indices, or None if off the board."""
        on_board = row in self.rows and column in self.columns
        return (self.rows.index(row), self.columns.index(column)) if on_board else None

    def grid(self, facts: Iterable[Term]) -> list[list[str | None]]:
        """List the piece on each square, row by row; None where it is empty."""
        grid: list[list[str | None]] = [[None] * len(self.columns) for _ in self.rows]
        for fact in facts:
            if isinstance(fact, tuple) and (square := self.square(fact)):
                piece = piece_of(fact, min(self.row_at, self.column_at))
                grid[square[0]][square[1]] = None if piece == self.blank else piece
        return grid

    def others(self, facts: Iterable[Term]) -> list[Term]:
        """List the facts that the grid does not show, or may not since they share a square."""
        squares = {fact: self.square(fact) for fact in facts}
        crowd = Counter(squares.values())
        return [fact for fact, square in squares.items() if square is None or crowd[square] > 1]

    def squares(self, move: Term) -> list[Square]:
        """List the squares that a move names, in order: one to place a piece, two to move it."""
        found, arguments = [], list(move[1:]) if isinstance(move, tuple) else []
        while len(arguments) >= 2:
            row, column = arguments[:2] if self.row_at < self.column_at else arguments[1::-1]
            if square := self.at(row, column):
                found.append(square)
            del arguments[: 2 if square else 1]
        return found

    def column(self, move: Term) -> int | None:
        """Find the column of a move that names nothing else, like a drop in Connect Four."""
        if isinstance(move, tuple) and len(move) == 2 and move[1] in self.columns:
            return self.columns.index(move[1])
        return None

    @cached_property
    def glyphs(self) -> dict[str, str]:
        """A short label for each piece, such as `R` for red or `WKn` for a white knight."""
        places = [set(words) for words in zip_longest(*map(str.split, self.pieces), fillvalue="")]
        short = {
            p: p if len(p) <= 2 else "".join(map(initials, p.split(), places)) for p in self.pieces
        }
        uses = Counter(
            [*short.values(), EMPTY, LOST, CROWDED, *(p for p in short if short[p] != p)]
        )
        return {
            piece: glyph if uses[glyph] == 1 else f"[{piece}]" for piece, glyph in short.items()
        }

    def odd_squares(self, facts: Iterable[Term]) -> dict[Square, str]:
        """Find the squares that suggest a mistake in the rules, and the mark to draw on each.

        A square with several facts is CROWDED. On a full board, a square with none is LOST.
        """
        counts = Counter(map(self.square, facts))
        squares = product(range(len(self.rows)), range(len(self.columns)))
        odd = (s for s in squares if counts[s] > 1 or (self.is_full and not counts[s]))
        return {square: CROWDED if counts[square] else LOST for square in odd}

    def labels(self, facts: Sequence[Term]) -> list[list[str]]:
        """Label each square. A piece that was not met when the board was found is written out."""
        grid = [
            [self.glyphs.get(p, f"[{p}]") if p else EMPTY for p in row] for row in self.grid(facts)
        ]
        for (row, column), mark in self.odd_squares(facts).items():
            grid[row][column] = mark
        return grid

    def draw(self, facts: Sequence[Term]) -> str:
        """Draw the grid with its coordinates, and the other facts below."""
        table = [["", *self.columns]]
        table += [[name, *row] for name, row in zip(self.rows, self.labels(facts), strict=True)]
        width = max(len(cell) for row in table for cell in row)
        lines = [" ".join(cell.rjust(width) for cell in row) for row in table]
        marks = set(self.odd_squares(facts).values())
        lines += [f"{mark} {LEGEND[mark]}" for mark in sorted(marks)]
        return "\n".join([*lines, " ".join(map(self.spell, self.others(facts)))]).rstrip()

    def one_line(self, facts: Sequence[Term]) -> str:
        """Write a state on one line: the grid's rows between slashes, then the other facts."""
        grid = " / ".join(" ".join(row) for row in self.labels(facts))
        return " ".join([grid, *map(self.spell, self.others(facts))])


RECOGNISED: WeakKeyDictionary[Game, Board | None] = WeakKeyDictionary()


def draw_state(game: Game, state: State) -> str:
    """Draw a state for the terminal: as a board if it has one, and otherwise as facts."""
    board, facts = Board.of(game), game.facts(state)
    return board.draw(facts) if board else " ".join(game.description.spelled(facts)) or "(no facts)"


def initials(word: str, words: set[str]) -> str:
    """Return the shortest prefix of a word that no other word shares, capitalized."""
    starts = (word[:length] for length in range(1, len(word)))
    own = (start for start in starts if not any(w.startswith(start) for w in words - {word}))
    return next(own, word).capitalize()


def piece_of(fact: Atom, first: int) -> str:
    """Name the piece in a fact: its arguments but the coordinates, or else its relation."""
    return " ".join(map(kif, fact[1:first] + fact[first + 2 :])) or kif(fact[0])


def sample_states(game: Game) -> list[State]:
    """Sample states of random games, but no last one: it may end because two things meet."""
    policy = random_moves(random.Random(0))
    positions = (position for _ in range(SAMPLE_GAMES) for position in walk(game, policy))
    states = (position.state for position in positions if not position.terminal)
    return list(islice(states, SAMPLE_STEPS)) or [game.initial]


def candidates(game: Game) -> Iterator[Board]:
    """Yield a board for each relation in which two adjacent arguments act as grid coordinates."""
    states = [by_relation(game.facts(state)) for state in sample_states(game)]
    seen = {fact for state in states for facts in state.values() for fact in facts}
    known = by_relation(sorted(seen.union(game.propositions or ()), key=sort_key))
    for (name, length), facts in known.items():
        samples = [state[name, length] for state in states]
        for first in range(1, length - 1):
            axes = [axis(fact[place] for fact in facts) for place in (first, first + 1)]
            if all(axes) and is_grid(samples, first):
                yield layout(game, facts, samples, first, axes)
                break


def by_relation(facts: Iterable[Term]) -> dict[tuple[Term, int], list[Atom]]:
    """Group the compound facts by their relation's name and their length."""
    groups = defaultdict(list)
    for fact in facts:
        if isinstance(fact, tuple):
            groups[fact[0], len(fact)].append(fact)
    return groups


def axis(values: Iterable[Term]) -> tuple[str, ...]:
    """Sort values as the coordinates of an axis, or return none if they cannot be that."""
    names = [kif(value) for value in sorted(set(values), key=sort_key)]
    fits = 2 <= len(names) <= MAX_SIDE and all(map(COORDINATE.fullmatch, names))
    gaps = any(len(a + b) == 2 and a.isalpha() and ord(b) != ord(a) + 1 for a, b in pairwise(names))
    return tuple(names) if fits and not gaps else ()


def is_grid(samples: list[list[Atom]], first: int) -> bool:
    """Tell whether facts form a board: no square holds two things, but some row does."""
    if any(len({fact[first : first + 2] for fact in facts}) < len(facts) for facts in samples):
        return False
    return any(len({fact[first] for fact in facts}) < len(facts) for facts in samples)


def layout(
    game: Game, facts: list[Atom], samples: list[list[Atom]], at: int, axes: list[tuple[str, ...]]
) -> Board:
    """Make a board: find its pieces, its blank, and which coordinate runs across."""
    pieces = sorted({piece_of(fact, at) for fact in facts}, key=sort_key)
    full = len(samples[0]) == len(axes[0]) * len(axes[1])
    others = {piece.lower() for piece in pieces} - {"b", "x", "o"}
    may_be_black = any(p.isalpha() and len(p) == 1 for p in others) or (
        "white" in others and "black" not in others
    )
    blanks = ("blank", "empty", "none", *["b"] * (full and not may_be_black))
    blank = next((piece for name in blanks for piece in pieces if piece.lower() == name), None)
    shown = tuple(piece for piece in pieces if piece != blank)
    rest = shown, blank, full and blank is not None, game.description.spell
    name, length = facts[0][0], len(facts[0])
    if axes[0][0].isalpha() or runs_across(game, facts[0], at):  # Like a chess board.
        return Board(name, length, at + 1, at, axes[1][::-1], axes[0], *rest)
    return Board(name, length, at, at + 1, axes[0], axes[1], *rest)


def runs_across(game: Game, fact: Atom, at: int) -> bool:
    """Tell whether the author calls the first coordinate ?x or ?col, rather than ?m or ?row."""
    atoms = (atom for rule in game.description.rules for atom in (rule.head, *rule.body))
    terms = (atom[-1] for atom in atoms if isinstance(atom, tuple))
    similar = (t for t in terms if isinstance(t, tuple) and t[0] == fact[0] and len(t) == len(fact))
    names = [kif(term[at]) for term in similar if is_variable(term[at])]
    return sum(bool(ACROSS.match(name)) for name in names) > len(names) / 4
