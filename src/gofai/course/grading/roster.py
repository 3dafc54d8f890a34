"""Reading a class list, and matching people to its rows. It is a table, or a name on each line.

>>> roster = read_roster("Last name;First name;SID\\nLee;Ann;007")
>>> roster.match([Person("leeann")])[0].rows[0].person
Person(name='Ann Lee', id='007', email='')
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from email.utils import parseaddr

from gofai.course.grading.downloads.platforms import Person
from gofai.delimited import Row, delimiter_of, split_table
from gofai.errors import InputError, excerpt, misfit, warn

COLUMNS = {  # A platform writes its headers in the language of whoever exports.
    "name": r"(student|full|display|sortable)?name|student|naam|nom(bre|e)?(complet|completo)?",
    "first": r"(first|given)(name)?|forename|vorname|voornaam|prénom",
    "last": r"(last|family)(name)?|surname|nachname|achternaam|nomdefamille|apellidos?",
    "id": r"(s|student|user|sisuser|orgdefined|uid)?id(number|nummer)?|identifier"
    r"|(student|matr(ikel)?)(number|nummer|no|nr)",
    "email": r"(student)?email(add?ress?e?)?|(adresse(de)?)?courriel|correo(electrónico)?"
    r"|username|login|(sis)?loginid|netid",
    "github": r"github(user(name)?)?",
    "group": r"(group|team)(s|name)?|gruppen?|groe?upe?s?|groep|grupos?",
    "role": r"(course)?roles?|rollen?|rôles?|rol",
    "variant": r"variant",
}
IDENTIFYING = {"name", "last", "id", "email", "github"}
STAFF = re.compile(
    r"(?i)teach|instruct|lectur|profess|assistant|tutor|grader|marker|designer|builder|observer"
    r"|reader|coordinator|manager|admin|staff|faculty|\bta(enrollment)?\b"
    r"|trainer|dozent|docent|enseignant|profesor"
)
PLACEHOLDERS = re.compile(r"Points Possible|Student, Test|Test Student|.*_PreviewUser")
NO_GROUP = "Default group"  # Moodle's name for those who are in none.
TITLE_LINES = 5
# The weight of each kind of match between a person and a row. Platforms number people in their own
# ways, so a name counts for more than a number.
ADDRESS, USER, NAME, NUMBER, NEAR = 16, 8, 4, 2, 1


@dataclass(frozen=True)
class RosterRow:
    """A row of the roster."""

    person: Person
    line: int
    ids: frozenset[str]
    users: frozenset[str]  # Addresses and user names.
    github: str = ""
    groups: tuple[str, ...] = ()
    variant: str = ""
    is_staff: bool = False


@dataclass
class Match:
    """The roster's rows for one person. There are several only if it lists them twice."""

    rows: list[RosterRow] = field(default_factory=list)
    candidates: list[RosterRow] = field(default_factory=list)  # Rows that fit equally well.
    weight: int = 0


class Roster:
    """The rows of a roster, indexed by id, user name, name and group."""

    def __init__(
        self, rows: Sequence[RosterRow] = (), header: Row | None = None, delimiter: str = ","
    ) -> None:
        self.rows, self.header, self.delimiter = rows, header, delimiter
        self.students = [row for row in rows if not row.is_staff]
        self.has_github = any(row.github for row in rows)
        self.duplicates: dict[object, list[RosterRow]] = defaultdict(list)
        self.index: dict[tuple[str, str], list[RosterRow]] = defaultdict(list)
        for row in rows:
            self.duplicates[identity(row)].append(row)
            name = row.person.name
            keys = {"id": row.ids, "user": row.users, "github": {row.github} - {""}}
            keys |= {"exact": {name}, "name": spellings(name), "short": shortened(name)}
            for kind, values in keys.items():
                for value in values if len(self.duplicates[identity(row)]) == 1 else ():
                    self.index[kind, value].append(row)
            for group in row.groups:
                self.index["group", letters(group)].append(row)

    def rows_with(self, kind: str, *values: str) -> set[RosterRow]:
        """Return the rows whose id, name or other field, as `kind` says, is one of these values."""
        return {row for value in values for row in self.index.get((kind, value), ())}

    def has_name(self, name: str) -> bool:
        """Tell whether a file's or a folder's name is that of a person or of a group."""
        weights = self.weights(Person(name)).values()
        return max(weights, default=0) >= NAME or bool(self.group_of(name))

    def group_of(self, name: str) -> list[RosterRow]:
        """List the members of the group that an upload is named after, if it is."""
        name = unnumbered(name)
        names = [name, *(head for head, _ in hyphen_splits(name))]  # Moodle may add "-Member".
        if self.has_github:
            names += [tail for _, tail in hyphen_splits(name)]
        groups = (self.index.get(("group", letters(each))) for each in names)
        return next(filter(None, groups), [])

    def weights(self, person: Person) -> Counter[RosterRow]:
        """Score each row that may be this person, by matches of address, user, name and id."""
        name = unnumbered(person.name)
        splits = hyphen_splits(name)  # Leave out a group's name, as in "Team 1-Ann Lee".
        name = next((tail for head, tail in splits if self.rows_with("group", letters(head))), name)
        email = id_key(person.email)
        repositories = (self.rows_with("github", id_key(tail)) for _, tail in hyphen_splits(name))
        users = self.rows_with("user", id_key(name), id_key(person.email.partition("@")[0]))
        users |= self.rows_with("id", id_key(name)) or next(filter(None, repositories), set())
        near = self.rows_with("short", *spellings(name)) | self.rows_with("name", *shortened(name))
        keys = {
            ADDRESS: self.rows_with("user", email) | self.rows_with("id", email),
            USER: users,
            NAME: self.rows_with("name", *spellings(name)),
            NUMBER: self.rows_with("id", id_key(person.id)),
            NEAR: near | self.rows_with("exact", name),
        }
        weights: Counter[RosterRow] = Counter()
        for weight, rows in keys.items():
            weights.update(dict.fromkeys(rows, weight))
        return weights

    def match(self, people: Sequence[Person]) -> list[Match]:
        """Match people to rows, the best matches first. If two fit equally, neither is chosen."""
        by_weight = defaultdict(list)
        for number, person in enumerate(people):
            for row, weight in self.weights(person).items():
                by_weight[weight].append((number, row))
        found, taken = [Match() for _ in people], set[RosterRow]()
        for weight in sorted(by_weight, reverse=True):
            pairs = [(n, row) for n, row in by_weight[weight] if not found[n].weight]
            pairs = [(n, row) for n, row in pairs if row not in taken]
            times = Counter(end for pair in pairs for end in pair)
            for number, row in pairs:
                match, is_sure = found[number], times[number] == times[row] == 1
                (match.rows if is_sure else match.candidates).extend(self.duplicates[identity(row)])
                match.weight = weight
                taken.add(row)
        return found


def identity(row: RosterRow) -> object:
    """Return a key that is equal for rows of one person. A row with no id equals no other."""
    return (row.person.name, row.ids, row.users) if row.ids | row.users else row.line


def id_key(text: str) -> str:
    """Normalise an id or user name. A spreadsheet may drop an id's first zeros, or add `.0`."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", text.casefold().lstrip("#0"))


def unnumbered(name: str) -> str:
    """Remove the " (2)" that tells apart two people of the same name."""
    return re.sub(r" \(\d+\)$", "", name)


def hyphen_splits(name: str) -> Iterator[tuple[str, str]]:
    """Split a name at each hyphen in turn. GitHub Classroom's folders are `assignment-user`."""
    return ((name[: f.start()], name[f.end() :]) for f in re.finditer(" ?- ?", name))


def words_of(name: str) -> list[str]:
    """Split a name into words, in lower case and without accents or punctuation."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.findall(r"[^\W_]+", plain)


def letters(name: str) -> str:
    """Join a name's words without spaces, for comparing names."""
    return "".join(words_of(name))


def spellings(name: str) -> frozenset[str]:
    """Return a name's letters in each rotation of its words: Canvas writes Ann Lee as leeann."""
    words = words_of(name)
    return frozenset("".join(words[first:] + words[:first]) for first in range(len(words)))


def shortened(name: str) -> frozenset[str]:
    """Return the spellings of a name of three to eight words, with each word left out in turn."""
    words = name.split()
    kept = (words[:n] + words[n + 1 :] for n in range(len(words)) if 2 < len(words) <= 8)
    return frozenset().union(*(spellings(" ".join(each)) for each in kept))


def parse_roster(text: str) -> list[RosterRow]:
    """List a roster's students."""
    return read_roster(text).students


def read_roster(text: str) -> Roster:
    """Read a roster. Every row that names somebody is kept, also if it repeats another."""
    delimiter, table = split_table(text, delimiter_of(text, "\t;,"))
    table = [row for row in table if any(map(str.strip, row.cells))]
    known = [len({*map(column_kind, row.cells)} & IDENTIFYING) for row in table[:TITLE_LINES]]
    if any(known):
        header = table[place := known.index(max(known))]
        for title in table[:place]:
            warn(f"{excerpt(title.cells[0])} is taken for a title", line=title.line)
        kinds = list(map(column_kind, header.cells))
        rows = [
            parse_row(kinds, row, delimiter) for row in table[place:] if row.cells != header.cells
        ]
    else:
        header, rows = None, [parse_list_line(row, delimiter) for row in table]
        warn("there is no header, so each line is taken for a name, a user name or an id")
    roster = Roster([row for row in rows if row.person.name], header, delimiter)
    if not roster.students:
        raise InputError("lists no student")
    bare = [row for row in roster.students if not row.ids | row.users]
    if header and len(bare) == 1 < len(roster.students):
        warn(f"{excerpt(bare[0].person.name)} alone has no id: is it a student?", line=bare[0].line)
    return roster


def parse_list_line(row: Row, delimiter: str) -> RosterRow:
    """Read a line of a list with no header: a name, or `Ann Lee <ann@example.edu>`."""
    text = delimiter.join(row.cells).strip(" ,;\t")
    name, address = parseaddr(text) if text.endswith(">") else ("", "")
    if not (name and address) and re.search(r"[;\t]|,.*[,@\d]", text):
        raise misfit(text, "a table needs a header", example="name,id,email", line=row.line)
    cells = [name, address] if name and address else [text, "" if " " in text else text]
    return parse_row(["name", "email"], Row(row.line, cells), delimiter)


def column_kind(title: str) -> str:
    """Return the key of `COLUMNS` that a column's title matches, or ""."""
    plain = re.sub(r"[\W_]", "", title.casefold().replace(" #", " number"))
    return next((kind for kind, pattern in COLUMNS.items() if re.fullmatch(pattern, plain)), "")


def parse_row(kinds: list[str], row: Row, delimiter: str) -> RosterRow:
    """Read a row, given the kind of each column."""
    if any(map(str.strip, row.cells[len(kinds) :])):
        raise InputError("has more cells than the header: quote a name with a comma", line=row.line)
    for lines in (cell.split("\n") for cell in row.cells if "\n" in cell):
        if any(line.count(delimiter) >= len(kinds) - 1 for line in lines):
            raise InputError("a quote runs on into the next row: close it", line=row.line)
    given: dict[str, list[str]] = defaultdict(list)
    for kind, cell in zip(kinds, row.cells, strict=False):
        given[kind] += filter(None, [" ".join(cell.split())])
    first = {kind: [*given[kind], ""][0] for kind in COLUMNS}
    # Beside a first name, a column of "names" may hold last names, and the other way round.
    parts = first["first"], first["name"], first["last"]
    is_whole = all(part in first["name"] for part in parts) or all(parts)
    name = first["name"] if is_whole else " ".join(filter(None, parts))
    if re.fullmatch(r"\d[.,]\d+E\+\d+", first["id"]):
        raise InputError("a spreadsheet has rounded this id: save it as text", line=row.line)
    number, user = first["id"].lstrip("#"), first["email"].lstrip("#")
    addresses = [*given["email"], *given["github"]]
    groups = [group.strip() for cell in given["group"] for group in {cell, *cell.split(",")}]
    return RosterRow(
        Person(name or user or number or first["github"], number, user),
        row.line,
        frozenset(map(id_key, given["id"])) - {""},
        frozenset(id_key(part) for each in addresses for part in (each, each.split("@")[0])) - {""},
        id_key(first["github"]),
        tuple(sorted(groups)) or (NO_GROUP,) * ("group" in kinds),
        first["variant"],
        is_staff(name, first["role"]),
    )


def is_staff(name: str, roles: str) -> bool:
    """Tell whether a row is not a student: it has only staff roles, or is a placeholder."""
    return bool(PLACEHOLDERS.fullmatch(name)) or all(map(STAFF.search, roles.split(",")))
