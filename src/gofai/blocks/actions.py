"""Read and check plans of PDDL actions, such as `(unstack a b)`, in the format of the tool VAL."""

import re
from collections.abc import Iterator, Sequence

from gofai.blocks.domain import IPC_2000, IPC_2023, SCHEMAS, TEXTBOOK, THREE_OPERATORS, Domain
from gofai.blocks.facts import Facts, stacked
from gofai.blocks.notation import as_task
from gofai.blocks.pddl import PddlTask
from gofai.blocks.pddl_syntax import Atom
from gofai.blocks.validation import Fault
from gofai.blocks.world import GROUND, Task
from gofai.errors import InputError, misfit
from gofai.text import clean, counted

STANDARD_DOMAINS = IPC_2000, IPC_2023, THREE_OPERATORS, TEXTBOOK
NUMBER = r"(?<!\d)\d++(?:\.\d*+)?"
# An action, perhaps with a time before it and a duration after it.
ACTION = re.compile(rf"(?:({NUMBER})\s*:\s*)?\(\s*(\w[^()]*)\)\s*(?:\[\s*{NUMBER}\s*\]\s*)?")


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its number and without its `;` comment."""
    lines = (line.partition(";")[0].strip() for line in clean(text).split("\n"))
    return ((number, line) for number, line in enumerate(lines, 1) if line)


def domains_for(task: Task) -> Sequence[Domain]:
    """List the domains whose action names a plan for this task may use."""
    if not isinstance(task, PddlTask):
        return STANDARD_DOMAINS
    if all(task.domain.spelling is not standard.spelling for standard in STANDARD_DOMAINS):
        return [task.domain]
    return [
        task.domain,
        *(standard for standard in STANDARD_DOMAINS if standard.has_hand == task.domain.has_hand),
    ]


def is_actions(text: str, task: Task) -> bool:
    """Tell whether a plan is of actions and not of moves: its first word names no block."""
    _, first = next(lines_of(text), (0, ""))
    if "," in first or not (found := ACTION.match(first)):
        return not first and ";" in text
    words, blocks = found[2].lower().split(), {str(block).lower() for block in task.start.blocks}
    names = {name.lower() for domain in domains_for(task) for name, _ in domain.spelling.values()}
    return words[0] not in blocks and (words[0] in names or len(words) > 2)


def parse_actions(text: str) -> list[Atom]:
    r"""Read the actions of a plan file, in lower case, and in the order of their times.

    >>> parse_actions("1: (PUT-DOWN a)\n0: (UNSTACK a b) [1]\n; cost = 2")
    [('unstack', 'a', 'b'), ('put-down', 'a')]
    """
    timed: list[tuple[str, Atom]] = []
    for number, line in lines_of(text):
        if ACTION.sub("", line):
            cause, read = "an action is written (name block ...)", counted(len(timed), "action")
            raise misfit(line, cause, example="(unstack a b)", understood=read, line=number)
        timed += [(time, tuple(words.lower().split())) for time, words in ACTION.findall(line)]
    times = [float(time) for time, _ in timed if time]
    if times != sorted(times):
        if len(times) < len(timed):
            raise InputError(
                "its times are out of order, so every action needs one, as in 2: (...)"
            )
        timed.sort(key=lambda pair: float(pair[0]))
    return [action for _, action in timed]


def first_bad_action(task: Task | str, actions: Sequence[Atom] | str) -> Fault | None:
    """Replay the actions as STRIPS does: each needs some atoms, deletes some and adds some."""
    task, actions = as_task(task), parse_actions(actions) if isinstance(actions, str) else actions
    init, goal = (isinstance(task, PddlTask) and task.stated) or stated(task)
    state, block_called = atoms_of(init), {str(b).lower(): b for b in task.start.blocks}

    def fault(cause: str, number: int | None = None) -> Fault:
        """Make a `Fault` that shows the stacks as they stand at this point of the replay."""
        standing = [(*atom[1:], "") for atom in sorted(state) if atom[0] in ("on", "ontable")]
        support = {block_called[x]: block_called.get(y, GROUND) for x, y, *_ in standing}
        return Fault(cause, stacked(support), number)

    for number, action in enumerate(actions, 1):
        step = f"action {number}, {shown(action)}"
        for operator, block in readings_of(action, domains_for(task)):
            if all(name in block_called for name in block.values()):
                needs, adds, deletes = (
                    {(word, *map(block.__getitem__, letters)) for word, *letters in part}
                    for part in SCHEMAS[operator]
                )
                break
        else:
            return fault(f"{step}: the domain has no such action on these blocks", number)
        if len(set(block.values())) < len(block):
            return fault(f"{step}: it names a block twice", number)
        if not needs <= state:
            return fault(f"{step}: it needs {shown(min(needs - state))}", number)
        state -= deletes
        state |= adds
    unmet = atoms_of(goal) - state
    return fault(f"at the end {shown(min(unmet))} does not hold") if unmet else None


def readings_of(action: Atom, domains: Sequence[Domain]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each operator that an action may be, with the name that each letter stands for."""
    for domain in domains:
        for operator, (name, order) in domain.spelling.items():
            if action[0] == name.lower() and len(action) == 1 + len(order):
                named = dict(zip(order, action[1:], strict=True))
                if "t" not in named or named.pop("t") == str(domain.table).lower():
                    yield operator, named


def stated(task: Task) -> tuple[Facts, Facts]:
    """Describe a task's start and goal as the facts of a PDDL problem."""
    tops = {stack[0] for stack in task.start}
    return Facts(task.start.supports, tops, hand_empty=True), Facts(task.goal.supports)


def atoms_of(facts: Facts) -> set[Atom]:
    """Convert facts to lower-case PDDL atoms, such as ("on", "a", "b")."""
    atoms = [("ontable", x) if y == GROUND else ("on", x, y) for x, y in facts.support.items()]
    others = [("clear", x) for x in facts.clear] + [("holding", x) for x in [facts.held] if x]
    hand = {("handempty",)} if facts.hand_empty else set()
    return {tuple(str(word).lower() for word in atom) for atom in [*atoms, *others, *hand]}


def shown(atom: Atom) -> str:
    """Write an atom as PDDL, cut to fit in a message."""
    return f"({' '.join(atom)[:100]})"
