"""What went wrong in a submission, as a kind and one line that a student can act on."""

import errno
import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

PYTHON_2_MESSAGE = re.compile(
    r"Missing parentheses in call to|multiple exception types must be|leading zeros in decimal"
    r"|name '(xrange|raw_input|unicode|basestring|long|cmp|reduce|execfile|unichr)' is not defined"
    r"|has no attribute '(has_key|iteritems|iterkeys|itervalues|maxint)'"
    r"|No module named '(Queue|cPickle|Tkinter|StringIO|cStringIO|sets)'"
    r"|'(dict_keys|dict_values|dict_items|map|filter|zip)' object is not subscriptable"
    r"|object of type '(map|filter|zip)' has no len|'cmp' is an invalid keyword|argument 'cmp'"
    r"|'(range|dict_keys|dict_values|dict_items)' object has no attribute '(append|remove|sort)'"
)
PYTHON_2_SYNTAX = re.compile(r"\bprint\s+[^\s(=]|<>|^\s*raise \w+,")


class Failure(NamedTuple):
    kind: str  # One of missing, python2, syntax, crash, input, time, memory, output, loop, answer.
    text: str


class WrongAnswer(Exception):
    """The submission does not offer what the assignment asks for."""


def explain(error: BaseException, home: Path) -> Failure:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    detail, is_old = str(error), False
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        detail, is_old = error.msg, bool(PYTHON_2_SYNTAX.search(error.text or ""))
    at = place(reversed(places), home)
    if isinstance(error, WrongAnswer):
        return Failure("answer", detail)
    if is_old or PYTHON_2_MESSAGE.search(detail):
        return Failure("python2", f"is still Python 2{at}: {detail.partition('. Did you')[0]}")
    if isinstance(error, SyntaxError):
        return Failure("syntax", f"has a syntax error{at}: {detail}")
    if isinstance(error, MemoryError):
        return Failure("memory", f"ran out of memory{at}")
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return Failure("output", f"writes without end{at}")
    if isinstance(error, SystemExit):
        return Failure("crash", f"calls exit({detail and repr(error.code)}){at}")
    return Failure("crash", f"crashed{at}: {type(error).__name__}: {detail}".removesuffix(": "))


def place(innermost_first: Iterable[tuple[str, int | None]], home: Path) -> str:
    """The first of these places that is in the student's own files, as " at agent.py, line 3"."""
    for file, line in innermost_first:
        if Path(file).is_relative_to(home):
            return f" at {Path(file).name}, line {line}"
    return ""
