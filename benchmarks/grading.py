"""A class of 200 for each assignment, on two processes.

`python -m benchmarks.grading SIZE [KIND...]` tries another size, or only some assignments.
"""

import json
import os
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.measure import Table
from gofai.course.handouts import starter
from tests.course import solutions as right
from tests.course.solutions import changed

# For each assignment: the main file, its kit, a right solution, and a mistake in it.
WORK = {
    "wumpus": ("agent.py", "wumpus", right.WUMPUS, ('cells(kb, "Solid")', 'cells(kb, "Free")')),
    "blocks": ("student.py", "blocks", right.BLOCKS, (right.DEADLOCKS, "2 * len(wrong)")),
    "search": ("search.py", "search", right.SEARCH, ("+ h(child)", "+ h(state)")),
    "heuristic": ("heuristic.py", "search", right.HEURISTIC, ("+ 1 +", "+ 9 +")),
    "maze": ("maze.py", "maze", right.MAZE, ("rise <= 0", "rise < 0")),
    "game": ("game.kif", "game", right.PAWNS, ("side(c,b)", "")),
}


def write_class(path, kind, size):
    """Write a download from Canvas, with a report of 1 MB and 100 kB of data from each student."""
    name, kit, solution, mistake = WORK[kind]
    wrong = changed(solution, *mistake)
    odd = [f"{solution}\nslip(", starter(kit, name)]
    twenty = [*[solution] * 3, wrong] * 4 + [solution, solution, *odd]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(size):
            files = {name: twenty[n % 20], "report.pdf": bytes(2**20), "runs.txt": "1 " * 50_000}
            files |= {"player.py": right.PLAYER} if kind == "game" else {}
            for number, (file, content) in enumerate(files.items()):
                archive.writestr(f"student{n:04}x_{1000 + n}_{9000 + number}_{file}", content)


def measure(kind, size):
    """Measure seconds by the clock and of the processor, and all processes' peak megabytes."""
    with TemporaryDirectory() as folder:
        write_class(Path(folder, "class.zip"), kind, size)
        words = f"-m gofai grade {kind} class.zip --jobs 2 --json --csv grades.csv --reports out"
        began, before, peak = time.perf_counter(), sum(os.times()[2:4]), 0
        with Path(folder, "rows").open("w+") as rows:
            grader = subprocess.Popen([sys.executable, *words.split()], cwd=folder, stdout=rows)
            leader = psutil.Process(grader.pid)
            while grader.poll() is None:
                with suppress(psutil.Error):
                    family = [leader, *leader.children(recursive=True)]
                    peak = max(peak, sum(process.memory_info().rss for process in family))
                time.sleep(0.2)
            rows.seek(0)
            scores = [json.loads(row)["score"] for row in rows]
    assert len(scores) == size and scores[0] == max(scores) > scores[3]
    return time.perf_counter() - began, sum(os.times()[2:4]) - before, peak / 2**20


def run(size=200, kinds=tuple(WORK)):
    rows = []
    for kind in kinds:
        seconds, processor, megabytes = measure(kind, size)
        small = measure(kind, size // 10)[2] if size >= 40 else megabytes
        rows.append([kind, *(f"{n:.0f}" for n in (seconds, processor, megabytes, small))])
    method = (
        f"`gofai grade KIND class.zip --jobs 2 --csv grades.csv --reports out` on {size} students."
        " Of every twenty, 14 hand in the tests' right solution, 4 a wrong one, one a syntax error"
        " and one the starter. Memory is the peak of all processes together, sampled five times a"
        " second."
    )
    header = ["Assignment", "Seconds", "CPU seconds", "MB", "MB for a tenth of the class"]
    return [Table("Grading a class", method, header, rows)]


if __name__ == "__main__":
    print(*run(int(sys.argv[1]), sys.argv[2:] or tuple(WORK)))
