"""Refusing a submission's writes outside its own folders, and its signals to other processes.

An audit hook sees what Python itself does, and can say why it refuses. Linux's Landlock also limits
C code and the programs that a submission starts. This stops accidents, and is no sandbox.
"""

import ctypes
import errno
import os
import struct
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
STREAMS = os.devnull, "/dev/stdout", "/dev/stderr"
SHARED_MEMORY = "/dev/shm/pym-"  # How multiprocessing names its files.
SIGNALS = "os.kill", "os.killpg"
SPAWNS = "subprocess.Popen", "os.fork", "os.system", "os.posix_spawn", "os.spawn"
EVENTS = frozenset([*WRITES, *SIGNALS, *SPAWNS])
# From linux/landlock.h: the system calls, and the rights that change a file or a folder.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF, NO_NEW_PRIVILEGES = 444, 445, 446, 38
TO_WRITE, TO_TRUNCATE, TO_MAKE_MOVE_AND_REMOVE, SIGNAL_SCOPE = 0x2, 0x4000, 0x3FF0, 0x2


class Confinement:
    """Keeps this process's writes inside `folder`, and its signals among its descendants."""

    def __init__(self, folder: Path) -> None:
        self.folders = [folder, Path(sys.pycache_prefix or folder)]
        self.leader = os.getpid()
        self.has_spawned = False

    def start(self) -> None:
        """Begin to enforce the limits, with Landlock and an audit hook."""

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            if event in EVENTS:
                self.check(event, arguments)

        landlock([*self.folders, *map(Path, [*STREAMS, "/dev/shm"])])
        sys.addaudithook(audit)

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Raise `PermissionError` if an audit event is a forbidden write or signal."""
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
        """Tell whether a path is in an allowed folder, an allowed device or a bytecode cache."""
        path = Path(os.path.realpath(name))
        is_bytecode = "__pycache__" in (path.name, path.parent.name)
        is_device = name.startswith((*STREAMS, SHARED_MEMORY))
        return is_device or is_bytecode or any(map(path.is_relative_to, self.folders))

    def descendants(self) -> list[Any]:
        """List the processes that the submission has started, directly or not."""
        import psutil  # type: ignore[import-untyped]

        return list(psutil.Process(self.leader).children(recursive=True))

    def end_descendants(self) -> None:
        """Kill what the submission has started, which the grader may not have seen yet."""
        with suppress(Exception):
            for process in self.descendants() if self.has_spawned else []:
                with suppress(Exception):
                    process.kill()


def landlock(writable: list[Path]) -> None:
    """Let this thread, and all that it starts, write only to these paths, if Linux allows.

    Landlock lets files move from its version 2, and limits truncation from 3 and signals from 6.
    """
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        if (version := libc.syscall(CREATE_RULESET, None, 0, 1)) < 2:
            return
        on_files = TO_WRITE | TO_TRUNCATE * (version >= 3)
        on_folders = on_files | TO_MAKE_MOVE_AND_REMOVE
        limited = struct.pack("=QQQ", on_folders, 0, SIGNAL_SCOPE * (version >= 6))
        rules = libc.syscall(CREATE_RULESET, limited, len(limited), 0)
        for path in filter(Path.exists, writable):
            handle = os.open(path, os.O_PATH)
            allowed = struct.pack("=Qi", on_folders if path.is_dir() else on_files, handle)
            libc.syscall(ADD_RULE, rules, 1, allowed, 0)
            os.close(handle)
        libc.prctl(NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        libc.syscall(RESTRICT_SELF, rules, 0)
        os.close(rules)
