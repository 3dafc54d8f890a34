"""Finding the owner of each file in a download, and the attempt of each person that counts.

A learning platform puts the owner in each file's name. Otherwise each folder, zip file or program
is taken to be named after its owner. Other files have no owner, unless `corrections` give one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from gofai.course.grading.downloads import platforms, sources, submissions
from gofai.course.grading.downloads.corrections import UnclearOwner
from gofai.course.grading.downloads.files import CLUTTER, Entry, File, Folder, read_tree, walk
from gofai.course.grading.downloads.platforms import GRADESCOPE_INDEX, Label, Person
from gofai.course.grading.downloads.submissions import PACKED, Expected, stem, student_paths
from gofai.errors import InputError, excerpt, warn


@dataclass
class Upload:
    """A file or folder of a download. Its `label` names its owners."""

    path: str
    entry: Entry
    label: Label
    place: str = ""  # Its parent folder, which tells namesakes apart if no platform gives ids.
    shared: Folder = field(default_factory=dict)  # Files beside it that have no owner.
    parts: Sequence["Upload"] = ()  # Its entries, if it is a folder that may hold several people's.
    warning: str = ""  # Why its owner is unclear, if that is so.

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the upload's owners."""
        return tuple(person.name for person in self.label.people)


@dataclass
class Handin:
    """One attempt by one person or a group of partners. Its files are not read yet."""

    people: list[Person]
    files: Folder = field(default_factory=dict)
    uploads: list[Upload] = field(default_factory=list)  # The latest first.
    ignored: dict[str, str] = field(default_factory=dict)  # Reasons, by origin.

    @classmethod
    def of_texts(cls, student: str, texts: Mapping[str, str]) -> "Handin":
        """Make one student's hand-in from the text of each file, by file name."""
        return cls([Person(student)], {name: File(name, t.encode) for name, t in texts.items()})

    def add(self, upload: Upload) -> None:
        """Add an older upload's files if their names are free, preferably without a "-1"."""
        self.uploads.append(upload)
        if isinstance(upload.entry, dict):
            entries, is_renamed = upload.entry, False
        else:
            entries = {upload.label.file or PurePosixPath(upload.path).name: upload.entry}
            is_renamed = bool(upload.label.platform)
        for name, entry in entries.items():
            plain = submissions.COPY_NUMBER.sub("", name) if is_renamed else name
            if self.files.setdefault(name if plain in self.files else plain, entry) is not entry:
                self.ignore({name: entry}, "was uploaded again")

    def ignore(self, folder: Folder, reason: str) -> None:
        """Record that all the files of a folder are not used, and why."""
        self.ignored |= {file.origin: reason for _, file in walk(folder)}

    def submission(self, expected: Expected) -> submissions.Submission:
        """Read the files, and choose the main one."""
        shared = next((upload.shared for upload in self.uploads if upload.shared), {})
        found = submissions.submission_of(*self.people[0][:2], self.files, expected, shared)
        return replace(found, unused=dict(sorted({**found.unused, **self.ignored}.items())))


def find_handins(
    paths: Sequence[Path],
    expected: Expected,
    *,
    single: bool = False,
    is_enrolled: Callable[[str], bool] = lambda name: False,
    corrections: Mapping[str, tuple[str, ...]] | None = None,
) -> tuple[list[Handin], list[UnclearOwner]]:
    """Find each person's work, and the files whose owner is unclear.

    With `single`, each path is one person's work, whatever it holds.
    """
    finder, uploads = Finder(expected, is_enrolled), list[Upload]()
    names = Counter(path.name for path in paths)
    labels = platforms.labels_of(names)
    for path in paths:
        name = path.name if names[path.name] == 1 else path.as_posix()
        prefix = f"{name}/" if len(paths) > 1 else ""
        tree, label, home = read_tree(path, prefix), labels.get(path.name), path.resolve()
        owner = Person((home.name == expected.name and home.parent.name) or stem(home.name))
        place = name if single or not label else ""
        is_one = single or (label and not may_be_a_class(label))
        members = [] if is_one else finder.uploads_in(contents(tree), prefix)
        while not is_one and len(contents(tree)) == 1 and contents(*contents(tree).values()):
            [tree] = contents(tree).values()  # A folder that only wraps another.
        uploads += members or [Upload(name, tree, label or Label((owner,)), place)]
    uploads = corrected(uploads, corrections or {})
    unclear = [
        UnclearOwner(each.path, " & ".join(each.names), each.warning)
        for upload in uploads
        for each in upload.parts or [upload]
        if each.warning
    ]
    return last_attempts(uploads, expected), unclear


def may_be_a_class(label: Label) -> bool:
    """Tell whether a Canvas-style name, such as `cs_101_2025_week3`, may name a whole class."""
    return label.order > 0 and Path(label.file).suffix.lower() in ("", ".zip")


@dataclass
class Finder:
    """Finds the uploads in a tree. `is_enrolled` tells whether a name is on the roster."""

    expected: Expected
    is_enrolled: Callable[[str], bool]

    def uploads_in(self, folder: Folder, prefix: str) -> list[Upload]:
        """List the uploads if this folder holds a class. Return [] if it is one person's."""
        labels, work = self.labels(folder), self.work_in(folder)
        if len(work) == 1 and len(labels) <= 1 and all(map(may_be_a_class, labels.values())):
            [(name, only)] = work.items()
            inner, rest = contents(only), {n: e for n, e in folder.items() if n != name}
            is_theirs = self.is_enrolled(stem(name)) or (labels and self.expected.name in inner)
            if not is_theirs and (uploads := self.uploads_in(inner, f"{prefix}{name}/")):
                return uploads + self.unlabelled(rest, prefix)
        if not labels and not self.is_class(folder):
            return []
        uploads = [Upload(prefix + name, folder.get(name, {}), labels[name]) for name in labels]
        indexes = (GRADESCOPE_INDEX, "index.html") if labels else ()
        rest = {n: e for n, e in sorted(folder.items()) if n not in labels and n not in indexes}
        return uploads + self.unlabelled(rest, prefix)

    def unlabelled(self, folder: Folder, prefix: str) -> list[Upload]:
        """List a folder's uploads by taking the names of its entries for their owners' names."""
        imported, work = self.imported(folder), self.work_in(folder)
        work = {n: e for n, e in work.items() if stem(n) not in imported or self.solves(n, e)}
        downloads = {name: self.people_named_in(entry) for name, entry in work.items()}
        has_downloads, owners = max(downloads.values(), default=0) > 1, set(map(stem, work))
        uploads, shared = list[Upload](), Folder()
        for name, entry in sorted(folder.items()):
            who = stem(name) if name in work else PurePosixPath(name).stem
            upload = Upload(prefix + name, entry, Label((Person(who),)), prefix or "/")
            if has_downloads and downloads.get(name):
                uploads += self.uploads_in(contents(entry), f"{upload.path}/") or [upload]
            elif name in work and isinstance(entry, dict):
                uploads += self.one_or_section(upload, entry, f"{upload.path}/")
            elif name in work or who in owners:
                uploads.append(replace(upload, shared=shared))
            elif not CLUTTER.fullmatch(name) and name not in submissions.NOT_SOLUTIONS:
                shared[name] = entry
                why = "others import it" if stem(name) in imported else "it has no owner"
                uploads.append(replace(upload, label=Label(()), warning=f"not graded, as {why}"))
        return uploads

    def one_or_section(self, upload: Upload, folder: Folder, prefix: str) -> list[Upload]:
        """Return a folder as one person's upload, or as several if it holds enrolled students'."""
        work, [owner] = self.work_in(folder), upload.label.people
        if self.expected.name in folder or self.is_enrolled(owner.name):
            return [upload]
        if any(self.is_enrolled(stem(name)) for name in work):
            return self.unlabelled(folder, prefix)
        if len(work) == 1 and (inner := contents(*work.values())):
            return self.one_or_section(upload, inner, f"{prefix}{next(iter(work))}/")
        if sum(self.solves(name, entry) for name, entry in self.independent(folder).items()) > 1:
            why = f"taken for one person's, though {upload.path} holds several solutions"
            parts = {prefix + n: e for n, e in sorted(folder.items()) if not CLUTTER.fullmatch(n)}
            upload.parts = [replace(upload, path=p, entry=e, warning=why) for p, e in parts.items()]
        return [upload]

    def is_class(self, folder: Folder) -> bool:
        """Tell a class's folder from one person's. If unsure, say class, so nobody is lost."""
        theirs = self.independent(folder)
        enrolled = sum(self.is_enrolled(stem(name)) for name in theirs)
        if self.expected.name in folder and enrolled < 2:
            return sum(self.solves(n, e) for n, e in theirs.items() if ".ipynb" not in n) > 1
        if enrolled:
            return True
        if not any(isinstance(entry, File) and callable(entry.source) for entry in theirs.values()):
            return len(theirs) > 1
        paths = {name: dict(walk({name: entry})) for name, entry in theirs.items()}
        for part in self.expected.parts:
            kinds = part.suffixes + PACKED
            if len({stem(name) for name in paths if student_paths(paths[name], kinds)}) > 1:
                return True
        return False

    def labels(self, folder: Folder) -> dict[str, Label]:
        """Read the owners of a folder's entries from a platform's index or file names."""
        index = folder.get(GRADESCOPE_INDEX)
        if isinstance(index, File) and self.expected.name not in folder:  # Not a student's copy.
            return platforms.gradescope_labels(index)
        return platforms.labels_of(folder, self.work_in(folder))

    def people_named_in(self, entry: Entry) -> int:
        """Count the submitters in a folder, or its only subfolder, by its index or file names."""
        labels, work = self.labels(contents(entry)), self.work_in(contents(entry))
        if not labels and len(work) == 1:
            return self.people_named_in(*work.values())
        return len({label.people for label in labels.values()})

    def work_in(self, folder: Folder) -> Folder:
        """Select the entries that may hold a solution: folders, programs and archives."""
        files = set(student_paths(folder, self.expected.code_suffixes + PACKED))
        return {
            name: entry
            for name, entry in sorted(folder.items())
            if isinstance(entry, dict) or (name in files and not CLUTTER.fullmatch(name))
        }

    def independent(self, folder: Folder) -> Folder:
        """Select the possible solutions that no program beside them imports."""
        imported = self.imported(folder)
        return {name: e for name, e in self.work_in(folder).items() if stem(name) not in imported}

    def imported(self, folder: Folder) -> set[str]:
        """Name the modules that a folder's loose programs import."""
        loose: Folder = {name: entry for name, entry in folder.items() if isinstance(entry, File)}
        code = texts(loose, (".py", ".ipynb"))
        return {each for name, text in code for each in sources.own_imports(text) - {stem(name)}}

    def solves(self, name: str, entry: Entry) -> bool:
        """Tell whether a file, or any file in a folder, looks like a solution."""
        code = texts({name: entry}, self.expected.suffixes)
        return any(self.expected.is_in(text) for _, text in code)


def contents(entry: Entry) -> Folder:
    """Return what a folder holds, or nothing for a file."""
    return entry if isinstance(entry, dict) else {}


def texts(folder: Folder, suffixes: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Yield the path and text of each of the student's files with one of these suffixes."""
    files = dict(walk(folder))
    for path in student_paths(files, suffixes):
        if isinstance(content := files[path].content(), bytes):
            yield path, sources.text_of(content)


def corrected(uploads: list[Upload], owners: Mapping[str, tuple[str, ...]]) -> list[Upload]:
    """Reassign uploads to the people that the instructor's table names for their paths."""
    paths = {each.path for upload in uploads for each in [upload, *upload.parts]}
    if lost := owners.keys() - paths:
        raise InputError(f"{excerpt(min(lost))} is in the table of people, but not in the download")
    known = {p.name: (p, upload.place) for upload in uploads for p in upload.label.people}
    found = []
    for upload in uploads:
        names = upload.names
        is_split = any(owners.get(part.path, names) != names for part in upload.parts)
        for each in upload.parts if is_split else [upload]:
            if each.path in owners and owners[each.path] != names:
                given = [known.get(name, (Person(name), "/")) for name in owners[each.path]]
                label = each.label._replace(people=tuple(person for person, _ in given))
                each = replace(each, label=label, place=given[0][1] if given else "")
            is_settled = each.path in owners or any(part.path in owners for part in each.parts)
            found.append(replace(each, parts=(), warning="") if is_settled else each)
    return found


def last_attempts(uploads: list[Upload], expected: Expected) -> list[Handin]:
    """Give each person their last attempt that holds code. Partners share one."""
    attempts: dict[tuple[tuple[Person, ...], str, str], Handin] = {}
    history: dict[tuple[Person, str], dict[str, Handin]] = {}
    for upload in latest_first(uploads):
        label = upload.label
        handin = attempts.setdefault((label.people, upload.place, label.attempt), Handin([]))
        handin.add(upload)
        for person in label.people:
            history.setdefault((person, upload.place), {})[label.attempt or "undated"] = handin
    for (person, _), tries in history.items():
        handins = [tries[attempt] for attempt in sorted(tries)]
        suffixes = expected.code_suffixes
        with_code = [h for h in handins if student_paths(dict(walk(h.files)), suffixes)]
        (kept := (with_code or handins)[-1]).people.append(person)
        if kept is not handins[-1]:
            warn(f"{person.name}: the last attempt holds no code, so an earlier one is graded")
        for other in handins:
            if other is not kept:
                kept.ignore(other.files, "is not in the last attempt with code")
                kept.ignored |= other.ignored
    position = {upload.path: number for number, upload in enumerate(uploads) if upload.place}
    graded = [handin for handin in attempts.values() if handin.people]
    return numbered(sorted(graded, key=lambda h: (position.get(h.uploads[0].path, -1), h.people)))


def latest_first(uploads: list[Upload]) -> list[Upload]:
    """Sort by the platform's order, then by the download named last, then by a copy's number."""
    folders = {str(PurePosixPath(upload.path).parent): n for n, upload in enumerate(uploads)}

    def age(upload: Upload) -> tuple[int, int, str, int]:
        """Return the sort key that is greatest for the latest upload."""
        folder = folders[str(PurePosixPath(upload.path).parent)]
        original = submissions.COPY_NUMBER.sub("", upload.path)
        return upload.label.order, folder, original, len(upload.path)

    return sorted(uploads, key=age, reverse=True)


def numbered(handins: list[Handin]) -> list[Handin]:
    """Number the second and later people of the same name."""
    seen: Counter[str] = Counter()
    for handin in handins:
        for index, person in enumerate(handin.people):
            seen[person.name] += 1
            if seen[person.name] > 1:
                handin.people[index] = person._replace(name=f"{person.name} ({seen[person.name]})")
    return handins
