"""The folders that runs work in, and leaving no folder or process behind.

Each run clears up after itself. But a batch's worker is killed at Ctrl-C, in the middle of a run.
So the runs of a class share one folder, in which each child signs in, and its owner sweeps it.
"""

import os
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil  # type: ignore[import-untyped]

REGISTER = "running"  # A folder with a file for each child, named by its process id.
TRIES = 20


@contextmanager
def scratch_folder(parent: str | None = None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="gofai-", dir=parent)).resolve()
    try:
        yield folder
    finally:
        remove(folder)


@contextmanager
def shared_folder() -> Iterator[Path]:
    """At its end the register is closed, so a child that is still starting cannot sign in."""
    with scratch_folder() as folder:
        (folder / REGISTER).mkdir()
        try:
            yield folder
        finally:
            with suppress(OSError):
                for entry in (folder / REGISTER).rename(folder / "closed").iterdir():
                    with suppress(psutil.Error, ValueError):
                        leader = psutil.Process(int(entry.name))
                        if leader.create_time() <= entry.stat().st_mtime + 1:  # Ids are reused.
                            stop(leader.pid, family_of(leader))


def family_of(leader: psutil.Process) -> set[psutil.Process]:
    with suppress(psutil.Error):
        return {leader, *leader.children(recursive=True)}
    return {leader}


def stop(group: int, family: Iterable[psutil.Process]) -> None:
    """End a child, and whatever it has started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def remove(folder: Path) -> None:
    """Windows holds the files of a killed process for a moment, and some may be read-only."""
    for _ in range(TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        for path in [folder, *folder.rglob("*")]:
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
        time.sleep(0.05)
