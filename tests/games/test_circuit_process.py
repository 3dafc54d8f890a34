"""Building a circuit in a child process: its caps, the fallback, and who may call it."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gofai import InputError
from gofai.deadline import Deadline
from gofai.errors import listening
from gofai.games import Description, Game
from gofai.games.circuit.building import apart
from gofai.games.engines import run_soonest

SMALL = "(role r) (legal r go) (next done) (<= terminal (true done)) (goal r 100)"
ENDLESS = """(role r) (legal r go) (init (n 0 0))
    (<= (next (n (s ?x) ?y)) (true (n ?x ?y))) (<= (next (n ?x (s ?y))) (true (n ?x ?y)))"""
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


@pytest.fixture(autouse=True)
def no_cache(monkeypatch):
    monkeypatch.setenv("GOFAI_CACHE", "off")


def test_auto_takes_the_circuit_even_from_a_thread():
    with ThreadPoolExecutor() as pool:
        game = pool.submit(Game.parse, SMALL).result()
    assert (game.engine, game.notice) == ("circuit", None)


def test_auto_falls_back_when_time_runs_out():
    game = Game.parse(ENDLESS, time_limit=0.3)
    assert game.engine == "interpreter"
    assert "more than 0.3 s" in game.notice
    assert len(game.facts(game.next(game.initial, ["go"]))) == 2


def test_time_in_which_the_child_does_not_build_is_not_counted(monkeypatch, tmp_path):
    start = "import time\nwhile time.process_time() < 0.4: pass\n"
    (tmp_path / "slow_worker.py").write_text(
        f"{start}from {apart.WORKER} import main, os\nos.chdir = "
        "lambda folder, change=os.chdir: time.sleep(0.4) or change(folder)\nmain()"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(apart, "WORKER", "slow_worker")
    assert Game.parse(SMALL, time_limit=0.3).engine == "circuit"


def test_work_with_a_time_limit_stops_the_building_by_the_clock():
    with listening((heard := []).append):
        game, _ = run_soonest(Description.parse(ENDLESS), "auto", lambda *_: False, bool, 2.1)
    assert game.engine == "interpreter"
    assert "grounding was stopped after" in str(heard[-1])


def test_auto_falls_back_when_told_to_stop():
    assert "was stopped" in Game.of(Description.parse(ENDLESS), stop=lambda: True).notice


@pytest.mark.parametrize("premise", ["(true p)", "(n 1)"])
def test_when_memory_runs_out_the_rule_that_was_too_large_is_named(premise):
    numbers = " ".join(f"(n {n})" for n in range(200))
    text = f"""{SMALL} (init p) {numbers} (<= (pair ?x ?y) (n ?x) (n ?y) (distinct ?x ?y))
        (<= (legal r (one ?x)) (n ?x) (true p))
        (<= (all (of ?a ?b ?c ?d)) (pair ?a ?b) (pair ?c ?d) {premise})
        (<= terminal (all ?x))"""
    with listening((heard := []).append):
        game = Game.parse(text, time_limit=60, memory_limit=2**27)
    assert "more than 0.125 GB" in game.notice
    assert "the rule for '(all (of ?a ?b ?c ?d))' at line 3" in game.notice
    assert "at line 3" in str(heard[-1])


def test_a_deadline_around_the_building_ends_it():
    with Deadline(0.2) as deadline:
        Game.parse(ENDLESS, time_limit=600)
    assert deadline.interrupted


@pytest.mark.parametrize("missing", ["numba clingo numpy psutil llvmlite", "clingo"])
def test_auto_falls_back_where_there_are_no_compiled_packages_or_children(missing):
    script = f"""if True:
        import subprocess, sys, threading
        sys.modules.update(dict.fromkeys({missing.split()}))
        def refuse(*_, **__):
            raise OSError(138, "not supported")
        subprocess.Popen.__init__ = threading.Thread.start = refuse
        from gofai.games import Game, bench
        game = Game.parse({SMALL!r})
        print(game.engine, bench.playout_speed(game, 0.01).work.states > 0)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "interpreter True\n"
    assert "runs on the slower interpreter" in done.stderr


def test_a_goal_that_depends_on_the_move_needs_the_interpreter():
    text = SMALL + "(<= (goal r 0) (does r go))"
    assert "'goal' depends on 'does'" in Game.parse(text).notice
    with pytest.raises(InputError, match="has no circuit"):
        Game.parse(text, engine="circuit")


def test_an_unknown_engine_is_refused():
    with pytest.raises(InputError, match="choose from auto, interpreter, circuit"):
        Game.parse(SMALL, engine="steam")


def test_a_script_needs_no_guard_and_its_folder_shadows_nothing(tmp_path):
    (tmp_path / "script.py").write_text(
        "from gofai.games import Description\n"
        "from gofai.games.circuit.building.apart import build_apart\n"
        "from gofai.games.game import Caps\n"
        f"print(build_apart(Description.parse({SMALL!r}), Caps(60)).moves)"
    )
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "clingo.py").write_text("raise SystemExit(9)")
    command = [sys.executable, tmp_path / "script.py"]
    assert subprocess.check_output(command, cwd=tmp_path / "work", text=True) == "[['go']]\n"


def eventually(condition):
    for _ in range(300):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("it never happened")


def running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@linux
def test_a_killed_parent_leaves_no_orphan():
    script = f"from gofai.games import Game; Game.parse({ENDLESS!r}, time_limit=60)"
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        try:
            children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
            [child] = eventually(lambda: children.read_text().split())
            eventually(lambda: len([*Path(f"/proc/{child}/task").iterdir()]) > 1)
        finally:
            parent.kill()
    eventually(lambda: not running(child))
