"""From the paths that were named to a share for each person, through any wrappers and sections."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from gofai.course.grading.downloads.attempts import last_attempts
from gofai.course.grading.downloads.exports import (
    GRADESCOPE_INDEX,
    Label,
    Person,
    gradescope_labels,
    labels_of,
)
from gofai.course.grading.downloads.folders import (
    Entry,
    File,
    Folder,
    as_folder,
    origins,
    read_tree,
)
from gofai.course.grading.downloads.layouts import is_class, one_each, sections_in, work_in
from gofai.course.grading.downloads.shares import Share
from gofai.course.grading.downloads.submissions import Expected, own, stem
from gofai.errors import warn


def find_shares(paths: Iterable[Path], expected: Expected, *, single: bool = False) -> list[Share]:
    """The shares at these paths. With `single`, each path is one, whatever it holds."""
    trees, found = {path: read_tree(path) for path in paths}, []
    labels = labels_of([path.name for path in trees])
    if not single:
        if not all(map(may_be_a_class, labels.values())):  # A wildcard named a download's files.
            uploads = {path.name: trees.pop(path) for path in list(trees) if path.name in labels}
            found += last_attempts(uploads, labels, expected)
        downloads = [path for path in trees if download_in(trees[path], expected)[1]]
        in_order: Folder = {f"{number:09}": trees[path] for number, path in enumerate(downloads)}
        if len(in_order) > 1 and merged(in_order, expected)[1]:
            found += (shares := split(Person(""), in_order, expected))
            for path in downloads:
                account_for_the_rest({"": trees.pop(path)}, shares, path, expected)
    for path, tree in trees.items():
        label = labels.get(path.name) or Label((owner_of(path.resolve(), expected),))
        if single or isinstance(tree, File):
            found.append(Share([*label.people], as_folder(label.file or path.name, tree)))
        else:
            found += (shares := split(label.people[0], tree, expected))
            account_for_the_rest(tree, shares, path, expected)
    return list(told_apart(found))


def owner_of(path: Path, expected: Expected) -> Person:
    return Person((path.name == expected.name and path.parent.name) or stem(path.name))


def split(owner: Person, folder: Folder, expected: Expected) -> list[Share]:
    """The people in a folder, which is a class's or else the owner's."""
    work, labels = work_in(folder, expected), platform_labels(folder, expected)
    if not labels and len(work) > 1:
        folder, labels = merged(folder, expected)
    is_wrapper = len(labels) <= 1 and len(work) == 1 and all(map(may_be_a_class, labels.values()))
    if is_wrapper and isinstance(only := next(iter(work.values())), dict):
        inner = split(owner, only, expected)
        if not labels or (len(inner) > 1 and expected.name not in only):
            return inner
    if labels or is_class(folder, expected):
        return list(members(folder, labels, expected))
    return [Share([owner], folder)]


def members(folder: Folder, labels: dict[str, Label], expected: Expected) -> Iterator[Share]:
    """A class: those whom a platform names, those in its sections, and the rest."""
    yield from last_attempts(folder, labels, expected)
    rest = {name: entry for name, entry in folder.items() if name not in labels}
    for name, section in sections_in(rest, expected).items():
        yield from members(section, platform_labels(section, expected), expected)
        del rest[name]
    yield from one_each(rest, expected)


def platform_labels(folder: Folder, expected: Expected) -> dict[str, Label]:
    return gradescope_labels(folder) or labels_of(folder, work_in(folder, expected))


def download_in(entry: Entry, expected: Expected) -> tuple[Folder, dict[str, Label]]:
    """The platform's download that an entry is or wraps. There are no labels if there is none."""
    if isinstance(entry, File):
        return {}, {}
    labels, work = platform_labels(entry, expected), list(work_in(entry, expected).values())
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


def account_for_the_rest(tree: Folder, shares: list[Share], path: Path, expected: Expected) -> None:
    """Name the files that are nobody's, but for the index that gave the names."""
    taken = {origin for share in shares for origin in [*origins(share.files), *share.passed_over]}
    lent = {o for share in shares for o in own(origins(share.borrowed), expected.code_suffixes)}
    rest = sorted(o for o in origins(tree) - taken - lent if not o.endswith(GRADESCOPE_INDEX))
    if lent and len(shares) > 1:
        names = ", ".join(sorted(lent))
        warn(f"not graded, as it is imported and so taken for shared code: {names}", file=str(path))
    if len(shares) == 1:
        shares[0].pass_over(rest, "lies outside the folder that holds the code")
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
