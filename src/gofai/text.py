"""Reading text files in any usual encoding, and parsing JSON with helpful errors.

A parser takes clean text and raises InputError with a line and a cause. `load` gives it that text
from a file in any usual encoding, and adds the file's name to its errors.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias, TypeVar, cast

from gofai.errors import InputError, at_line, blaming, excerpt, os_cause, warn

T = TypeVar("T")
FilePath: TypeAlias = str | PathLike[str]

MAX_BYTES = 64 * 2**20
MAX_NESTING = 100

ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # How .xlsx or .ods, and .xls, begin.
LINE_ENDS = re.compile("\r{1,2}\n|[\r\v\f\x85\u2028\u2029]")
ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)  # Around text that was copied from Markdown.
STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')
JSON_KEY = re.compile(r'\{\s*+["\u201c][^"\u201d\n]*+["\u201d]\s*+:')  # It marks a text as JSON.
JSON_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]')


def load(path: FilePath, parse: Callable[[str], T]) -> T:
    """Parse the text of a file."""
    with blaming(path):
        return parse(read_text(path))


def read_text(path: FilePath, *, verbatim: bool = False) -> str:
    """Read the text of a file: clean, or with `verbatim` only decoded."""
    with blaming(path):
        try:
            with Path(path).open("rb") as stream:
                return read_stream(stream, verbatim=verbatim)
        except OSError as error:
            raise InputError(f"cannot be read: {os_cause(error)}") from None


def read_stream(stream: BinaryIO, *, verbatim: bool = False) -> str:
    """Read the text of a stream. Refuse one that is empty or too large."""
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES // 2**20} MB")
    text = decode(data) if verbatim else clean(decode(data))
    if not text.strip():
        raise InputError("is empty")
    return text


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    import chardet

    if data.startswith(WORKBOOKS):
        raise InputError("is a workbook, a document or an archive: save it as CSV or plain text")
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    try:
        text = data.decode(found or "utf-8")
    except UnicodeDecodeError:
        raise InputError("is not plain text in UTF-8, UTF-16 or Windows-1252") from None
    if found == "Windows-1252" and not text.isascii():
        warn("is read as Windows-1252: if letters come out wrong, save it as UTF-8")
    return text


def clean(text: str) -> str:
    r"""Make line ends and spaces plain, and compose accents (NFC). Lines keep their numbers.

    >>> clean("1\u00a02  \r\n3 4\r")
    '1 2\n3 4\n'
    """
    if not isinstance(text, str):
        raise TypeError(f"expected text, not a {type(text).__name__}: for a file, read it first")
    text = ODD_SPACES.sub(" ", LINE_ENDS.sub("\n", INVISIBLE.sub("", text)))
    text = unicodedata.normalize("NFC", text)
    if found := NOT_TEXT.search(text):
        cause = f"is not plain text: it holds the character U+{ord(found[0]):04X}"
        raise error_at(text, found.start(), cause)
    lines = FENCE.sub("", text).split("\n")
    trailing = " " if "\t" in text and is_pasted_table(lines) else None
    return "\n".join(line.rstrip(trailing) for line in lines)


def is_pasted_table(lines: list[str]) -> bool:
    """Tell whether every row has equally many tabs, so that trailing tabs mark empty cells."""
    tabs = {line.count("\t") for line in lines if line.strip(" ")}
    return len(tabs) == 1 and (tabs != {1} or any("\t" in line.rstrip() for line in lines))


def error_at(text: str, offset: int, cause: str) -> InputError:
    """Make an error at the line and column of a character."""
    line = text.count("\n", 0, offset) + 1
    return InputError(cause, line=line, column=offset - text.rfind("\n", 0, offset))


def parse_json(text: str) -> Any:
    """Parse a JSON text, also one whose quotes a word processor has curled."""
    if '"' not in text:
        text = text.translate(STRAIGHT_QUOTES)
    depth = 0
    for token in JSON_STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise error_at(text, token.start(), f"nests deeper than the limit of {MAX_NESTING}")
    try:
        return json.loads(text, object_pairs_hook=checked_object)
    except json.JSONDecodeError as error:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        raise error_at(text, error.pos, f"not valid JSON: {cause}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("holds a number with too many digits") from None


def read_json(text: str, read: Callable[[Any], T]) -> T:
    """Parse JSON and pass it to `read`. If an error starts with a key, add its line number."""
    value = parse_json(text)
    try:
        return read(value)
    except InputError as error:
        key = re.split(r"[ .:\[]", error.cause)[0].strip('"')
        if found := re.search(rf'"{re.escape(key)}"\s*:', text):
            error.line = error.line or error_at(text, found.start(), key).line
        raise


def checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a JSON object's dict. Refuse a key that is given twice with different values."""
    record = dict(pairs)
    for key, value in pairs if len(record) < len(pairs) else []:
        if record[key] != value:
            raise InputError(f"the JSON gives {excerpt(key)} twice, with different values")
    return record


def validated(shape: type[T], value: object) -> T:
    """Convert a value from JSON to a type (a dataclass, TypedDict or pydantic model), or refuse it.

    >>> validated(dict[str, list[int]], {"pits": [1, "x"]})
    Traceback (most recent call last):
    gofai.errors.InputError: pits[1] should be a valid integer, not 'x'
    """
    from pydantic import ValidationError

    try:
        return cast(T, adapter(cast(Any, shape)).validate_python(value))
    except ValidationError as error:
        fault = error.errors()[0]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in fault["loc"])
    place = "".join(steps).removeprefix(".") or "the JSON"
    if fault["type"] == "missing":
        raise InputError(f"{place} is missing")
    if fault["type"] == "value_error":
        raise InputError(f"{place}: {fault['ctx']['error']}")
    wanted = re.sub(r"^\w+ (?=should)|, unable to .*| after validation.*", "", fault["msg"])
    wanted = re.sub("valid (tuple|frozenset)", "valid list", wanted)  # In JSON's words.
    raise InputError(f"{place} {wanted}, not {excerpt(fault['input'])}")


@cache
def adapter(shape: Any) -> Any:
    """Make pydantic's validator for a type. Pydantic is imported only when it is needed."""
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def check_format(record: Mapping[str, object], name: str, version: int) -> None:
    """Refuse a record that says it is of another format, or of a version that this cannot read."""
    if record.get("format", name) != name:
        raise InputError(f"its format is {excerpt(record['format'])}, not '{name}'")
    if record.get("version", version) not in (version, str(version)):
        found = excerpt(record["version"])
        raise InputError(f"is of version {found}, but this gofai reads {version}: upgrade gofai")


def parse_lines(text: str, parse: Callable[[str], T]) -> list[T]:
    """Parse each line that is not blank on its own, as in a `.jsonl` batch."""
    values = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            with at_line(number):
                values.append(parse(line))
    return values


def counted(count: int, noun: str) -> str:
    """Write a number with its noun, which must have a regular plural.

    >>> counted(1, "move"), counted(1200, "move")
    ('1 move', '1,200 moves')
    """
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
