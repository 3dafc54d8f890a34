"""The child's end of `apart`: rules on standard input, a blueprint on standard output."""

import gc
import os
import pickle
import sys

from gofai.games.circuit.building.build import build
from gofai.games.circuit.building.cache import pack
from gofai.games.circuit.building.grounding import ground
from gofai.games.circuit.process import leave_with_parent


def main() -> None:
    gc.disable()  # Millions of small objects and no cycles: collecting would only cost time.
    rules, roles, memory = pickle.load(sys.stdin.buffer)
    leave_with_parent(megabytes=memory / 2**20)
    sys.stdout.buffer.write(pack(build(ground(rules), roles)))
    sys.stdout.flush()
    os._exit(0)  # Without freeing all those objects one by one.


if __name__ == "__main__":
    main()
