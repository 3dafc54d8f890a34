"""Suggesting the name that was probably meant, by an index of typing errors."""

import re
from collections.abc import Iterable, Iterator

SEPARATORS = re.compile(r"[\s_-]+")
MAX_LENGTH = 40


class Spelling:
    """A set of names. A typo is a letter added, dropped or wrong, two swapped, or the case.

    Names with digits are often alike on purpose, so in those only case and spaces count.

    >>> names = Spelling(["Calm", "Cell 12"])
    >>> names.meant("Clam"), names.meant("cell12"), names.meant("Cell 13")
    ('Calm', 'Cell 12', None)
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = dict.fromkeys(names)
        self._waiting = list(self.names)  # Most sets are never searched, so the index waits.
        self._index: dict[tuple[str, int], str] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def add(self, name: str) -> None:
        if name not in self.names:
            self.names[name] = None
            self._waiting.append(name)

    def meant(self, name: str, *, shortest: int = 3) -> str | None:
        """Find a name one typing error from this one. In short names, only case counts."""
        for other in self._waiting:
            for form in forms(other):
                self._index.setdefault(form, other)
        self._waiting.clear()
        (word, _), *shortened = forms(name)
        keys = [(word, -1)] if len(word) > 1 else []
        if len(word) >= shortest and shortened:
            keys += [(rest[: n + 1] + word[n] + rest[n + 1 :], -1) for rest, n in shortened]
            keys += [(word, n) for n in range(len(word) + 1)]  # One letter fewer.
            keys += [(rest, -1) for rest, _ in shortened]  # One more.
            keys += shortened  # One wrong.
        return next((self._index[key] for key in keys if key in self._index), None)


def forms(name: str) -> Iterator[tuple[str, int]]:
    """Yield the normalised name with -1, then each deletion of one letter with its index."""
    word = SEPARATORS.sub("", name).casefold()
    yield word, -1
    if word.isalpha() and len(word) <= MAX_LENGTH:
        yield from ((word[:n] + word[n + 1 :], n) for n in range(len(word)))
