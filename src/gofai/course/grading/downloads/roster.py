"""Who should have handed something in: a table with a header, or else a name a line.

>>> [ann] = parse_roster("Last name;First name;SID\\nLee;Ann;007")
>>> ann.person, ann.likeness(Person("leeann")) > 0
(Person(name='Ann Lee', id='007', email=''), True)
"""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from gofai.course.grading.downloads.exports import Person
from gofai.errors import InputError, excerpt, warn

COLUMNS = {
    "name": r"(student|full|display|sortable)?name|student",
    "first": r"(first|given)(name)?|forename",
    "last": r"(last|family)(name)?|surname",
    "id": r"(s|student|user|sisuser|orgdefined|uid)?id(number)?|identifier|studentnumber",
    "email": r"email(address)?|username|login|(sis)?loginid|netid",
    "variant": r"variant",
}
NOT_PEOPLE = re.compile(r"Points Possible|Student, Test|Test Student")  # In Canvas's gradebook.
TITLE_LINES = 5


@dataclass(frozen=True)
class Enrolled:
    person: Person
    keys: frozenset[str]  # Every id, address and user name.
    variant: str = ""

    def likeness(self, other: Person) -> int:
        """Platforms number people in their own ways, so a name counts for more than a number."""
        name = re.sub(r" \(\d+\)$", "", other.name)
        same_name = not spellings(self.person.name).isdisjoint(spellings(name))
        same_user = not self.keys.isdisjoint({key(other.email), key(name)} - {""})
        return 4 * same_user + 2 * same_name + (key(other.id) in self.keys)


def key(text: str) -> str:
    return text.casefold().lstrip("#0")  # A spreadsheet drops the zeros that begin an id.


@cache
def spellings(name: str) -> frozenset[str]:
    """A name's letters, from each of its words on: Canvas writes Ann Lee as leeann."""
    words = re.findall(
        r"[^\W_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    )
    return frozenset("".join(words[first:] + words[:first]) for first in range(len(words)))


def parse_roster(text: str) -> list[Enrolled]:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" ,;\t")]
    for index, (header, line) in enumerate(lines[:TITLE_LINES]):
        delimiter = max(",;\t", key=line.count)
        kinds = [kind_of(title) for title in table([line], delimiter)[0][1]]
        if {*kinds} & {"name", "last", "id", "email"}:
            for number, title in lines[:index]:
                warn(f"{excerpt(title)} is taken for a title", line=number)
            rows = [(n, row) for n, row in table(text.split("\n"), delimiter) if n > header]
            break
    else:
        kinds, rows = ["name", "email"], [(n, [line.strip(' "')] * 2) for n, line in lines]
        for number, [name, _] in rows:
            if re.search(r"[;\t]|,.*[,@\d]", name):
                raise InputError("a table needs a header, with name, id or email", line=number)
        warn("there is no header, so each line is taken for a name, a user name or an id")
    found = (enrolled(kinds, row, number) for number, row in rows)
    roster = [each for each in dict.fromkeys(found) if not NOT_PEOPLE.fullmatch(each.person.name)]
    if not (roster := [each for each in roster if each.person.name]):
        raise InputError("lists nobody")
    return roster


def table(lines: list[str], delimiter: str) -> list[tuple[int, list[str]]]:
    """Each row's cells, with the number of its last line. A quoted cell may span lines."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error as error:
        raise InputError(f"is not a table: {error}", line=reader.line_num) from None


def kind_of(title: str) -> str:
    plain = re.sub(r"[\W_]", "", title.casefold())
    return next((kind for kind, pattern in COLUMNS.items() if re.fullmatch(pattern, plain)), "")


def enrolled(kinds: list[str], row: list[str], line: int) -> Enrolled:
    if any(row[len(kinds) :]):
        raise InputError("has more cells than the header: quote a name with a comma", line=line)
    given = [(kind, cell) for kind, cell in zip(kinds, row, strict=False) if cell]
    first = dict.fromkeys(COLUMNS, "") | dict(reversed(given))
    name = first["name"] or f"{first['first']} {first['last']}".strip()
    keys = [cell for kind, cell in given if kind in ("id", "email")]
    return Enrolled(
        Person(name or first["email"] or first["id"], first["id"].lstrip("#"), first["email"]),
        frozenset(key(part) for each in keys for part in (each, each.partition("@")[0])) - {""},
        first["variant"],
    )


def matched(roster: Sequence[Enrolled], people: Sequence[Person]) -> dict[Person, Enrolled]:
    """Who is who. The surest pairs are made first, and nobody is in two."""
    pairs = [(n, p, e) for p in people for e in roster if (n := e.likeness(p))]
    found: dict[Person, Enrolled] = {}
    for likeness, person, entry in sorted(pairs, key=lambda pair: -pair[0]):
        if person not in found and entry not in found.values():
            found[person] = entry
            if sum(n == likeness and p == person for n, p, _ in pairs) > 1:
                warn(f"{person.name} fits several people on the roster: check their rows")
    return found
