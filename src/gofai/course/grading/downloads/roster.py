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
from email.utils import parseaddr
from functools import cache

from gofai.course.grading.downloads.exports import Person
from gofai.errors import InputError, excerpt, warn

COLUMNS = {  # A platform writes its headers in the language of whoever exports.
    "name": r"(student|full|display|sortable)?name|student|naam|nom(bre|e)?(complet|completo)?",
    "first": r"(first|given)(name)?|forename|vorname|voornaam|prénom",
    "last": r"(last|family)(name)?|surname|nachname|achternaam|nomdefamille|apellidos?",
    "id": r"(s|student|user|sisuser|orgdefined|uid)?id(number|nummer)?|identifier"
    r"|(student|matrikel)(number|nummer|no|nr)",
    "email": r"(student)?email(add?ress?e?)?|(adresse(de)?)?courriel|correo(electrónico)?"
    r"|username|login|(sis)?loginid|netid",
    "variant": r"variant",
}
NOT_PEOPLE = re.compile(r"Points Possible|Student, Test|Test Student")  # In Canvas's gradebook.
TITLE_LINES = 5
SURE = 4  # The likeness of two spellings of one name.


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
        near = name == self.person.name or any(
            spellings(short) & shortened(long)
            for short, long in [(name, self.person.name), (self.person.name, name)]
        )
        return 8 * same_user + SURE * same_name + 2 * (key(other.id) in self.keys) + near


def key(text: str) -> str:
    return text.casefold().lstrip("#0")  # A spreadsheet drops the zeros that begin an id.


@cache
def spellings(name: str) -> frozenset[str]:
    """A name's letters, from each of its words on: Canvas writes Ann Lee as leeann."""
    words = re.findall(
        r"[^\W_]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    )
    return frozenset("".join(words[first:] + words[:first]) for first in range(len(words)))


@cache
def shortened(name: str) -> frozenset[str]:
    """The spellings of a long name with one of its words left out."""
    words = name.split()
    kept = (words[:n] + words[n + 1 :] for n in range(len(words)) if len(words) > 2)
    return frozenset().union(*(spellings(" ".join(each)) for each in kept))


def parse_roster(text: str) -> list[Enrolled]:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" ,;\t")]
    heads = {n: table([line], delimiter_of(line))[0][1] for n, line in lines[:TITLE_LINES]}
    known = {n: {*map(kind_of, titles)} - {"", "first", "variant"} for n, titles in heads.items()}
    if any(known.values()):
        header = max(known, key=lambda number: len(known[number]))
        for number, title in lines[: list(heads).index(header)]:
            warn(f"{excerpt(title)} is taken for a title", line=number)
        kinds = list(map(kind_of, heads[header]))
        cells = table(text.split("\n"), delimiter_of(dict(lines)[header]))
        rows = [(n, row) for n, row in cells if n > header and row != heads[header]]
    else:
        kinds = ["name", "email"]
        rows = [(n, listed(line.strip(' ",;\t'), n)) for n, line in lines]
        warn("there is no header, so each line is taken for a name, a user name or an id")
    found = (enrolled(kinds, row, number) for number, row in rows)
    once = {(each.person.name, each.keys): each for each in found}.values()
    roster = [each for each in once if not NOT_PEOPLE.fullmatch(each.person.name)]
    if not (roster := [each for each in roster if each.person.name]):
        raise InputError("lists nobody")
    return roster


def listed(text: str, line: int) -> list[str]:
    """The name and the address on a line of a list, which may be `Ann Lee <ann@example.edu>`."""
    if text.endswith(">") and all(pair := parseaddr(text)):
        return list(pair)
    if re.search(r"[;\t]|,.*[,@\d]", text):
        raise InputError("a table needs a header, with name, id or email", line=line)
    return [text, text]


def delimiter_of(line: str) -> str:
    return max(",;\t", key=line.count)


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
    # Beside a first name, a column of "names" may hold last names, and the other way round.
    parts = first["first"], first["name"], first["last"]
    is_whole = all(part in first["name"] for part in parts) or all(parts)
    name = first["name"] if is_whole else " ".join(filter(None, parts))
    if re.fullmatch(r"\d[.,]\d+E\+\d+", first["id"]):
        warn("a spreadsheet has rounded this id: save its column as text", line=line)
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
            elif likeness < SURE and key(entry.person.name) not in entry.keys:
                warn(f"{person.name} is taken for {entry.person.name} on the roster")
    return found
