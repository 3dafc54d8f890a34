"""The names that learning management systems give to what students hand in.

>>> label_of("doejane_LATE_4021_99170_student-2.py")
Label(student='doejane', student_id='4021', attempt='', file='student.py')
"""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from gofai.course.grading.downloads.folders import Folder

PATTERNS = {
    "Moodle": r"(?P<who>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)",
    "Blackboard": r".+_(?P<who>[^_]+)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<who>.+?) - (?P<when>.+?)(?: - (?P<file>.+))?",
    "Canvas": r"(?P<who>\D.*?)(?:_LATE|_late)?_(?P<id>\d{3,})_\d{3,}_(?P<file>.+)",
}
COPY_NUMBER = re.compile(r"(?:-\d+| ?\(\d+\))+(?=\.py$)")
GRADESCOPE_INDEX = "submission_metadata.yml"
GRADESCOPE_ENTRY = re.compile(
    r"^(submission_\d+):\s+:submitters:\s+- :name: (.+)(?:\s+:sid: (.+))?", re.MULTILINE
)


class Label(NamedTuple):
    student: str
    student_id: str = ""
    attempt: str = ""  # Later attempts sort later.
    file: str = ""  # The student's own name for it, if it is a file.


def label_of(name: str) -> Label | None:
    """Whose file or folder this is, if a system has named it."""
    for pattern in PATTERNS.values():
        if found := re.fullmatch(pattern, name):
            parts = found.groupdict("")
            file = COPY_NUMBER.sub("", parts["file"]).lstrip(".")
            return Label(parts["who"], parts.get("id", ""), sortable(parts.get("when", "")), file)
    return None


def sortable(when: str) -> str:
    """Brightspace writes a time as `Mar 4, 2025 905 PM`."""
    with suppress(ValueError):
        padded = re.sub(r" (\d{3} [AP]M)$", r" 0\1", when)
        return datetime.strptime(padded, "%b %d, %Y %I%M %p").isoformat()
    return when


def labels_in(folder: Folder) -> dict[str, Label]:
    """The label of each entry that has one. Gradescope keeps its names in an index."""
    labels = {name: label for name in folder if (label := label_of(name))}
    if isinstance(index := folder.get(GRADESCOPE_INDEX), bytes):
        for name, student, number in GRADESCOPE_ENTRY.findall(index.decode(errors="replace")):
            if name in folder:
                labels[name] = Label(student.strip("'\"\r"), number.strip("'\"\r"), name)
    return labels
