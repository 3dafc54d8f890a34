"""A run is kept from the machine, from other runs, and from gofai's own answers."""

import ctypes
import errno
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from gofai.course.grading.downloads.submissions import Submission
from gofai.course.grading.runs import borrowing, process
from gofai.course.grading.runs.confinement import CREATE_RULESET
from gofai.course.grading.runs.failures import GraderError
from gofai.course.grading.runs.process import Limits, run
from gofai.wumpus import MissionProblem

pytestmark = pytest.mark.slow

CAVE = {"size": 3, "pits": [], "wumpus": [3, 3], "gold": [2, 2]}


def asked(body, *, before="", files=()):
    """Run a heuristic with this body on one state."""
    source = f"{before}\ndef heuristic(state, problem):\n    {body}\n    return 0"
    return tried(source, files=files)


def tried(source, *, files=()):
    files = ("h.py", source.encode()), *files
    submission = Submission(student="ann", files=files, main="h.py")
    questions = [(CAVE, [list(MissionProblem().initial)])]
    return run(submission, "heuristic:estimates", Limits(), questions=questions)


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(process, "RETRY_SECONDS", 0)


def test_each_run_has_its_own_home_and_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    source = """import pathlib, tempfile
for folder in pathlib.Path.home(), tempfile.gettempdir(), ".", "..":
    open(f"{folder}/cache.json", "x").close()"""
    assert [asked("pass", before=source).failure for _ in range(2)] == [None, None]
    assert not list(tmp_path.iterdir())


def test_nothing_outside_a_run_is_changed(tmp_path):
    (kept := tmp_path / "grades.csv").write_text("kept")
    source = f"""import os, pathlib, shutil, sqlite3
kept, new = {str(kept)!r}, {str(tmp_path / "new")!r}
open(os.devnull, "w").write(open(kept).read())
for accident in [
    lambda: open(kept, "a"), lambda: pathlib.Path(new).touch(), lambda: os.remove(kept),
    lambda: os.replace(kept, "mine"), lambda: shutil.copy(__file__, kept), lambda: os.mkdir(new),
    lambda: shutil.rmtree(os.path.dirname(kept)), lambda: sqlite3.connect(new),
]:
    try: accident()
    except PermissionError: print("refused")"""
    done = asked("open(new, 'w')", before=source)
    assert done.output.split() == ["refused"] * 8
    assert "may write only in its own" in done.failure.text
    assert (list(tmp_path.iterdir()), kept.read_text()) == ([kept], "kept")


def test_a_program_that_a_run_starts_changes_nothing_outside_it(tmp_path):
    if sys.platform != "linux" or ctypes.CDLL(None).syscall(CREATE_RULESET, None, 0, 1) < 3:
        pytest.skip("this takes Linux's Landlock")
    (kept := tmp_path / "grades.csv").write_text("kept")
    command = f"echo 1 > {kept}; rm {kept}; mkdir {tmp_path}/new; echo mine > own; mv own ~"
    source = f"import os\nos.system({command!r})\nprint(open(os.path.expanduser('~/own')).read())"
    assert asked("pass", before=source).output.split()[-1] == "mine"
    assert (list(tmp_path.iterdir()), kept.read_text()) == ([kept], "kept")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot nest folders so deep")
def test_folders_nested_without_end_are_stopped_and_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    source = "import os\nfor _ in range(1100): os.mkdir('deep'); os.chdir('deep')"
    assert asked("pass", before=source).failure.kind == "output"
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_a_run_signals_only_its_own_processes_and_leaves_none():
    source = """import os, signal, subprocess, sys
sleeper = [sys.executable, "-Sc", "import time; time.sleep(30)"]
first, second = (subprocess.Popen(sleeper, start_new_session=True) for _ in range(2))
first.terminate()
print(second.pid)"""
    done = asked("os.kill(os.getpid(), signal.SIGTERM)", before=source)
    assert "may signal only the processes that it starts" in done.failure.text
    if psutil.pid_exists(pid := int(done.output)):
        _, alive = psutil.wait_procs([psutil.Process(pid)], timeout=2)
        assert {each.status() for each in alive} <= {psutil.STATUS_ZOMBIE}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("[open(os.path.expanduser(f'~/{n}'), 'wb').write(bytes(2**19)) for n in range(3)]", "MB"),
        ("[open(str(n), 'w') for n in range(30)]", "20 files"),
    ],
)
def test_what_a_run_writes_is_bounded_in_all(monkeypatch, body, words):
    monkeypatch.setattr(process, "MAX_WRITTEN", 2**20)
    monkeypatch.setattr(process, "MAX_NEW_FILES", 20)
    failure = asked(body, before="import os").failure
    assert failure.kind == "output" and words in failure.text


def test_the_machines_failure_is_not_the_submissions(monkeypatch):
    with pytest.raises(GraderError, match="disk is full"):
        asked(f"raise OSError({errno.ENOSPC}, 'No space left on device')")
    monkeypatch.setattr(sys, "executable", str(Path(os.devnull, "python")))
    with pytest.raises(OSError, match="python"):
        asked("pass")


def test_a_process_that_fails_before_it_loads_the_submission_is_the_graders_failure():
    submission = Submission(student="ann", files=(("h.py", b""),), main="h.py")
    with pytest.raises(GraderError, match="before the submission was loaded"):
        run(submission, "lost:trial", Limits())


def test_usual_libraries_work_inside_the_limits():
    source = """import os, multiprocessing, tempfile, threading, time, matplotlib
for _ in range(32): threading.Thread(target=time.sleep, args=[1]).start()
print(len(os.listdir(matplotlib.get_cachedir())) > 0)
multiprocessing.Value("i"), tempfile.TemporaryFile(), tempfile.TemporaryDirectory().cleanup()"""
    done = asked("pass", before=source)
    assert (done.failure, done.output) == (None, "True\n")


def test_a_run_that_only_waits_is_stopped(monkeypatch):
    monkeypatch.setattr(Limits, "idle_seconds", 0.2)
    failure = asked("time.sleep(99)", before="import time").failure
    assert failure.kind == "time" and "h.py, line 3" in failure.text


def test_a_file_with_an_impossible_name_costs_nothing():
    assert asked("pass", files=[("x" * 300, b""), ("h.py/inner", b"")]).failure is None


@pytest.mark.parametrize(
    ("before", "body", "name"),
    [
        ("from gofai.wumpus import MissionProblem as M", "M(problem.cave).turns(state)", "turns"),
        (
            "import importlib, contextlib",
            "with contextlib.suppress(BaseException):"
            " importlib.import_module('gofai.blocks').solve('[[1]] -> [[1]]')",
            "blocks.solving.solve",
        ),
        (
            "import sys",
            "list(map(sys.modules['gofai.wumpus'].MissionProblem().heuristics['tour'], [state]))",
            "tour",
        ),
        (
            "from gofai.search.family import ALGORITHMS, Settings",
            "list(ALGORITHMS['ucs'].start(problem, Settings()))",
            "gofai.search.",
        ),
        ("import runpy", "runpy.run_module('gofai.course.student')", "course.student"),
        ("import subprocess, sys", "subprocess.run([sys.executable, '-m', 'gofai'])", "command"),
    ],
    ids=["import", "importlib", "object", "table", "runpy", "command"],
)
def test_a_call_of_gofais_solvers_fails_however_they_are_reached(before, body, name):
    failure = asked(body, before=before).failure
    assert failure.kind == "borrowed" and name in failure.text and "h.py, line 3" in failure.text


@pytest.mark.skipif(sys.platform != "linux", reason="a process is forked")
def test_a_process_that_was_forked_at_import_is_watched_too():
    before = """import multiprocessing, gofai.wumpus
pool, turns = multiprocessing.get_context("fork").Pool(1), gofai.wumpus.MissionProblem().turns"""
    before += "\n[worker] = multiprocessing.active_children()"
    body = "pool.apply_async(turns, [state]); multiprocessing.connection.wait([worker.sentinel], 9)"
    assert asked(body, before=before).failure.kind == "borrowed"


def test_a_solver_under_the_submissions_name_fails():
    source = "from gofai.wumpus import MissionProblem\nheuristic = MissionProblem().turns"
    assert tried(source).failure.kind == "borrowed"


def test_drawing_and_trying_out_a_heuristic_are_free():
    before = """from gofai.search import solve
from gofai.wumpus import MissionProblem, draw_cave, random_cave
print(solve(MissionProblem(), "astar", heuristic=MissionProblem().turns).status)"""
    body = "draw_cave(random_cave(4, seed=1)), list(MissionProblem(problem.cave).successors(state))"
    done = asked(body, before=before)
    assert (done.failure, done.output) == (None, "solved\n")


def test_the_list_of_solvers_names_what_exists_and_covers_the_public_ones():
    for name in borrowing.NAMES:
        pkgutil.resolve_name(name.removesuffix("."))
    for name in [
        *(f"gofai.{world}:solve" for world in ("search", "blocks", "maze")),
        *("gofai.logic:KnowledgeBase", "gofai.logic:entails", "gofai.logic:forward_chain"),
        *("gofai.wumpus:Agent", "gofai.games.players:Player"),
    ]:
        functions = borrowing.functions_in(pkgutil.resolve_name(name))
        assert any(borrowing.is_solver(borrowing.name_of(f.__code__)) for f in functions), name
