"""Answering a conjunctive query from a store that holds all the facts."""

from collections.abc import Collection
from functools import lru_cache
from itertools import islice

from gofai.errors import InputError
from gofai.logic.engine.joins import Compiled, Values, access
from gofai.logic.engine.program import NO_SEED, compile_join
from gofai.logic.engine.store import Store
from gofai.logic.limits import MAX_ANSWERS
from gofai.logic.rules import Literal, variables_in
from gofai.logic.sentences import is_flat_fact
from gofai.logic.terms import Bindings


def answer(query: tuple[Literal, ...], store: Store) -> list[Bindings]:
    """One atom is looked up in an index; a conjunction is compiled like a rule's body."""
    first = query[0]
    if len(query) > 1 or not isinstance(first, tuple):
        names, join = compile_query(query)
        rows: Collection[Values] = list(islice(join(store, [NO_SEED]), MAX_ANSWERS + 1))
        if len(rows) > MAX_ANSWERS:
            raise InputError(f"the query has more answers than the limit of {MAX_ANSWERS:,}")
    elif is_flat_fact(first):
        return [{}] if first in store else []
    else:
        view, key, names = cached_access(first, ())
        if not names:
            return [{}] if first in store else []
        rows = store.index(view).get(key, ())
    return [dict(zip(names, row, strict=True)) for row in rows]


cached_access = lru_cache(maxsize=4096)(access)


@lru_cache(maxsize=1024)
def compile_query(query: tuple[Literal, ...]) -> tuple[tuple[str, ...], Compiled]:
    names = tuple(dict.fromkeys(variables_in(*query)))
    return names, compile_join(NO_SEED, query, names)
