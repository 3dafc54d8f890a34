"""Building a blueprint in a child process, which can be stopped where clingo itself cannot."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from subprocess import TimeoutExpired
from tempfile import TemporaryFile

from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.games.circuit.building import cache
from gofai.games.circuit.layout import Blueprint
from gofai.games.circuit.process import GAVE_UP, GLANCE, run_module
from gofai.games.description import Description
from gofai.games.game import Caps
from gofai.games.languages.kif import KEYWORDS
from gofai.games.validation import MUST_NOT_DEPEND_ON, dependents
from gofai.logic.rules import Rule

WORKER = "gofai.games.circuit.building.worker"


def build_apart(description: Description, caps: Caps) -> Blueprint:
    """The blueprint of a game's circuit. If it has none, an `InputError` gives the reason."""
    rules = description.plain_rules
    check_dependencies(rules)
    place = cache.place_of(rules)
    if place and (packed := cache.fetch(place)):
        return cache.unpack(packed)
    try:
        packed = run_worker(pickle.dumps((rules, description.roles, caps.memory)), caps)
    except OSError as error:
        raise InputError(f"the process for grounding did not start ({error.strerror})") from None
    if place:
        cache.keep(place, packed)
    return cache.unpack(packed)


def run_worker(order: bytes, caps: Caps) -> bytes:
    """What the child writes. It never outlives this call. Files, unlike pipes, never block."""
    deadline = Deadline(caps.seconds, stop=caps.stop)
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as log:
        given.write(order)
        given.seek(0)
        with run_module(WORKER, stdin=given, stdout=output, stderr=log) as child:
            try:
                while child.returncode is None and not deadline.is_due():
                    with suppress(TimeoutExpired):
                        child.wait(GLANCE)
                status = child.returncode
            finally:
                child.kill()
        output.seek(0)
        log.seek(0)
        if status == 0:
            return output.read()
        last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
    if status is None and deadline.remaining:
        raise InputError("grounding was stopped")
    if status is None:
        raise InputError(f"grounding took more than {caps.seconds:g} s")
    if status == GAVE_UP:
        raise InputError(f"grounding took more than {caps.memory / 2**30:.3g} GB")
    raise InputError(f"grounding failed ({last_words or f'exit status {status}'})")


def check_dependencies(rules: Sequence[Rule]) -> None:
    """A circuit counts on the keyword rules about what may depend on the state and on the move."""
    for source, barred in MUST_NOT_DEPEND_ON.items():
        for name, arity in sorted(dependents(rules, source)):
            if name in barred - {"base", "input"} and arity == KEYWORDS[str(name)]:
                raise InputError(f"'{name}' depends on '{source[0]}'")
