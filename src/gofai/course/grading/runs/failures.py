"""What went wrong in a submission, as a kind and one line that a student can act on."""

import errno
import os
import re
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

MAX_TRACEBACK = 3000
DISK_FULL = errno.ENOSPC, errno.EDQUOT
DISK_FULL_STATUS = 174  # The exit status of a child that cannot write its events.
# A student's own folder may hold a virtual environment, or gofai itself.
LIBRARIES = sys.prefix + os.sep + "lib", sys.prefix + os.sep + "Lib", str(Path(__file__).parents[3])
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
    kind: str  # docs/grading.md lists the kinds.
    text: str
    traceback: str = ""


class GraderError(Exception):
    """The machine or the grader failed, so the run says nothing about the submission."""


class WrongAnswer(Exception):
    """What the submission offers or answers is not what the assignment asks for."""


def explain(error: BaseException, home: Path) -> Failure:
    """Turn an exception into a failure, with a traceback of the student's own frames."""
    failure = diagnose(error, home)
    with suppress(Exception):
        shown = traceback.TracebackException.from_exception(error)
        shown.stack[:] = [f for f in shown.stack if is_own(f.filename, home)]
        if shown.stack or isinstance(error, SyntaxError):
            text = "".join(shown.format(chain=False)).replace(f"{home}{os.sep}", "")
            return failure._replace(traceback=text[-MAX_TRACEBACK:])
    return failure


def diagnose(error: BaseException, home: Path) -> Failure:
    """Classify an exception, and describe it in one line with its place in the student's code."""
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
    if isinstance(error, OSError) and error.errno in DISK_FULL:
        return Failure("disk", "the disk is full")
    if isinstance(error, SystemExit):
        return Failure("crash", f"calls exit({detail and repr(error.code)}){at}")
    return Failure("crash", f"crashed{at}: {type(error).__name__}: {detail}".removesuffix(": "))


def is_own(file: str, home: Path) -> bool:
    """Tell whether a source file is one of the student's."""
    return Path(file).is_relative_to(home) and not file.startswith(LIBRARIES)


def place(innermost_first: Iterable[tuple[str, int | None]], home: Path) -> str:
    """Write the first of these places that is in a student's file, as " at agent.py, line 3"."""
    for file, line in innermost_first:
        if is_own(file, home):
            return f" at {Path(file).name}, line {line}"
    return ""
