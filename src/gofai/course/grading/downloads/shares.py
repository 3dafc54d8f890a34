"""Whose files are whose.

Where a folder could be one student's or a class's, it is taken for a class: a row too many is
seen at once, and a student left out is not.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from gofai.course.grading.downloads.exports import (
    GRADESCOPE_INDEX,
    Label,
    Person,
    gradescope_labels,
    in_time_order,
    labels_of,
)
from gofai.course.grading.downloads.folders import Entry, File, Folder, read_tree, walk
from gofai.course.grading.downloads.sources import own_imports, text_of
from gofai.course.grading.downloads.submissions import (
    COPY_NUMBER,
    PACKED,
    PYTHON,
    Expected,
    Submission,
    name_of,
    own,
    stem,
    submission_of,
)
from gofai.errors import warn


@dataclass
class Share:
    """What one person, or some partners, handed in."""

    people: list[Person]
    files: Folder
    borrowed: Folder = field(default_factory=dict)  # Files that lie beside a whole class.
    passed_over: dict[str, str] = field(default_factory=dict)  # Reasons, by origin.

    def submission(self, expected: Expected) -> Submission:
        name, number, _ = self.people[0]
        shared = origins(self.borrowed)
        found = submission_of(name, number, self.borrowed | self.files, expected, shared)
        unused = {origin: why for origin, why in found.unused.items() if origin not in shared}
        return replace(found, unused=dict(sorted((unused | self.passed_over).items())))


def share_of_text(student: str, files: dict[str, str]) -> Share:
    return Share([Person(student)], {name: File(name, text.encode) for name, text in files.items()})


def find_shares(paths: Iterable[Path], expected: Expected, *, single: bool = False) -> list[Share]:
    """The shares at these paths. With `single`, each path is one, whatever it holds."""
    paths, found = list(paths), []
    labels = labels_of([path.name for path in paths])
    if not single and not all(may_be_a_class(label) for label in labels.values()):
        # These are the files of a download, as a wildcard names them.
        found += last_attempts(
            {p.name: read_tree(p) for p in paths if p.name in labels}, labels, expected
        )
        paths = [path for path in paths if path.name not in labels]
    trees = {path: read_tree(path) for path in paths}
    downloads = [path for path in trees if not single and download_in(trees[path], expected)[1]]
    several: Folder = {f"{number:09}": trees[path] for number, path in enumerate(downloads)}
    if len(several) > 1 and merged(several, expected)[1]:
        found += (shares := split(Person(""), several, expected))
        for path in downloads:
            account_for_the_rest({"": trees.pop(path)}, shares, path, expected)
    for path, tree in trees.items():
        place = path.resolve()
        name = place.parent.name if place.name == expected.name else stem(place.name)
        label = labels.get(path.name) or Label((Person(name or stem(place.name)),))
        if isinstance(tree, File):
            found.append(Share([*label.people], {label.file or path.name: tree}))
        elif single:
            found.append(Share([*label.people], tree))
        else:
            shares = split(label.people[0], tree, expected)
            account_for_the_rest(tree, shares, path, expected)
            found += shares
    return list(told_apart(found))


def split(owner: Person, folder: Folder, expected: Expected) -> list[Share]:
    """The people in a folder, each with what they handed in."""
    work = {name: entry for name, entry in folder.items() if is_work(name, entry, expected)}
    labels = platform_labels(folder, expected)
    if not labels and len(work) > 1:
        folder, labels = merged(folder, expected)
    is_wrapper = len(labels) <= 1 and len(work) == 1 and all(map(may_be_a_class, labels.values()))
    if is_wrapper and isinstance(only := next(iter(work.values())), dict):
        inner = split(owner, only, expected)
        if not labels or (len(inner) > 1 and expected.name not in only):
            return inner
    if labels:
        rest = {name: entry for name, entry in folder.items() if name not in labels}
        return [*last_attempts(folder, labels, expected), *one_each(rest, expected)]
    return one_each(folder, expected) if is_class(folder, expected) else [Share([owner], folder)]


def platform_labels(folder: Folder, expected: Expected) -> dict[str, Label]:
    work = [name for name, entry in folder.items() if is_work(name, entry, expected)]
    return gradescope_labels(folder) or labels_of(folder, work)


def download_in(entry: Entry, expected: Expected) -> tuple[Folder, dict[str, Label]]:
    """The platform's download that an entry is or wraps. There are no labels if there is none."""
    if isinstance(entry, File):
        return {}, {}
    labels = platform_labels(entry, expected)
    work = [inner for name, inner in entry.items() if is_work(name, inner, expected)]
    return (entry, labels) if labels or len(work) != 1 else download_in(work[0], expected)


def merged(folder: Folder, expected: Expected) -> tuple[Folder, dict[str, Label]]:
    """Downloads that lie side by side, such as two sections' or a late one, as one download."""
    entries, labels, is_many = dict(folder), dict[str, Label](), False
    for name, entry in folder.items():
        inner, found = download_in(entry, expected)
        if found:
            del entries[name]
            entries |= {f"{name}/{key}": each for key, each in inner.items()}
            labels |= {f"{name}/{key}": label for key, label in found.items()}
            is_many |= len({label.people for label in found.values()}) > 1
    return (entries, labels) if is_many else (folder, {})


def may_be_a_class(label: Label) -> bool:
    """A folder or zip file such as `cs_101_2025_week3` reads like an upload to Canvas."""
    return label.order > 0 and Path(label.file).suffix.lower() in ("", ".zip")


def is_work(name: str, entry: Entry, expected: Expected) -> bool:
    is_hidden = name_of(name).startswith(".")
    return isinstance(entry, dict) or (
        not is_hidden and bool(own([name], expected.code_suffixes + PACKED))
    )


def last_attempts(folder: Folder, labels: dict[str, Label], expected: Expected) -> list[Share]:
    """Each person's last attempt that holds code. Partners have one share between them."""
    attempts: dict[tuple[tuple[Person, ...], str], Share] = {}
    history: dict[Person, dict[str, Share]] = {}
    lateness = {n: (label.order, COPY_NUMBER.sub("", n), len(n)) for n, label in labels.items()}
    for name in sorted(labels, key=lateness.__getitem__, reverse=True):
        label = labels[name]
        share = attempts.setdefault((label.people, label.attempt), Share([], {}))
        entry = folder.get(name, {})
        for file, inner in (
            entry.items() if isinstance(entry, dict) else [(label.file or name, entry)]
        ):
            add_upload(share, name_of(file), inner, isinstance(entry, File))
        for person in label.people:
            history.setdefault(person, {})[label.attempt] = share
    dates = {label.attempt for label in labels.values()}
    for person, tries in history.items():
        shares = [tries[when] for when in in_time_order(tries, person.name, dates)]
        with_code = [s for s in shares if own(dict(walk(s.files)), expected.code_suffixes)]
        (with_code or shares)[-1].people.append(person)
        if with_code and with_code[-1] is not shares[-1]:
            warn(f"{person.name}: the last attempt holds no code, so an earlier one is graded")
    for (people, _), share in attempts.items():
        if not share.people:
            kept = next(other for other in history[people[0]].values() if people[0] in other.people)
            kept.passed_over |= dict.fromkeys(
                origins(share.files), "is not in the last attempt with code"
            )
            kept.passed_over |= share.passed_over
    return sorted((share for share in attempts.values() if share.people), key=lambda s: s.people)


def add_upload(share: Share, name: str, entry: Entry, is_renamed: bool) -> None:
    """The latest upload comes first, and gets back its name without the number of a copy."""
    plain = COPY_NUMBER.sub("", name) if is_renamed else name
    free = [each for each in (plain, name) if each not in share.files]
    if free:
        share.files[free[0]] = entry
    else:
        share.passed_over |= dict.fromkeys(origins({name: entry}), "was uploaded again")


def one_each(folder: Folder, expected: Expected) -> list[Share]:
    """A student for each folder and each program. All programs get the files that are neither."""
    theirs = independent(folder, expected)
    borrowed = {name: entry for name, entry in folder.items() if name not in theirs}
    shares, programs = [], dict[str, Share]()
    for name, entry in theirs.items():
        if isinstance(entry, dict) or isinstance(entry.source, str):
            shares.append(
                Share([Person(stem(name))], entry if isinstance(entry, dict) else {name: entry})
            )
        elif stem(name) in programs:  # Such as ann.py and ann.ipynb.
            programs[stem(name)].files[name] = entry
        else:
            shares.append(
                programs.setdefault(
                    stem(name), Share([Person(stem(name))], {name: entry}, borrowed)
                )
            )
    return shares


def independent(folder: Folder, expected: Expected) -> Folder:
    """The programs and folders that no program beside them imports."""
    beside: Folder = {name: entry for name, entry in folder.items() if isinstance(entry, File)}
    used = {m for name, text in texts(beside, PYTHON) for m in own_imports(text) - {stem(name)}}
    return {
        n: e for n, e in sorted(folder.items()) if is_work(n, e, expected) and stem(n) not in used
    }


def is_class(folder: Folder, expected: Expected) -> bool:
    theirs = independent(folder, expected)
    if expected.name in folder:
        rest = {name: entry for name, entry in theirs.items() if not name.endswith(".ipynb")}
        each = (texts({name: entry}, expected.suffixes) for name, entry in rest.items())
        return sum(any(expected.is_in(text) for _, text in code) for code in each) > 1
    if not any(isinstance(entry, File) and callable(entry.source) for entry in theirs.values()):
        return len(theirs) > 1
    return any(
        len({stem(n) for n, e in theirs.items() if own(dict(walk({n: e})), part.suffixes + PACKED)})
        > 1
        for part in expected.parts
    )


def texts(folder: Folder, suffixes: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    files = dict(walk(folder))
    for path in own(files, suffixes):
        if isinstance(content := files[path].content(), bytes):
            yield path, text_of(content)


def origins(folder: Folder) -> set[str]:
    return {file.origin for _, file in walk(folder)}


def account_for_the_rest(tree: Folder, shares: list[Share], path: Path, expected: Expected) -> None:
    """Name the files that are nobody's, but for the index that gave the names."""
    taken = {origin for share in shares for origin in [*origins(share.files), *share.passed_over]}
    lent = {o for share in shares for o in own(origins(share.borrowed), expected.code_suffixes)}
    rest = sorted(o for o in origins(tree) - taken - lent if not o.endswith(GRADESCOPE_INDEX))
    if lent and len(shares) > 1:
        names = ", ".join(sorted(lent))
        warn(f"not graded, as it is imported and so taken for shared code: {names}", file=str(path))
    if len(shares) == 1:
        shares[0].passed_over |= dict.fromkeys(rest, "lies outside the folder that holds the code")
    elif rest:
        warn(f"not graded, as neither code nor any student's: {', '.join(rest)}", file=str(path))


def told_apart(shares: list[Share]) -> Iterator[Share]:
    """Number the second and later of the same name."""
    seen: Counter[str] = Counter()
    for share in shares:
        for index, person in enumerate(share.people):
            seen[person.name] += 1
            if seen[person.name] > 1:
                share.people[index] = person._replace(name=f"{person.name} ({seen[person.name]})")
        yield share
