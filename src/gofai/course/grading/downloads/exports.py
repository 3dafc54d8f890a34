"""The names that learning platforms give to what students hand in.

>>> [label] = labels_of(["doejane_LATE_4021_99170_student-2.py"]).values()
>>> label.people, label.file
((Person(name='doejane', id='4021', email=''),), 'student-2.py')
"""

import re
from base64 import b64decode
from collections.abc import Collection, Iterable
from os.path import commonprefix
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from gofai.course.grading.downloads.folders import File, Folder
from gofai.course.grading.downloads.sources import text_of
from gofai.errors import InputError, blaming, warn
from gofai.text import validated

CANVAS_FILE = r"(?:(?P<order>\d+)_(?P<file>.+)|(?:text|link)\.html)"
UNDASHED = r"(?:(?!- ).)*"
PLATFORMS = {
    "Moodle": [r"(?P<who>.+?)_(?P<id>\d+)_assign(?:submission|feedback)_[a-z]+_?(?P<file>.*)"],
    "Blackboard": [r"(?P<who>.+?_.+?)_[^_]+_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)?"],
    "Brightspace": [
        rf"(?P<id>\d+)-\d+ - (?P<who>.+?) ?- (?P<when>{UNDASHED}\d{{3}}{UNDASHED})"
        r"(?: - (?P<file>.+))?"
    ],
    "Canvas": [
        rf"(?:LATE_)?(?P<who>anon_[^\W_]+)_{CANVAS_FILE}",
        rf"(?P<who>.*?\D|)(?P<id>\d+)_question_\d+_{CANVAS_FILE}",
        rf"(?P<who>.*?[^\d_].*?)(?:_LATE|_late)?_(?P<id>\d+)_{CANVAS_FILE}",
    ],
}
TIME = r"(\d{4}.*\D|(?:\d\d?\D){3})(\d?\d)(?:[._h ]| h )?(\d\d)(\D*)$"  # After the date.
MAX_NAME = 500
GRADESCOPE_INDEX = "submission_metadata.yml"


class Person(NamedTuple):
    name: str
    id: str = ""
    email: str = ""


class Label(NamedTuple):
    people: tuple[Person, ...]
    attempt: str = ""  # Its time, in the platform's words.
    file: str = ""  # What the student called it, if it is a file. A copy may have a number too.
    order: int = 0  # Within an attempt, a later upload has a higher one.


def labels_of(names: Collection[str], work: Collection[str] = ()) -> dict[str, Label]:
    """The labels of these entries, on the one platform that accounts for most of them.

    A student's own `run_1_2_out.txt` looks like Canvas's, so Canvas must also account for half of
    the entries that are `work`, unless there is a page that only Canvas makes.
    """
    found = {platform: matches(patterns, names) for platform, patterns in PLATFORMS.items()}
    has_page = not all(part["file"] for part in found["Canvas"].values())
    if 2 * len(found["Canvas"].keys() & work) < len(work) and not has_page:
        del found["Canvas"]
    platform, parts = max(found.items(), key=lambda pair: len(pair[1]))
    if platform == "Blackboard":
        users = user_names({part["who"] for part in parts.values()})
        parts = {name: part | {"who": users[part["who"]]} for name, part in parts.items()}
    return {
        name: Label(
            (Person(part["who"].rstrip("_") or part.get("id", name), part.get("id", "")),),
            part.get("when", ""),
            part["file"].lstrip("."),
            int(part.get("order") or 0),
        )
        for name, part in parts.items()
    }


def matches(patterns: list[str], names: Iterable[str]) -> dict[str, dict[str, str]]:
    return {
        name: found.groupdict("")
        for name in names
        if len(name) <= MAX_NAME
        for pattern in reversed(patterns)  # So that the first which matches prevails.
        if (found := re.fullmatch(pattern, name))
    }


def user_names(heads: set[str]) -> dict[str, str]:
    """Both parts of Blackboard's `title_user` may hold `_`. The title is what all share."""
    title, bar, _ = commonprefix(list(heads)).rpartition("_")  # noqa: RUF071
    return {head: head.removeprefix(title + bar) for head in heads}


def in_time_order(attempts: Collection[str], whose: str, everyones: Iterable[str]) -> list[str]:
    """Blackboard's times and Gradescope's numbers sort as text. Brightspace's follow the locale.

    Anybody's date such as 3-13-2025 shows that the whole download puts the month first.
    """
    if len(attempts) == 1 or all(re.fullmatch(r"[\d-]*", attempt) for attempt in attempts):
        return sorted(attempts)
    day_first, month_first = (by_date(attempts, order) for order in ("DMY", "MDY"))
    if month_first and any(re.match(r"\d\d?\D(1[3-9]|[23]\d)\D", date) for date in everyones):
        return month_first
    if day_first is None:
        warn(f"{whose}: cannot read the dates {' and '.join(sorted(attempts))}, so check the last")
    elif month_first and month_first[-1] != day_first[-1]:
        warn(f"{whose}: dates are read with the day first, so the last attempt is {day_first[-1]}")
    return day_first or sorted(attempts)


def by_date(attempts: Iterable[str], order: str) -> list[str] | None:
    import dateparser  # type: ignore[import-untyped]

    dates = {}
    for attempt in attempts:
        # A file's name cannot hold the colon of a time, so 9:05 is written 905.
        text = re.sub(TIME, r"\1\2:\3\4", attempt)
        settings = {"DATE_ORDER": "YMD" if re.match(r"\d{4}", text) else order}
        if (date := dateparser.parse(text, settings=settings)) is None:
            return None
        dates[attempt] = date.replace(tzinfo=None)
    return sorted(dates, key=dates.__getitem__)


class Submitter(BaseModel):
    name: str = Field("", alias=":name")
    sid: str = Field("", alias=":sid")
    email: str = Field("", alias=":email")


class Entry(BaseModel):
    submitters: list[Submitter] | Literal[""] = Field([], alias=":submitters")


def gradescope_labels(folder: Folder) -> dict[str, Label]:
    """Gradescope keeps its names in an index, which may also list a folder that is missing."""
    index = folder.get(GRADESCOPE_INDEX)
    if not isinstance(index, File):
        return {}
    with blaming(index.origin):
        if isinstance(content := index.content(), str):
            raise InputError(content)
        entries = validated(dict[str, Entry], parse_ruby_yaml(text_of(content)))
    return {
        name: Label(
            tuple(Person(s.name or s.email or name, s.sid, s.email) for s in entry.submitters or [])
            or (Person(name),),
            attempt=re.sub(r"\D", "", name).zfill(20),
        )
        for name, entry in entries.items()
    }


def parse_ruby_yaml(text: str) -> object:
    """Every scalar is text, so an id keeps its zeros and the tags of Ruby's classes do no harm.

    Ruby writes text beyond ASCII in base64, with the tag `!binary`, unless it knows the encoding.
    """
    import yaml

    def binary(loader: object, node: yaml.Node) -> str:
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
