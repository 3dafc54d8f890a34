"""Child processes for work that cannot poll a deadline, such as clingo's and numba's.

A child is a fresh interpreter. Unlike `multiprocessing`, that asks nothing of the caller: it works
from any script, notebook, thread or pool.
"""

import os
import subprocess
import sys
import time
from threading import Thread
from typing import IO, TypeAlias

from gofai.deadline import Deadline

Stream: TypeAlias = int | IO[bytes]

GLANCE = 0.05  # Seconds between looks at whether to stop.
GAVE_UP = 3  # The exit status of a child that ended itself.


def run_module(
    name: str, *, stdin: Stream, stdout: Stream, stderr: Stream
) -> subprocess.Popen[bytes]:
    """Start a module in a child process, which imports from where this process does."""
    command = [sys.executable, "-P", "-m", name, str(os.getpid())]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=env)


def leave_with_parent(*, megabytes: float | None = None) -> None:
    """Exit this process once its parent is gone, however it ended, or at a limit of memory.

    It polls. On Windows, a thread that waited on a pipe instead would block the import of numpy.
    """
    import psutil  # type: ignore[import-untyped]

    parent = psutil.Process(int(sys.argv[1]))
    deadline = Deadline(megabytes=megabytes, stop=lambda: parent.status() == psutil.STATUS_ZOMBIE)

    def watch() -> None:
        """Wait until the parent is gone or the limit is reached, and then exit the process."""
        try:
            while parent.is_running() and not deadline.is_due():
                time.sleep(GLANCE)
        finally:
            os._exit(GAVE_UP)

    Thread(target=watch, daemon=True).start()
