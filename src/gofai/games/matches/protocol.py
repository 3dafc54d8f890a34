"""The messages of the GGP protocol. A host sends one in each request, and reads one reply."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gofai.errors import InputError, excerpt, listening
from gofai.games.description import Description
from gofai.games.languages.conversion import kif_names, prefix_text, to_kif
from gofai.games.languages.infix import is_infix, parse_infix
from gofai.games.languages.reading import read_sentences
from gofai.games.matches.contestant import News
from gofai.games.terms import kif
from gofai.logic.terms import Term
from gofai.sexpr import TOKEN, Expression, Group, Word, parse_expressions
from gofai.text import clean

MAX_CLOCK = 86_400
INFIX_CALL = re.compile(r"\s*(\w+)\s*\((.*)\)\s*", re.DOTALL)


@dataclass(frozen=True)
class Message:
    """A message: its first word in lower case, such as `play`, and its arguments."""

    word: str
    arguments: Sequence[Expression]
    infix: bool = False

    @classmethod
    def parse(cls, text: str) -> "Message":
        """Read the usual prefix form, or the infix form of Stanford's notes.

        >>> Message.parse("( PLAY m1 ( (mark 1 1) noop ) )").arguments
        ['m1', [['mark', '1', '1'], 'noop']]
        >>> Message.parse("play(m1, [mark(1,1), noop])").arguments
        ['m1', [['mark', '1', '1'], 'noop']]
        """
        text = clean(text)
        if is_infix(text) and (call := INFIX_CALL.fullmatch(re.sub("%.*", "", text))):
            return cls(call[1].lower(), list(map(infix_argument, items(call[2]))), infix=True)
        match parse_expressions(text):
            case [Group([Word() as word, *arguments]), *_]:
                return cls(word.lower(), arguments)
            case [Word() as word]:
                return cls(word.lower(), [])
        raise InputError("a message is a word and its arguments in brackets, such as (info)")

    def spell(self, term: Term) -> str:
        """Write a move in the syntax of this message."""
        if isinstance(term, str) or not self.infix:
            return kif(term)
        return f"{term[0]}({','.join(map(self.spell, term[1:]))})"


def items(text: str) -> list[str]:
    """Split at the commas that are in no brackets."""
    cuts, depth = [-1], 0
    for found in re.finditer(r"[][(),]", text):
        depth += (found[0] in "([") - (found[0] in ")]")
        if found[0] == "," and depth == 0:
            cuts.append(found.start())
    parts = (text[a + 1 : b].strip() for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True))
    return [part for part in parts if part]


def infix_argument(text: str) -> Expression:
    """Parse an argument of an infix message: a list in square brackets, or else one word."""
    if text.startswith("[") and text.endswith("]"):
        return parse_infix("\n".join(items(text[1:-1])))
    return Word(text)


def read_clock(clock: Expression) -> float:
    """Parse a message's clock as seconds, up to `MAX_CLOCK`. Refuse anything but a number."""
    if isinstance(clock, Word) and re.fullmatch(r"[0-9]+(\.[0-9]*)?", clock):
        return min(float(clock), MAX_CLOCK)
    raise InputError(f"{excerpt(prefix_text(clock))} is not a number of seconds")


def read_news(
    description: Description, arguments: Sequence[Expression], sent: Term | None
) -> News | None:
    """Read what follows the match's id in a PLAY. Return None on the first turn.

    `sent` is the role's last move in a game with percepts, since the oldest form of the message
    does not repeat it.
    """
    match arguments:
        case [Word()] | [Word("0"), Word(), _]:
            return None
        case [Group() as moves] if sent is None:
            return News([description.term(move) for move in moves]) if moves else None
        case [Group() as percepts] if sent is not None:
            return News([sent], [description.term(percept) for percept in percepts])
        case [Word(), move, seen]:
            listed = seen if isinstance(seen, Group) else []
            return News([description.term(move)], [description.term(percept) for percept in listed])
    raise InputError("after the id come the moves, or the turn, the last move and the percepts")


def names_its_turn(arguments: Sequence[Expression]) -> bool:
    """Tell whether a PLAY says which turn it is for: the first, or by GDL-II's number."""
    return not (arguments and isinstance(arguments[0], Group) and arguments[0])


def start_text(match_id: str, role: Term, description: Description, *clocks: float) -> str:
    """Write a START, with classic rules as the author wrote them and clocks in whole seconds."""
    if description.epilog and kif_names(description.rules):
        cause = "this game's names mean something else in KIF, which remote players are sent"
        raise InputError(f"{cause}: use `gofai game convert` first")
    with listening(lambda warning: None):  # They were given when the rules were read.
        text = to_kif(description.text) if description.epilog else description.text
        rules = " ".join(map(prefix_text, read_sentences(text)))
    seconds = " ".join(str(math.ceil(clock)) for clock in clocks)
    return f"( START {match_id} {kif(role)} ( {rules} ) {seconds} )"


def news_text(word: str, match_id: str, turn: int, news: News | None, *, hidden: bool) -> str:
    """Write a PLAY or a STOP.

    >>> news_text("PLAY", "m1", 1, News([("mark", "1", "1"), "noop"]), hidden=False)
    '( PLAY m1 ( (mark 1 1) noop ) )'
    """
    if not hidden:
        told = listing(news.moves) if news else "NIL"
    elif news:
        told = f"{turn} {kif(news.moves[0])} {listing(news.percepts or ())}"
    else:
        told = f"{turn} NIL NIL"
    return f"( {word} {match_id} {told} )"


def listing(terms: Iterable[Term]) -> str:
    """Write terms as one KIF list."""
    return " ".join(["(", *map(kif, terms), ")"])


def first_expression(reply: str) -> str:
    """Return the first s-expression of a reply. A host ignores the rest.

    >>> first_expression("(mark 1 1) and whatever follows)")
    '(mark 1 1)'
    """
    depth = 0
    for token in TOKEN.finditer(reply):
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0 and token[0][0] not in ";\n":
            return reply[: token.end()]
    return reply
