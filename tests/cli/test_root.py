"""What holds for every command: outputs, interruptions, and faults of the system."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from gofai.cli.batches import UntilStopped, until_time_limit
from gofai.cli.root import build_app
from gofai.deadline import checkpoint
from tests.test_surface import options, walk

GRAPH = "from,to,cost\nS,A,1\nA,G,2\n"
COMMAND = [sys.executable, "-m", "gofai"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, devices or signals")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("g.csv --csv ./g.csv", "is an input"),
        ("g.csv --results g.csv", "is an input"),
        ("--heuristic h.py:h --csv h.py", "is an input"),
        ("--csv r --results r", "is written by"),
        ("--csv missing/t.csv", "folder does not exist"),
        ("--csv .", "it is a folder"),
        pytest.param("g.csv --csv link", "is an input", marks=posix),
    ],
)
def test_a_bad_output_is_refused_before_any_work(gofai, words, cause):
    Path("g.csv").write_text(GRAPH)
    Path("h.py").write_text("h = lambda state: 0")
    if "link" in words:
        os.link("g.csv", "link")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    done = gofai("search", "compare", "graph", *words.split())
    assert (done.status, done.out) == (2, "") and cause in done.err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_every_output_is_declared():
    usual = {"--output", "--csv", "--plot", "--results", "--reports", "--gradescope"}
    for name, command in walk(get_command(build_app())):
        for option in options(command):
            if usual & set(option.opts) and not option.is_flag:
                assert getattr(option.callback, "__name__", "") in ("declare", "declare_figure"), (
                    f"{name} {option.opts}"
                )


def test_an_interrupted_run_leaves_a_whole_file_alone(tmp_path):
    def items():
        yield "first"
        raise KeyboardInterrupt

    (path := tmp_path / "t.csv").write_text("whole")
    with pytest.raises(KeyboardInterrupt), UntilStopped(items()) as finished:
        finished.save(path, "".join(finished))
    assert (path.read_text(), (tmp_path / "t.part1.csv").read_text()) == ("whole", "first")


def test_a_time_limit_holds_inside_an_item():
    def items():
        yield "quick"
        while True:
            checkpoint()

    assert list(until_time_limit(0.2, items())) == ["quick"]


@posix
def test_sigterm_is_ctrl_c(gofai):
    Path("h.py").write_text("import os\ndef h(state): os.kill(os.getpid(), 15); return 0")
    done = gofai("search", "compare", "graph", "--heuristic", "h.py:h")
    assert done.status == 130 and "bfs" in done.out


def test_ctrl_c_is_not_lost_in_a_finalizer(gofai):
    source = """import time
class Garbage:
    def __del__(self): raise KeyboardInterrupt
def h(state):
    Garbage()
    for _ in range(1000): time.sleep(0.01)
    raise SystemExit("it went on")"""
    Path("h.py").write_text(source)
    assert gofai("search", "solve", "graph", "--heuristic", "h.py:h").status == 130


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "search", "solve"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"gofai: cannot go on: no space left on device\n")


def test_a_closed_pipe_gets_one_line():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "search", "solve"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_redirected_output_is_utf8_in_any_code_page():
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "search", "solve", "graph"], capture_output=True, env=narrow)
    assert "─140→" in done.stdout.decode()
