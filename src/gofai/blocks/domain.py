"""Recognise a PDDL domain as the blocks world, with a hand or without, whatever its names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, permutations
from typing import NamedTuple

from gofai.blocks.pddl_syntax import Atom, as_atom, conjuncts, definition, head, untyped
from gofai.errors import InputError, excerpt
from gofai.sexpr import Expression, Group, Word
from gofai.text import counted

ARITY = {"on": 2, "handempty": 0, "ontable": 1, "clear": 1, "holding": 1, "block": 1, "table": 1}


class Schema(NamedTuple):
    """A STRIPS operator: its precondition, its add list and its delete list."""

    needs: frozenset[Atom]
    adds: frozenset[Atom]
    deletes: frozenset[Atom]


def swap(old: set[Atom], new: set[Atom], *kept: Atom) -> Schema:
    """Make an action that needs the old and the kept atoms, and replaces the old by the new."""
    return Schema(frozenset({*old, *kept}), frozenset(new), frozenset(old))


X_ON_TABLE: set[Atom] = {("ontable", "x"), ("clear", "x"), ("handempty",)}
X_ON_Y: set[Atom] = {("on", "x", "y"), ("clear", "x"), ("handempty",)}
OPERATORS = {
    swap(X_ON_TABLE, {("holding", "x")}): "pick-up",
    swap({("holding", "x")}, X_ON_TABLE): "put-down",
    swap(X_ON_Y, {("holding", "x"), ("clear", "y")}): "unstack",
    swap({("holding", "x"), ("clear", "y")}, X_ON_Y): "stack",
}
# With no hand, one action moves x from y to z. Where a domain's table is an object, it is t.
CLEAR_X, CLEAR_Y, CLEAR_Z = (("clear", letter) for letter in "xyz")
HANDLESS = {
    swap({("on", "x", "y"), CLEAR_Z}, {("on", "x", "z"), CLEAR_Y}, CLEAR_X): "move",
    swap({("on", "x", "y")}, {("ontable", "x"), CLEAR_Y}, CLEAR_X): "to-table",
    swap({("ontable", "x"), CLEAR_Z}, {("on", "x", "z")}, CLEAR_X): "from-table",
}
SCHEMAS = {name: schema for schema, name in (OPERATORS | HANDLESS).items()}
ALWAYS = {("clear", "t"), ("table", "t"), ("block", "x"), ("block", "y"), ("block", "z")}


@dataclass(frozen=True)
class Domain:
    """The names that a PDDL domain gives to the predicates and operators of the blocks world."""

    meaning: Mapping[str, str]  # Each of its predicates, as a key of ARITY.
    spelling: Mapping[str, tuple[str, str]]  # Each operator's name, and the order of its letters.
    table: str | None = None  # Its name, if it is an object.

    @property
    def has_hand(self) -> bool:
        return "move" not in self.spelling

    def action(self, operator: str, x: object, y: object, z: object = None) -> str:
        """Write an operator on some blocks as one of this domain's actions."""
        name, order = self.spelling[operator]
        named = {"x": x, "y": y, "z": z, "t": self.table}
        return f"({' '.join([name, *(str(named[letter]) for letter in order)])})"


MEANING = {word: word for word in ARITY} | {
    "on-table": "ontable",
    "on_table": "ontable",
    "arm-empty": "handempty",
    "armempty": "handempty",
    "hand-empty": "handempty",
}
STACKING = {"stack": ("stack", "xy"), "unstack": ("unstack", "xy")}
IPC_2000 = Domain(MEANING, STACKING | {"pick-up": ("pick-up", "x"), "put-down": ("put-down", "x")})
IPC_2023 = Domain(MEANING, STACKING | {"pick-up": ("pickup", "x"), "put-down": ("putdown", "x")})
THREE_OPERATORS = Domain(
    MEANING,
    {
        "move": ("move-b-to-b", "xyz"),
        "to-table": ("move-b-to-t", "xy"),
        "from-table": ("move-t-to-b", "xz"),
    },
)
TEXTBOOK = Domain(
    MEANING,
    {"move": ("move", "xyz"), "to-table": ("move-to-table", "xy"), "from-table": ("move", "xtz")},
    table="table",
)


class Action(NamedTuple):
    name: str
    parameters: list[str]
    schema: Schema


def parse_domain(text: str) -> Domain:
    """Read the names in a PDDL domain whose actions are the operators of the blocks world.

    Each assignment of meanings to its predicates is tried, until one makes all actions operators.
    """
    sections = definition(text, "domain")
    actions = [parse_action(section) for section in sections if head(section) == ":action"]
    atoms = {atom for action in actions for part in action.schema for atom in part}
    arity = dict(sorted((atom[0], len(atom) - 1) for atom in atoms))
    has_hand = len(actions) == len(OPERATORS) or 0 in arity.values()
    if len(actions) not in ([4] if has_hand else [2, 3]):
        raise not_blocks(f"it has {counted(len(actions), 'action')}")
    if len(arity) > 5:
        raise not_blocks(f"its actions use {len(arity)} predicates, not 5 or fewer")
    table = min((word for atom in atoms for word in atom[1:] if word[0] != "?"), default=None)
    missing = wanted = list((OPERATORS if has_hand else HANDLESS).values())
    for words in permutations(ARITY, len(arity)):
        if [ARITY[word] for word in words] == list(arity.values()):
            meaning = dict(zip(arity, words, strict=True))
            found = [dict(recognised(action, meaning, table)) for action in actions]
            found.sort(key=len, reverse=True)  # An action for one case wins over one for several.
            spelling = dict(chain.from_iterable(map(dict.items, found)))
            if all(found) and spelling.keys() == set(wanted):
                return Domain(meaning, spelling, table)
            missing = min(missing, [name for name in wanted if name not in spelling], key=len)
    if not missing:
        raise not_blocks("one of its actions does not move a block")
    raise not_blocks(f"no action has the precondition and effect of {missing[0]}")


def recognised(
    action: Action, meaning: dict[str, str], table: str | None
) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield each blocks-world operator that an action matches, given its predicates' meaning."""
    letters = "xyz" if "ontable" in meaning.values() else "xyzt"  # Is the table an object?
    for order in permutations(letters, len(action.parameters)):
        letter = {table or "": "t", **dict(zip(action.parameters, order, strict=True))}
        needs, adds, deletes = (
            {(meaning[word], *(letter.get(term, "?") for term in rest)) for word, *rest in part}
            for part in action.schema
        )
        schema = Schema(plain(needs - ALWAYS), plain(adds - ALWAYS), plain(deletes))
        used = {term for atom in schema.needs | schema.adds for term in atom[1:]}
        if (operator := (OPERATORS | HANDLESS).get(schema)) and used == {*order} - {"t"}:
            yield operator, (action.name, "".join(order))


def plain(atoms: set[Atom]) -> frozenset[Atom]:
    """Rewrite `(on x table)` as `(ontable x)` in a set of atoms."""
    return frozenset(("ontable", a[1]) if a[::2] == ("on", "t") else a for a in atoms)


def not_blocks(reason: str, line: int | None = None) -> InputError:
    """Make the error for a PDDL domain that is not the blocks world."""
    return InputError(f"is not the blocks world: {reason}", line=line)


def parse_action(section: Group) -> Action:
    """Read an `(:action ...)` section as a STRIPS operator."""
    if len(section) < 2 or not isinstance(section[1], Word):
        raise InputError("an action needs a name", line=section.line)
    keys, values = section[2::2], section[3::2]
    part = {str(key).lower(): value for key, value in zip(keys, values, strict=False)}
    parameters = [word.lower() for word in untyped(part.get(":parameters", Group()))]
    needs, forbids = literals(part.get(":precondition", Group()))
    if any(atom[0] != "=" or len(set(atom)) != 3 for atom in forbids):  # x != y always holds.
        raise not_blocks(f"{excerpt(section[1])} has a negative precondition", section.line)
    return Action(
        str(section[1]), parameters, Schema(needs, *literals(part.get(":effect", Group())))
    )


def literals(formula: Expression) -> tuple[frozenset[Atom], frozenset[Atom]]:
    """Return the atoms that a conjunction asserts, and those that it denies."""
    asserted: set[Atom] = set()
    denied: set[Atom] = set()
    for literal in conjuncts(formula):
        is_denial = head(literal) == "not" and len(literal) == 2
        atom = as_atom(literal[1] if is_denial else literal)
        if atom is None:
            raise not_blocks(f"it uses {excerpt(head(literal))}", literal.line)
        (denied if is_denial else asserted).add(atom)
    return frozenset(asserted), frozenset(denied)
