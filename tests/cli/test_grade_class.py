"""A class as a whole: rosters, partners, copies, interruptions, and the files of version 0.1."""

import csv
import errno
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
from gofai.course.grading.marks import Fault, Grade, Mark
from gofai.course.grading.reports import gradescope_json
from gofai.course.grading.runs import process
from gofai.course.handouts import starter
from tests.course import solutions as right
from tests.course.test_submissions import laid_out

pytestmark = pytest.mark.slow

VERSION_1 = Path(__file__).parents[1] / "version1" / "grading"


def test_everybody_has_one_row(gofai):
    index = "submission_1:\n  :submitters:\n  - :name: Ann Lee\n  - :name: Bo Ray\n"
    files = {"submission_1/h.py": right.HEURISTIC, "submission_1/a.csv": "", "syllabus.pdf": ""}
    files["submission_1/answers.pdf"] = ""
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
    assert "syllabus.pdf" in done.err and "Faults: 1 answer, 1 missing" in done.out
    feedback = Path("out/Bo_Ray/feedback.txt").read_text()
    assert "submission_1/a.csv is not a solution" in feedback and "answers.pdf" not in feedback
    assert "roster" not in Path("out/late/feedback.txt").read_text()
    table = Path("class.people.csv")
    table.write_bytes(table.read_bytes().replace(b"late.py,late", b"late.py,3"))
    again = gofai("grade", "heuristic", "class", *options, "--people", table, "--json")
    assert [(row["student"], row["file"]) for row in again.records[2:]] == [("Cy Ek", "late.py")]
    assert again.err == ""


def test_late_work_goes_back_to_the_gradebook_with_its_penalty(gofai):
    times = {"al": "04-23-59-30", "br": "06-08-00-00"}
    files = {f"HW_{user}_attempt_2025-03-{t}_h.py": right.HEURISTIC for user, t in times.items()}
    Path("in.csv").write_text("Username,HW [Total Pts: 50 Score] |7\nal,\nbr,\ncf,\n")
    words = "--count 1 --size 3 --roster in.csv --gradebook out.csv --column HW --late-penalty 10%"
    command = "grade", "heuristic", laid_out(Path("class"), files), *words.split(), "--json"
    assert "needs the deadline" in gofai(*command).err
    al, br, _ = gofai(*command, "--due", "2025-03-04", "--csv", "grades.csv").records
    assert (al["late"], br["late"], br["handed_in"]) == (False, True, "2025-03-06T08:00:00")
    assert (al["max_score"], br["score"]) == (50, 0.8 * al["score"]) and al["score"] > 0
    cells = Path("out.csv").read_text().split()[-3:]
    assert cells == [f"al,{al['score']:g}", f"br,{br['score']:g}", "cf,0"]
    assert ",yes,2025-03-06T08:00:00,0.2" in Path("grades.csv").read_text(encoding="utf-8")


def test_the_graders_failure_is_no_grade_and_is_not_kept(gofai, monkeypatch):
    def full_for_ann(submission, folder):
        if submission.student == "ann":
            raise OSError(errno.ENOSPC, "No space left on device")
        return unpack(submission, folder)

    unpack = process.unpack
    laid_out(Path("class"), dict.fromkeys(["ann.py", "bo.py"], right.HEURISTIC))
    Path("in.csv").write_text("Name,HW\nann,\nbo,\n")
    words = "grade heuristic class --count 1 --size 3 --json --results kept.jsonl --roster in.csv"
    with monkeypatch.context() as patch:
        patch.setattr(process, "unpack", full_for_ann)
        patch.setattr(process, "RETRY_SECONDS", 0)
        done = gofai(*words.split(), "--gradebook", "out.csv", "--column", "HW")
    ann, bo = done.records
    assert (done.status, ann["score"], ann["fault"]) == (2, None, "grader") and bo["score"] > 0
    assert "no space left" in done.err and "\nann,\n" in Path("out.csv").read_text()
    assert [row["score"] for row in gofai(*words.split()).records] == [bo["score"]] * 2


def test_calling_gofais_own_answer_earns_nothing(gofai):
    source = "from gofai.wumpus import *\nheuristic = lambda s, p: MissionProblem(p.cave).turns(s)"
    [row] = gofai("grade", "heuristic", "-", "--count", 1, "--json", stdin=source).records
    assert (row["score"], row["fault"]) == (0, "borrowed")
    assert "MissionProblem.turns at heuristic.py, line 2" in row["summary"]


def test_gradescope_shows_nothing_of_a_secret_problem():
    secret, shown = Mark("hard", 0, 2, "SECRET"), Mark("rules", 1, 1, "right", secret=False)
    fault = Fault("crash", "SECRET", 1, "SECRET")
    told = {"summary": "SECRET", "output": "SECRET", "notes": ["SECRET"], "faults": [fault]}
    grade = Grade(student="ann", file="a.py", marks=[secret, shown], practice=[shown], **told)
    results = json.loads(gradescope_json(grade))
    hidden = [test for test in results["tests"] if test["visibility"] == "after_published"]
    visible = [test for test in results.pop("tests") if test not in hidden]
    assert "SECRET" not in json.dumps([results, visible]) and len(hidden) == 2
    assert [test.get("score") for test in visible] == [None, 1]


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


def test_the_game_kits_starter_scores_nothing(gofai):
    gofai("course", "new", "game", "kit")
    assert not any("reference" in path.name for path in Path("kit").iterdir())
    [row] = gofai("grade", "game", "kit", "--json").records
    assert row["score"] == 0 and row["max_score"] == 20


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
def test_the_results_of_version_1_open_whole_or_in_part(gofai, words, scores):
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
    Path("kept.jsonl").write_text(part := "".join(kept.splitlines(keepends=True)[:-1]))
    done = gofai("grade", kind, "class", *options, "--results", "kept.jsonl", "--json")
    assert [row["score"] for row in done.records] == scores[:1]
    assert Path("kept.jsonl").read_text() == part and "1 of 2" in done.err


def test_old_results_keep_people_who_are_now_found_otherwise_and_give_no_false_zero(gofai):
    kept = shutil.copy(VERSION_1 / "heuristic.jsonl", "kept.jsonl")
    names = [json.loads(n)["result"]["student"] for n in Path(kept).read_text().splitlines()[1:]]
    laid_out(Path("class"), {f"{name}.py": "" for name in ("newcomer", "other")})
    Path("in.csv").write_text("\n".join(["name", *names, "newcomer", "absent"]))
    rows = gofai("grade", "heuristic", "class", "--roster", "in.csv", "--results", kept, "--json")
    assert {row["student"]: row["score"] for row in rows.records} == {
        names[0]: 8,
        names[1]: 0,
        "absent": 0,
    }
    assert "another assignment" in gofai("grade", "search", "class", "--results", kept).err


def test_an_old_zero_for_the_graders_full_disk_is_no_grade(gofai):
    full = "its files cannot be unpacked: No space left on device"
    stored = (VERSION_1 / "heuristic.jsonl").read_text()
    Path("kept.jsonl").write_text(stored.replace("does not define heuristic", full))
    laid_out(Path("class"), json.loads((VERSION_1 / "class.json").read_text()))
    ann, bo = gofai("grade", "heuristic", "class", "--results", "kept.jsonl", "--json").records
    assert (ann["score"], bo["score"], bo["fault"]) == (8, None, "grader")
    assert full in bo["summary"]


def test_ctrl_c_during_a_report_keeps_the_finished_grades(gofai, monkeypatch):
    def interrupt(grade, folder):
        raise KeyboardInterrupt

    monkeypatch.setattr("gofai.course.grading.reports.write_report", interrupt)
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
