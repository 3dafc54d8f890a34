"""Temporary folders for runs, and cleaning up their folders and processes.

Each run cleans up after itself, but Ctrl-C kills a batch's worker in the middle of a run. So all
the runs of a class share one folder, where each child registers, and which the grader cleans up.
"""

import errno
import os
import shutil
import signal
import stat
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil  # type: ignore[import-untyped]

REGISTER = "running"  # A folder with a file for each child, named by its process id.
TRIES = 20


@contextmanager
def scratch_folder(parent: str | None = None) -> Iterator[Path]:
    """Make a temporary folder, and delete it when the block ends."""
    folder = Path(tempfile.mkdtemp(prefix="gofai-", dir=parent)).resolve()
    try:
        yield folder
    finally:
        remove(folder)


@contextmanager
def shared_folder() -> Iterator[Path]:
    """Make the folder for a class's runs. At its end, kill each child that is still registered.

    The register is renamed first, so that a child that is just starting fails to register.
    """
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
                            kill_tree(leader.pid, tree_of(leader))


def disk_usage(folder: Path, processes: Iterable[psutil.Process] = ()) -> tuple[int, int]:
    """Count the files and bytes in a folder, and in deleted files that these processes hold open.

    Only Linux shows the deleted ones. Folders that nest too deep to be named count as endless.
    """
    sizes, paths = [], [folder]
    for path in paths:
        try:
            sizes.append((status := path.lstat()).st_size)
            paths += path.iterdir() if stat.S_ISDIR(status.st_mode) else ()
        except OSError as error:
            if error.errno == errno.ENAMETOOLONG:
                return sys.maxsize, 0
    for process in processes:
        with suppress(OSError):
            for held in (path.stat() for path in Path(f"/proc/{process.pid}/fd").iterdir()):
                if stat.S_ISREG(held.st_mode) and not held.st_nlink:
                    sizes.append(held.st_size)
    return len(sizes), sum(sizes)


def tree_of(leader: psutil.Process) -> set[psutil.Process]:
    """Return a process and its descendants."""
    with suppress(psutil.Error):
        return {leader, *leader.children(recursive=True)}
    return {leader}


def kill_tree(group: int, processes: Iterable[psutil.Process]) -> None:
    """End a child, and whatever it has started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def remove(folder: Path) -> None:
    """Delete a folder, trying again if Windows still holds a file."""
    for _ in range(TRIES):
        with suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        make_removable(folder)
        time.sleep(0.05)


def make_removable(folder: Path) -> None:
    """Make a folder's contents writable, and move deeply nested folders to the top."""
    paths = [folder]
    for path in paths:
        with suppress(OSError):
            if not path.is_symlink():
                path.chmod(0o700)
                if path.is_dir():
                    moved = path if path is folder else path.rename(folder / uuid4().hex)
                    paths += moved.iterdir()
