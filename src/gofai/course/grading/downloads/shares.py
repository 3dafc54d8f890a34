"""What one person, or some partners, handed in: the names of files that are not yet read."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from gofai.course.grading.downloads.exports import Person
from gofai.course.grading.downloads.folders import File, Folder, origins
from gofai.course.grading.downloads.submissions import Expected, Submission, submission_of


@dataclass
class Share:
    people: list[Person]
    files: Folder
    borrowed: Folder = field(default_factory=dict)  # Files that lie beside a whole class.
    passed_over: dict[str, str] = field(default_factory=dict)  # Reasons, by origin.

    def pass_over(self, files: Iterable[str], reason: str) -> None:
        self.passed_over |= dict.fromkeys(files, reason)

    def submission(self, expected: Expected) -> Submission:
        name, number, _ = self.people[0]
        shared = origins(self.borrowed)
        found = submission_of(name, number, self.borrowed | self.files, expected, shared)
        unused = {origin: why for origin, why in found.unused.items() if origin not in shared}
        return replace(found, unused=dict(sorted((unused | self.passed_over).items())))


def share_of_text(student: str, files: dict[str, str]) -> Share:
    return Share([Person(student)], {name: File(name, text.encode) for name, text in files.items()})
