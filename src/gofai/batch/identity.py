"""The items of a batch, and its fingerprint: a digest of its work, items and plugins."""

import dataclasses
import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import partial
from pathlib import PurePath
from types import MethodType
from typing import Any, TypeVar

from gofai.plugins import is_plugin, sources_named

T = TypeVar("T")

SAMPLE = 1000  # The fingerprint of a longer `Series` covers its length and this many items.
MAX_LISTED = 10**7  # No stored fingerprint covers a longer list item by item.


class Series(Sequence[T]):
    """The sequence `make(0)`, `make(1)`... Each item is made on demand, and is not stored.

    >>> squares = Series(lambda n: n * n, 10**9)
    >>> len(squares), squares[-1], squares[:3]
    (1000000000, 999999998000000001, [0, 1, 4])
    """

    def __init__(self, make: Callable[[int], T], count: int) -> None:
        self.make, self.indices = make, range(count)

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: Any) -> Any:
        chosen = self.indices[index]
        return list(map(self.make, chosen)) if isinstance(chosen, range) else self.make(chosen)


def stable_name(name: str | list[str]) -> Callable[[T], T]:
    """Make a decorator that fixes a name in fingerprints, so that the source may rename it.

    A field of a dataclass fixes its name with `field(metadata={"stable_name": ...})`.
    """

    def fix(value: T) -> T:
        setattr(value, "stable_name", name)  # noqa: B010
        return value

    return fix


def identify(
    work: object, items: Sequence[object] = (), *, in_full: bool = False
) -> tuple[str, dict[str, str]]:
    """Return a batch's fingerprint, the same in every process, and the sources of its plugins.

    It is the digest of the JSON `[[work, items], sources]`, which is fed in an item at a time.
    """
    if isinstance(items, Series) and len(items) > SAMPLE and not in_full:
        items = [len(items), *items[:: len(items) // SAMPLE]]
    digest = hashlib.sha256()
    plugins: set[str] = set()

    def feed(before: str, value: object) -> None:
        """Add a value to the fingerprint, and note any plugins that it names."""
        described = canonical(value)
        plugins.update(filter(is_plugin, strings_in(described)))
        digest.update(f"{before}{json.dumps(described)}".encode())

    feed("[[", work)
    digest.update(b", [")
    for index, item in enumerate(items):
        feed(", " * (index > 0), item)
    sources = sources_named(plugins)
    digest.update(f"]], {json.dumps(sources)}]".encode())
    return digest.hexdigest()[:32], sources


def full_fingerprint(work: object, items: Sequence[object]) -> str | None:
    """Compute the fingerprint over every item, as older results files did."""
    return identify(work, items, in_full=True)[0] if len(items) <= MAX_LISTED else None


def strings_in(described: object) -> Iterator[str]:
    """Yield every string in a nested list."""
    if isinstance(described, str):
        yield described
    elif isinstance(described, list):
        for member in described:
            yield from strings_in(member)


def canonical(value: object) -> object:
    """Describe a value as JSON, without addresses or the order of sets, which vary by run."""
    match value:
        case None | str() | int() | float():
            return value
        case bytes() | PurePath():
            return str(value)
        case partial():
            return canonical([value.func, value.args, sorted(value.keywords.items())])
        case MethodType():
            return canonical([value.__func__, value.__self__])
        case Mapping():
            return canonical(list(value.items()))
        case Set():
            return sorted(map(canonical, value), key=json.dumps)
        case Sequence():
            return [canonical(member) for member in value]
    if hasattr(value, "__qualname__"):
        return getattr(value, "__dict__", {}).get("stable_name", value.__qualname__)
    if hasattr(value, "tolist"):  # The text of a large array leaves out its middle.
        return canonical(value.tolist())
    if dataclasses.is_dataclass(value):
        # Defaults are left out, so that a later release can add a field and still resume.
        given = {f: getattr(value, f.name) for f in dataclasses.fields(value) if f.compare}
        pairs = [
            (f.metadata.get("stable_name", f.name), canonical(v))
            for f, v in given.items()
            if not is_default(f, v)
        ]
        return canonical([type(value), sorted(pairs)])
    has_text = type(value).__repr__ is not object.__repr__
    return repr(value) if has_text else canonical([type(value), vars(value)])


def is_default(field: dataclasses.Field[object], value: object) -> bool:
    return field.default is not dataclasses.MISSING and canonical(value) == canonical(field.default)
