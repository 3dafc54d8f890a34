"""The logic part of `gofai demo`."""

from gofai.logic import KnowledgeBase, show
from gofai.logic.problems import EXAMPLE_FILE, EXAMPLE_QUERY
from gofai.logic.shell import Shell
from gofai.text import load


def demo() -> None:
    kb = load(EXAMPLE_FILE, KnowledgeBase)
    print("\n".join(map(show, kb.rules[2:])), end="\n\n")
    for line in f"ask {EXAMPLE_QUERY}", "why Safe(Cell 22)", "retract Calm(Cell 12)":
        print(f"logic> {line}\n{Shell(kb).reply(line)}")
