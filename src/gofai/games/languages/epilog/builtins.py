"""Epilog's built-ins. Numbers are names, which arithmetic reads and writes as JavaScript does."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce

from gofai.deadline import checkpoint
from gofai.errors import InputError, excerpt
from gofai.games.languages.epilog.syntax import spell, split
from gofai.games.plans import Ask
from gofai.logic.terms import Term, instantiate, is_variable, match

MAX_CALLS = 100  # How deep definitions may call one another.
LEADING_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
NUMBER_NAMES = {"blank": 0, "false": 0, "true": 1, "infinity": math.inf, "neginfinity": -math.inf}


def divide(x: float, y: float) -> float:
    """Divide as JavaScript does: division by zero gives infinity or NaN."""
    return x / y if y else x * math.inf


def power(x: float, y: float) -> float:
    """Raise to a power as JavaScript does: a result beyond the floats is infinite."""
    if x == 0 and y < 0:
        return math.inf
    try:
        return math.pow(x, y)
    except OverflowError:
        return -math.inf if x < 0 and y % 2 else math.inf


def int32(x: float) -> int:
    """Convert a number to the 32 bits that JavaScript's bit operations see."""
    return (int(x) + 2**31) % 2**32 - 2**31 if math.isfinite(x) else 0


FUNCTIONS: dict[str, Callable[..., float]] = {
    "plus": lambda *xs: reduce(operator.add, xs, 0.0),
    "minus": lambda *xs: reduce(operator.sub, xs),
    "times": lambda *xs: math.prod(xs),
    "quotient": lambda *xs: reduce(divide, xs),
    "remainder": math.fmod,
    "max": lambda *xs: max(xs),
    "min": lambda *xs: min(xs),
    "abs": abs,
    "sign": lambda x: (x > 0) - (x < 0),
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round": lambda x: math.floor(x + 0.5),
    "pow": power,
    "sqrt": math.sqrt,
    "bitand": lambda x, y: int32(x) & int32(y),
    "bitior": lambda x, y: int32(x) | int32(y),
    "bitnot": lambda x: ~int32(x),
}
TESTS: dict[str, Callable[..., bool]] = {
    "leq": lambda a, b: number(a) <= number(b),
    "less": lambda a, b: number(a) < number(b),
    "symleq": lambda a, b: spell(a) <= spell(b),
    "symless": lambda a, b: spell(a) < spell(b),
}
CONTROL = {"true", "false", "not", "and", "or", "same", "distinct", "mutex"}
CONTROL |= {"evaluate", "countofall", "exists"}
REFUSED_GROUPS = {
    "lists": "setofall cons member length append reverse revappend first rest last sort map sum "
    "maximum minimum range midrange mean median variance stddev",
    "strings": "stringappend stringjoin stringmin stringify readstring symbolize matches "
    "submatches hastype",
    "chance and time": "choose random timestamp getyear",
    "conditional values": "if",
    "this arithmetic": "bitlsh exp log log2 log10 sin cos tan asin acos atan atan2 hypot cbrt",
}
REFUSED = {name: group for group, names in REFUSED_GROUPS.items() for name in names.split()}
BUILT_IN = {*FUNCTIONS, *TESTS, *CONTROL, *REFUSED}


def number(term: Term) -> float:
    """Read the number that a name begins with. Return NaN if there is none."""
    if not isinstance(term, str):
        return math.nan
    found = LEADING_NUMBER.match(term)
    return float(found[0] if found else NUMBER_NAMES.get(term, math.nan))


def numeral(x: float) -> str:
    """Write the shortest text that reads back as the number.

    >>> [numeral(x) for x in (3.0, -0.0, 0.1 + 0.2, 1e21, 1e-7, -math.inf)]
    ['3', '0', '0.30000000000000004', '1e+21', '1e-7', 'neginfinity']
    """
    if not math.isfinite(x):
        return "NaN" if math.isnan(x) else "infinity" if x > 0 else "neginfinity"
    digits = Decimal(repr(x + 0.0)).normalize()
    return format(digits, "f" if x == 0 or 1e-6 <= abs(x) < 1e21 else "e")


def apply(name: str, arguments: Sequence[Term]) -> Term | None:
    """Compute a built-in function, or `true` or `false` for a test. Return None if it fails."""
    if name in TESTS:
        return "true" if len(arguments) == 2 and TESTS[name](*arguments) else "false"
    numbers = list(map(number, arguments))
    if any(map(math.isnan, numbers)):
        return None
    try:
        return numeral(FUNCTIONS[name](*numbers))
    except TypeError:  # The wrong number of arguments.
        return None
    except ValueError:
        return "NaN"
    except OverflowError:  # Rounding leaves an infinite number as it is.
        return numeral(numbers[0])


@dataclass(frozen=True)
class Calculation:
    """One use of a built-in relation or of `evaluate`, as a function of its variables."""

    names: tuple[str, ...]
    expression: Term
    definitions: tuple[tuple[Term, Term], ...] | None  # None if it is no `evaluate`.
    line: int

    def __call__(self, inputs: Sequence[Term], ask: Ask | None = None) -> Term | None:
        expression = instantiate(self.expression, dict(zip(self.names, inputs, strict=True)))
        return apply(*split(expression)) if self.definitions is None else self.value(expression, 0)

    def value(self, expression: Term, calls: int) -> Term | None:
        """Evaluate an expression, inside `calls` user definitions. Return None if it fails."""
        if isinstance(expression, str):
            return None if is_variable(expression) else expression
        name, parts = split(expression)
        arguments = [value for part in parts if (value := self.value(part, calls)) is not None]
        if len(arguments) < len(parts):
            return None
        if name in FUNCTIONS or name in TESTS:
            return apply(name, arguments)
        cases = [case for case in self.definitions or () if split(case[0])[0] == name]
        if cases and calls >= MAX_CALLS:
            cause = f"{excerpt(name)} recurses deeper than the limit of {MAX_CALLS}"
            raise InputError(cause, line=self.line)
        for head, body in cases:
            checkpoint()
            if (bindings := match(head, (name, *arguments))) is not None:
                value = self.value(instantiate(body, bindings), calls + 1)
                if value is not None:
                    return value
        return None if cases else (name, *arguments)


@dataclass(frozen=True)
class Count:
    """One use of `countofall`: it counts the answers of `items` that begin with its inputs."""

    items: str
    unknowns: tuple[str, ...]
    line: int

    def __call__(self, inputs: Sequence[Term], ask: Ask) -> Term:
        return str(len(ask((self.items, *inputs, *self.unknowns))))
