"""The child's end of `process`: an order on standard input, a blueprint on standard output."""

import gc
import os
import pickle
import sys
import threading
import time
from contextlib import suppress

from gofai.games.circuit.build import build
from gofai.games.circuit.grounding import ground
from gofai.games.circuit.process import OUT_OF_MEMORY, Order


def main() -> None:
    gc.disable()  # Millions of small objects and no cycles: collecting would only cost time.
    order: Order = pickle.load(sys.stdin.buffer)
    threading.Thread(target=watch, args=[order], daemon=True).start()
    cap_memory(order.memory)
    try:
        pickle.dump(build(ground(order.rules), order.roles), sys.stdout.buffer)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    sys.stdout.flush()
    os._exit(0)  # Without freeing all those objects one by one.


def watch(order: Order) -> None:
    """Leave no orphan. A living parent stops this process; one that was killed cannot."""
    deadline = time.monotonic() + order.seconds + 1
    while time.monotonic() < deadline and (os.name != "posix" or os.getppid() == order.parent):
        time.sleep(0.1)
    os._exit(1)


def cap_memory(size: int) -> None:
    """Where the system allows it. A lower cap that is already in force stays."""
    with suppress(ImportError, ValueError, OSError, OverflowError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


if __name__ == "__main__":
    main()
