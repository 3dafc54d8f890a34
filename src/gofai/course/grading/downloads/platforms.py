"""Parsing the file names that learning platforms give to submissions.

>>> [label] = labels_of(["doejane_LATE_4021_99170_student-2.py"]).values()
>>> label.people, label.file, label.late
((Person(name='doejane', id='4021', email=''),), 'student-2.py', True)
"""

import re
from base64 import b64decode
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from gofai.course.grading.downloads.files import File
from gofai.course.grading.downloads.sources import text_of
from gofai.errors import InputError, blaming, warn
from gofai.text import validated

CANVAS_FILE = r"(?:(?P<order>\d+)_(?P<file>.+)|(?:text|link)\.html)"
UNDASHED = r"(?:(?!- ).)*"
PLATFORMS = {
    "Moodle": [r"(?P<who>.+?)_(?:(?P<id>\d*)_)?assign(?:submission|feedback)_[a-z]+_?(?P<file>.*)"],
    "Blackboard": [r"(?P<who>.+?_.+?)_[^_]+_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)?"],
    "Brightspace": [
        rf"(?P<id>\d+)-\d+ - (?P<who>.+?) ?- (?P<when>{UNDASHED}\d{{3}}{UNDASHED})"
        r"(?: - (?P<file>.+))?"
    ],
    "Canvas": [
        rf"(?P<late>LATE_)?(?P<who>anon_[^\W_]+)_{CANVAS_FILE}",
        rf"(?P<who>.*?\D|)(?P<id>\d+)_question_\d+_{CANVAS_FILE}",
        rf"(?P<who>.*?[^\d_].*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_{CANVAS_FILE}",
    ],
}
CLOCK = r"(\d{4}.*\D|(?:\d\d?\D){3})(\d?\d)(?:[._h ]| h )?(\d\d)(\D*)$"  # After the date.
MAX_NAME = 500
GRADESCOPE_INDEX = "submission_metadata.yml"


class Person(NamedTuple):
    name: str
    id: str = ""
    email: str = ""


class Label(NamedTuple):
    """What the name of a file or folder says about it."""

    people: tuple[Person, ...]
    platform: str = ""
    file: str = ""  # What the student called it, if it is a file. A copy may have a number too.
    attempt: str = ""  # Of one person's attempts, the later sorts later.
    order: int = 0  # Within an attempt, a later upload has a higher one.
    time: datetime | None = None
    late: bool = False
    title: str = ""  # The common prefix of Blackboard's names, which may reach into the user's.


def labels_of(names: Collection[str], work: Collection[str] = ()) -> dict[str, Label]:
    """Parse file names by the pattern of the platform that matches most of them.

    A student's own `run_1_2_out.txt` looks like Canvas's, so Canvas must also account for half of
    the possible solutions in `work`, unless there is an HTML page that only Canvas makes.
    """
    found = {platform: matches(patterns, names) for platform, patterns in PLATFORMS.items()}
    has_page = not all(part["file"] for part in found["Canvas"].values())
    if 2 * len(found["Canvas"].keys() & work) < len(work) and not has_page:
        del found["Canvas"]
    platform, parts = max(found.items(), key=lambda pair: len(pair[1]))
    title = ""
    if platform == "Blackboard":  # Both parts of `title_user` may hold `_`. All share the title.
        title = "".join(commonprefix([p["who"] for p in parts.values()]).rpartition("_")[:2])  # noqa: RUF071
    times = times_of({part["when"] for part in parts.values() if "when" in part})
    labels = {}
    for name, part in parts.items():
        who, number = part["who"].removeprefix(title).rstrip("_"), part.get("id", "")
        attempt, time = times.get(part.get("when", ""), ("", None))
        people, file = (Person(who or number or name, number),), part["file"].lstrip(".")
        order, late = int(part.get("order") or 0), bool(part.get("late"))
        labels[name] = Label(people, platform, file, attempt, order, time, late, title)
    return labels


def matches(patterns: list[str], names: Collection[str]) -> dict[str, dict[str, str]]:
    """Map each name that matches one of the patterns to the named groups of its match."""
    return {
        name: found.groupdict("")
        for name in names
        if len(name) <= MAX_NAME
        for pattern in reversed(patterns)  # So that the first which matches prevails.
        if (found := re.fullmatch(pattern, name))
    }


def times_of(texts: set[str]) -> dict[str, tuple[str, datetime | None]]:
    """Parse the times of a download. Give each a sort key, and its value if that is certain.

    One date such as 3-13-2025 shows which number is the month in all of them.
    """
    pairs = [[*map(int, f.groups())] for t in texts if (f := re.match(r"(\d\d?)\D(\d\d?)\D", t))]
    is_day_first, is_month_first = (any(pair[n] > 12 for pair in pairs) for n in (0, 1))
    is_unsure = not (is_day_first or is_month_first) and any(a != b for a, b in pairs)
    times = {text: parse_time(text, "MDY" if is_month_first else "DMY") for text in texts}
    if is_unsure:
        warn("the dates could have the day or the month first: attempts are ordered day first")
    for text in sorted(text for text in texts if times[text] is None):
        warn(f"cannot read the date {text}: check which attempt is graded")
    return {text: (str(time or text), None if is_unsure else time) for text, time in times.items()}


def parse_time(text: str, order: str) -> datetime | None:
    """Read Blackboard's time, or Brightspace's, which follows the locale and has no colon."""
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    import dateparser  # type: ignore[import-untyped]

    settings = {"DATE_ORDER": "YMD" if re.match(r"\d{4}", text) else order}
    time = dateparser.parse(re.sub(CLOCK, r"\1\2:\3\4", text), settings=settings)
    return time.replace(tzinfo=None) if time else None


class Submitter(BaseModel):
    name: str = Field("", alias=":name")
    sid: str = Field("", alias=":sid")
    email: str = Field("", alias=":email")


class IndexEntry(BaseModel):
    submitters: list[Submitter] | Literal[""] = Field([], alias=":submitters")
    created_at: Any = Field("", alias=":created_at")  # Rails may wrap it, as {"utc": ...}.


def gradescope_labels(index: File) -> dict[str, Label]:
    """Read Gradescope's index of its folders, which may list one that is missing."""
    with blaming(index.origin):
        if isinstance(content := index.content(), str):
            raise InputError(content)
        entries = validated(dict[str, IndexEntry], parse_ruby_yaml(text_of(content)))
    labels = {}
    for name, entry in entries.items():
        people = [Person(s.name or s.email or name, s.sid, s.email) for s in entry.submitters or []]
        time, text = None, entry.created_at
        with suppress(ValueError):
            text = text.get("utc") if isinstance(text, dict) else text
            time = datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", str(text)))
        attempt = re.sub(r"\D", "", name).zfill(20)
        labels[name] = Label(tuple(people or [Person(name)]), "Gradescope", "", attempt, time=time)
    return labels


def parse_ruby_yaml(text: str) -> object:
    """Read every scalar as text, so that an id keeps its zeros and Ruby's tags do no harm.

    Ruby writes text beyond ASCII in base64, with the tag `!binary`, unless it knows the encoding.
    """
    import yaml

    def binary(loader: object, node: yaml.Node) -> str:
        """Decode a YAML `!binary` scalar from base64 to text."""
        try:
            return text_of(b64decode("".join(node.value.split()), validate=True))
        except (AttributeError, ValueError):
            raise InputError("!binary is not base64", line=node.start_mark.line + 1) from None

    loader: Any = type("Loader", (getattr(yaml, "CBaseLoader", yaml.BaseLoader),), {})
    for tag in "!binary", "tag:yaml.org,2002:binary":
        loader.add_constructor(tag, binary)
    try:
        return yaml.load(text, loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError("is not valid YAML", line=mark and mark.line + 1) from None
