"""Whose files are whose in a platform's download, and which attempt of each person counts."""

from gofai.course.grading.downloads.exports import Label, Person, in_time_order
from gofai.course.grading.downloads.folders import Entry, File, Folder, as_folder, origins, walk
from gofai.course.grading.downloads.shares import Share
from gofai.course.grading.downloads.submissions import COPY_NUMBER, Expected, name_of, own
from gofai.errors import warn


def last_attempts(folder: Folder, labels: dict[str, Label], expected: Expected) -> list[Share]:
    """Each person's last attempt that holds code. Partners have one share between them."""
    attempts: dict[tuple[tuple[Person, ...], str], Share] = {}
    history: dict[Person, dict[str, Share]] = {}
    lateness = {n: (label.order, COPY_NUMBER.sub("", n), len(n)) for n, label in labels.items()}
    for name in sorted(labels, key=lateness.__getitem__, reverse=True):
        label = labels[name]
        share = attempts.setdefault((label.people, label.attempt), Share([], {}))
        entry = folder.get(name, {})
        for file, inner in as_folder(label.file or name, entry).items():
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
            kept.pass_over(origins(share.files), "is not in the last attempt with code")
            kept.passed_over |= share.passed_over
    return sorted((share for share in attempts.values() if share.people), key=lambda s: s.people)


def add_upload(share: Share, name: str, entry: Entry, is_renamed: bool) -> None:
    """The latest upload comes first, and gets back its name without the number of a copy."""
    plain = COPY_NUMBER.sub("", name) if is_renamed else name
    free = [each for each in (plain, name) if each not in share.files]
    if free:
        share.files[free[0]] = entry
    else:
        share.pass_over(origins({name: entry}), "was uploaded again")
