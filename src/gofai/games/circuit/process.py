"""Building a circuit in a child process, which can be stopped where clingo itself cannot.

The child is a fresh interpreter that runs `worker`. Unlike `multiprocessing`, that asks nothing of
the caller: it works from any script, notebook, thread or pool.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from subprocess import PIPE

from gofai.games.circuit.layout import Blueprint
from gofai.games.description import Description
from gofai.games.languages.kif import KEYWORDS
from gofai.games.validation import MUST_NOT_DEPEND_ON, dependents
from gofai.logic.rules import Rule
from gofai.logic.terms import Term

OUT_OF_MEMORY = 3  # An exit status of the child.
LONGEST_WAIT = 1e6  # In seconds. A much longer timeout overflows.
GLANCE = 0.1  # Seconds between looks at whether to stop.


@dataclass(frozen=True)
class Order:
    """What the child is asked to build, and within what."""

    rules: tuple[Rule, ...]
    roles: tuple[Term, ...]
    seconds: float
    memory: int
    parent: int


def build_apart(
    description: Description, seconds: float, memory: int, stop: Callable[[], bool] | None = None
) -> Blueprint | str:
    """The blueprint of a game's circuit, or else the reason why there is none."""
    if reason := obstacle(description):
        return reason
    order = Order(description.rules, description.roles, seconds, memory, os.getpid())
    try:
        child = run_worker(order, stop or (lambda: False))
    except subprocess.TimeoutExpired:
        return f"grounding took more than {seconds:g} s"
    except OSError as error:
        return f"the process for grounding did not start ({error.strerror})"
    if child is None:
        return "grounding was stopped"
    if child.returncode == 0:
        blueprint: Blueprint = pickle.loads(child.stdout)
        return blueprint
    if child.returncode == OUT_OF_MEMORY or b"memory" in child.stderr.lower():
        return f"grounding took more than {memory / 2**30:.3g} GB"
    last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return f"grounding failed ({last_words or f'exit status {child.returncode}'})"


def run_worker(order: Order, stop: Callable[[], bool]) -> subprocess.CompletedProcess[bytes] | None:
    """What the child said, or None if it was stopped. It never outlives this call."""
    with (
        run_module("gofai.games.circuit.worker", stdin=PIPE, stdout=PIPE, stderr=PIPE) as child,
        ThreadPoolExecutor(1) as listener,
    ):
        try:
            seconds = min(order.seconds, LONGEST_WAIT)
            said = listener.submit(child.communicate, pickle.dumps(order), seconds)
            while not wait([said], GLANCE).done:
                if stop():
                    return None
            output, errors = said.result()
            return subprocess.CompletedProcess(child.args, child.returncode, output, errors)
        finally:
            child.kill()


def run_module(name: str, *, stdin: int, stdout: int, stderr: int) -> subprocess.Popen[bytes]:
    """Start a module in a fresh interpreter, which imports from where this one does."""
    command = [sys.executable, "-P", "-m", name]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=env)


def obstacle(description: Description) -> str | None:
    """A circuit counts on the keyword rules about what may depend on the state and on the move."""
    for source, barred in MUST_NOT_DEPEND_ON.items():
        for name, arity in sorted(dependents(description.rules, source)):
            if name in barred - {"base", "input"} and arity == KEYWORDS[str(name)]:
                return f"'{name}' depends on '{source[0]}'"
    return None
