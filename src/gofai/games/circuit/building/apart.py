"""Build a blueprint in a child process, since clingo can be stopped only by ending its process."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from subprocess import TimeoutExpired
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from gofai.deadline import Deadline
from gofai.errors import InputError, excerpt
from gofai.games.circuit.building import aspif, cache
from gofai.games.circuit.layout import Blueprint
from gofai.games.dependencies import dependents
from gofai.games.description import Description
from gofai.games.game import Caps
from gofai.games.languages.kif import KEYWORDS
from gofai.games.process import GAVE_UP, GLANCE, run_module
from gofai.games.terms import kif
from gofai.games.validation import MUST_NOT_DEPEND_ON
from gofai.logic.rules import Rule
from gofai.logic.terms import Term

WORKER = "gofai.games.circuit.building.worker"
OUT_OF_TIME = 4  # The exit status of a child that has used up its processor time.


class Output(Enum):
    """What the child process should produce."""

    BLUEPRINT = auto()
    RULES = auto()  # The ground instances of the rules as they are written.
    SPLIT_RULES = auto()  # Those that a blueprint is made from.


class Job(NamedTuple):
    """The rules and roles that are sent to the child process, and the output wanted."""

    rules: Sequence[Rule]
    roles: Sequence[Term]
    output: Output
    chance: Term | None = None


def build_apart(description: Description, caps: Caps) -> Blueprint:
    """Load or build the blueprint of a game's circuit, or raise `InputError` with the reason."""
    rules = description.plain_rules
    check_dependencies(rules)
    path = cache.path_for(rules)
    if not (packed := path and cache.load(path)):
        job = Job(rules, description.roles, Output.BLUEPRINT, description.chance)
        packed = run_worker(job, caps)
        if path:
            cache.save(path, packed)
    return cache.unpack(packed)


def ground_apart(description: Description, caps: Caps, *, split: bool) -> tuple[Rule, ...]:
    """List the ground instances of a game's rules, in a child process.

    With `split`, ground the rules as they are rewritten for a circuit, not as they are written.
    """
    wanted = Output.SPLIT_RULES if split else Output.RULES
    job = Job(description.plain_rules, description.roles, wanted)
    rules: tuple[Rule, ...] = pickle.loads(run_worker(job, caps))
    return rules


def run_worker(job: Job, caps: Caps) -> bytes:
    """Run the child process, and return its output. Files carry the data, as a pipe can block.

    The child enforces the caps itself. The parent only watches for a reason to stop it early.
    """
    seconds = Deadline(caps.seconds).remaining
    numbered = [replace(rule, line=number) for number, rule in enumerate(job.rules)]
    try:
        with (
            TemporaryDirectory(prefix="gofai-", ignore_cleanup_errors=True) as folder,
            TemporaryFile() as given,
            TemporaryFile() as output,
            TemporaryFile() as log,
        ):
            pickle.dump((job._replace(rules=numbered), Path(folder), seconds, caps.memory), given)
            given.seek(0)
            deadline = Deadline(stop=caps.stop)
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
            last_line = log.read().decode(errors="replace").strip().rpartition("\n")[2]
            culprit = blame(job.rules, Path(folder))
    except OSError as error:
        raise InputError(f"the process for grounding did not start ({error.strerror})") from None
    if status is None:
        raise InputError(f"grounding was stopped after {deadline.elapsed:.1f} s{culprit}")
    if status == OUT_OF_TIME:
        raise InputError(f"grounding took more than {caps.seconds:g} s{culprit}")
    if status == GAVE_UP:
        raise InputError(f"grounding took more than {caps.memory / 2**30:.3g} GB{culprit}")
    raise InputError(f"grounding failed ({last_line or f'exit status {status}'})")


def blame(rules: Sequence[Rule], folder: Path) -> str:
    """Name the rule that was too large, if grounding got far enough to tell."""
    number, is_static = aspif.costliest_rule(folder)
    if number is None:
        return ""
    rule = rules[number]
    name = f"the rule for {excerpt(kif(rule.head))}{f' at line {rule.line}' if rule.line else ''}"
    return f" (it had got to {name})" if is_static else f" ({name} has the most instances)"


def check_dependencies(rules: Sequence[Rule]) -> None:
    """Refuse a game in which a keyword depends on the state or the move where GDL forbids it."""
    for source, barred in MUST_NOT_DEPEND_ON.items():
        for name, arity in sorted(dependents(rules, source)):
            if name in barred - {"base", "input"} and arity == KEYWORDS[str(name)]:
                raise InputError(f"'{name}' depends on '{source[0]}'")
