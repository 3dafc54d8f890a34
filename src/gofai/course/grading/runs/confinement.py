"""Refusing a submission's writes outside its own folders, and its signals to others' processes.

An audit hook sees only what Python itself does, so this stops accidents and is no sandbox.
"""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

# For each event that changes files, the places of the paths among its arguments.
WRITES = {
    **dict.fromkeys(["open", "sqlite3.connect", "shutil.rmtree"], (0,)),
    **dict.fromkeys(["os.mkdir", "os.rmdir", "os.remove", "os.truncate", "os.chmod"], (0,)),
    **dict.fromkeys(["os.rename", "os.link"], (0, 1)),
    "os.symlink": (1,),
}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
DEVICES = (
    os.devnull,
    "/dev/stdout",
    "/dev/stderr",
    "/dev/shm/pym-",
)  # The last is multiprocessing's.
SIGNALS = "os.kill", "os.killpg"
SPAWNS = "subprocess.Popen", "os.fork", "os.system", "os.posix_spawn", "os.spawn"
EVENTS = frozenset([*WRITES, *SIGNALS, *SPAWNS])


class Confinement:
    """Keeps this process's writes inside `folder`, and its signals among its descendants."""

    def __init__(self, folder: Path) -> None:
        self.folders = [folder, Path(sys.pycache_prefix or folder)]
        self.leader = os.getpid()
        self.has_spawned = False

    def start(self) -> None:
        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event in EVENTS:
                self.check(event, arguments)

        sys.addaudithook(audit)

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in SPAWNS:
            self.has_spawned = True
        elif event in SIGNALS:
            target, number = arguments
            if number and target not in [process.pid for process in self.descendants()]:
                cause = "a submission may signal only the processes that it starts"
                raise PermissionError(errno.EPERM, cause)
        elif event != "open" or arguments[2] & WRITING:
            for path in (arguments[place] for place in WRITES[event]):
                if not isinstance(path, int) and not self.may_write(os.fsdecode(path)):
                    cause = "a submission may write only in its own, home and temporary folders"
                    raise PermissionError(errno.EACCES, cause, os.fsdecode(path))

    def may_write(self, name: str) -> bool:
        path = Path(os.path.realpath(name))
        is_bytecode = "__pycache__" in (path.name, path.parent.name)
        return (
            name.startswith(DEVICES) or is_bytecode or any(map(path.is_relative_to, self.folders))
        )

    def descendants(self) -> list[Any]:
        import psutil  # type: ignore[import-untyped]

        return list(psutil.Process(self.leader).children(recursive=True))

    def end_descendants(self) -> None:
        """Kill what the submission has started, which the grader may not have seen yet."""
        with suppress(Exception):
            for process in self.descendants() if self.has_spawned else []:
                with suppress(Exception):
                    process.kill()
