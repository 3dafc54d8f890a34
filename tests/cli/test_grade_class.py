"""A class as a whole: rosters, partners, copies, interruptions, and the files of version 0.1."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from gofai.course.blocks_eval import WORKED_STUDENT
from gofai.course.grading.copies import Copies
from gofai.course.handouts import starter
from tests.course import solutions as right
from tests.course.test_submissions import laid_out

VERSION_1 = Path(__file__).parents[1] / "version1" / "grading"


def test_everybody_has_one_row(gofai):
    index = "submission_1:\n  :submitters:\n  - :name: Ann Lee\n  - :name: Bo Ray\n"
    files = {"submission_1/h.py": right.HEURISTIC, "submission_1/a.pdf": "", "index.html": ""}
    laid_out(Path("class"), files | {"submission_metadata.yml": index, "late.py": "import os"})
    Path("roster.csv").write_text("name,id\nBo Ray,2\nAnn Lee,1\nCy Ek,3\n", encoding="utf-16")
    options = "--count", 1, "--size", 3, "--roster", "roster.csv", "--reports", "out"
    done = gofai("grade", "heuristic", "class", *options, "--csv", "grades.csv")
    with Path("grades.csv").open(encoding="utf-8-sig") as file:
        keys = "student", "student_id", "fault", "notes", "partners"
        rows = list(csv.DictReader(file))
    assert [[row[key] for key in keys] for row in rows] == [
        ["Ann Lee", "1", "", "", "Bo Ray"],
        ["Bo Ray", "2", "", "", "Ann Lee"],
        ["late", "", "answer", "is not on the roster", ""],
        ["Cy Ek", "3", "missing", "", ""],
    ]
    assert rows[0]["score"] == rows[1]["score"] != "0"
    assert "index.html" in done.err and "Faults: 1 answer, 1 missing" in done.out
    assert "submission_1/a.pdf is not code" in Path("out/Bo_Ray/feedback.txt").read_text()
    assert "roster" not in Path("out/late/feedback.txt").read_text()


def test_copies_are_noted_and_the_starter_is_discounted():
    code = {
        "ann": right.BLOCKS,
        "bo": right.changed(right.BLOCKS, "plans", "ways", "world", "w", "import heapq", "# mine"),
        "cy": starter("blocks").replace("0.0", "len(self.get_state() - goal.get_state())"),
        "di": starter("blocks").replace("0.0", "int(self != goal)"),
        "ed": WORKED_STUDENT.read_text().replace(": BlockWorld", "").replace("towers", "under"),
    }
    files = [{"student.py": text} for text in code.values()]
    copies = Copies(list(code), files, (starter("blocks"),), ("course/student.py",))
    notes = [" ".join([*copies.of_classmates(n), *copies.of_gofai(n)]) for n in range(5)]
    named = [note.partition("resembles ")[2].partition(" (")[0] for note in notes]
    assert named == ["bo", "ann", "", "", "gofai/course/student.py"]


def test_each_student_is_held_to_their_own_variant(gofai):
    Path("people.txt").write_text("name\nann\nbo\n")
    assert (
        gofai("course", "new", "maze", "kits", "--roster", "people.txt", "--count", 1).status == 0
    )
    own = [
        Path("kits", name, "maze.py").read_text().split('VARIANT = "')[1].split('"')[0]
        for name in ("ann", "bo")
    ]
    assert own[0] != own[1] and own[0] in Path("kits/ann/README.md").read_text()
    Path("kits/bo/maze.py").write_text(Path("kits/ann/maze.py").read_text())
    done = gofai("grade", "maze", "kits/bo", "--roster", "kits/roster.csv", "--json")
    assert done.records[0]["notes"] == [f"solved the variant {own[0]}, but was given {own[1]}"]
    assert [(row["student"], row["score"]) for row in done.records] == [("bo", 0), ("ann", 0)]


def test_rules_are_held_against_the_instructors_own(gofai):
    rules = (
        "(role r) (init a) (legal r go) (<= (next b) (true a)) (<= terminal (true b)) (goal r {})"
    )
    laid_out(
        Path(),
        {
            "own.kif": rules.format(100),
            "all/ann.kif": rules.format(100),
            "all/bo.gdl": rules.format(9),
        },
    )
    ann, bo = gofai("grade", "game", "all", "--against", "own.kif", "--json").records
    assert (ann["score"], ann["max_score"], bo["score"], bo["fault"]) == (10, 10, 8, "differs")
    assert "1. go" in bo["summary"]


def test_the_game_kits_starter_scores_little(gofai):
    gofai("course", "new", "game", "kit")
    assert not any("reference" in path.name for path in Path("kit").iterdir())
    [row] = gofai("grade", "game", "kit", "--json").records
    assert 2 <= row["score"] <= 4 and row["max_score"] == 20


def test_a_submission_can_find_its_home(gofai):
    source = f"import pathlib, getpass\npathlib.Path.home()\n{right.HEURISTIC}"
    assert gofai("grade", "heuristic", "-", "--count", 1, "--size", 3, stdin=source).status == 0


@pytest.mark.parametrize(
    ("words", "scores"),
    [
        ("heuristic --count 1 --size 3", [8, 0]),
        ("blocks --count 1", [0, 0]),
        ("wumpus --count 1 --rubric score", [0, 1000]),
        ("wumpus --count 1", [0, 100]),
    ],
)
def test_the_results_of_version_1_resume(gofai, words, scores):
    kind, *options = words.split()
    kept = Path(shutil.copy(VERSION_1 / f"{kind}.jsonl", "kept.jsonl")).read_text()
    bodies = json.loads((VERSION_1 / "class.json").read_text())
    done = gofai(
        "grade",
        kind,
        laid_out(Path("class"), bodies),
        *options,
        "--results",
        "kept.jsonl",
        "--json",
    )
    assert [row["score"] for row in done.records] == scores
    assert Path("kept.jsonl").read_text() == kept and "earlier release" in done.err


def test_ctrl_c_during_a_report_keeps_the_finished_grades(gofai, monkeypatch):
    def interrupt(grade, folder):
        raise KeyboardInterrupt

    monkeypatch.setattr("gofai.cli.grade.marking.write_report", interrupt)
    laid_out(Path("class"), {"ann/a.pdf": "", "bo/b.pdf": ""})
    done = gofai("grade", "blocks", "class", "--count", 1, "--reports", "out", "--csv", "all.csv")
    rows = Path("all.csv").read_text(encoding="utf-8").splitlines()[1:]
    assert (done.status, [row.partition(",")[0] for row in rows]) == (130, ["ann"])


def seen_in(scratch):
    with suppress(OSError):  # A run's folder may go while it is searched.
        return list(scratch.glob("*/*/own/work/seen*"))
    return []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
@pytest.mark.parametrize(("jobs", "number"), [(1, signal.SIGINT), (2, signal.SIGTERM)])
def test_an_interruption_leaves_no_process_or_folder(tmp_path, jobs, number):
    source = """import os, subprocess, sys, time
sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(99)"]
helper = subprocess.Popen(sleeper, start_new_session=True)
open(f"seen {os.getpid()} {helper.pid}", "w").close()
time.sleep(99)"""
    short = f"exec(open({str(tmp_path / 'sleeper')!r}).read())"  # Too short to compare.
    files = {"class/a.py": "", "class/b.py": short, "class/c.py": short, "sleeper": source}
    laid_out(tmp_path, files | {"grades.csv": "whole"})
    (scratch := tmp_path / "scratch").mkdir()
    words = f"-m gofai grade heuristic class --count 1 --size 3 --jobs {jobs} --csv grades.csv"
    grader = subprocess.Popen(
        [sys.executable, *words.split()],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(seen := seen_in(scratch)) < jobs and grader.poll() is None:
        time.sleep(0.05)
    started = [psutil.Process(int(pid)) for path in seen for pid in path.name.split()[1:]]
    grader.send_signal(number)
    assert grader.wait(60) == 130
    _, alive = psutil.wait_procs(started, timeout=2)
    assert len(started) == 2 * jobs and {p.status() for p in alive} <= {psutil.STATUS_ZOMBIE}
    assert not list(scratch.iterdir())
    assert (tmp_path / "grades.csv").read_text() == "whole"
    assert (tmp_path / "grades.part1.csv").read_text().count("\n") == 2
