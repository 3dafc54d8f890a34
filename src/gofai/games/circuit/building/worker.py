"""The child process of `apart`. It reads a job from standard input, and writes out the result."""

import gc
import os
import pickle
import sys
import time
from pathlib import Path
from threading import Thread

from gofai.games.circuit.building.apart import OUT_OF_TIME, Job, Output
from gofai.games.circuit.building.cache import pack
from gofai.games.circuit.building.grounding import ground, reshape
from gofai.games.circuit.building.listing import list_rules
from gofai.games.circuit.building.wiring import build
from gofai.games.dependencies import relevant
from gofai.games.process import GLANCE, leave_with_parent


def run_job(job: Job, folder: Path) -> bytes:
    """Ground the rules, and return the packed blueprint or the pickled ground rules."""
    rules = (relevant if job.output == Output.RULES else reshape)(job.rules)
    if job.output == Output.BLUEPRINT:
        return pack(build(ground(rules, folder), job.roles, job.chance))
    return pickle.dumps(tuple(list_rules(ground(rules, folder, name_all=True), job.roles)))


def exit_after(seconds: float) -> None:
    """Exit once this much more processor time is used. Waiting for a busy machine uses none."""
    end = time.process_time() + seconds

    def watch() -> None:
        """Sleep until the processor time is used up, and then exit the process."""
        while (left := end - time.process_time()) > 0:
            time.sleep(min(left, GLANCE))
        os._exit(OUT_OF_TIME)

    Thread(target=watch, daemon=True).start()


def main() -> None:
    """Run the pickled job from stdin within its limits, write the result to stdout, and exit."""
    gc.disable()  # Millions of small objects and no cycles: collecting would only cost time.
    job, folder, seconds, memory = pickle.load(sys.stdin.buffer)
    leave_with_parent(megabytes=memory / 2**20)
    exit_after(seconds)
    os.chdir(folder)  # On Windows, clingo may misread a path with letters beyond ASCII.
    sys.stdout.buffer.write(run_job(job, Path()))
    sys.stdout.flush()
    os._exit(0)  # Without freeing all those objects one by one.


if __name__ == "__main__":
    main()
