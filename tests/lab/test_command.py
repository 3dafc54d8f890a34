import signal
import subprocess
import sys

import httpx

from gofai.lab.server import listen


def test_the_lab_serves_on_loopback_until_it_is_interrupted():
    command = [sys.executable, "-m", "gofai", "lab", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as lab:
        try:
            address = lab.stdout.readline().split()[-1].decode()
            assert address.startswith("http://127.0.0.1:")
            assert "gofai lab" in httpx.get(address, timeout=60, trust_env=False).text
            lab.send_signal(signal.SIGINT)
            assert (lab.wait(60), lab.stderr.read()) == (0, b"")
        finally:
            lab.kill()


def test_starting_loads_no_compiler_or_solver():
    program = "import sys, gofai.lab.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numba", "numpy", "clingo", "pysat", "matplotlib", "lark"} & set(loaded)


def test_a_port_in_use_is_named(gofai):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        outcome = gofai("lab", "--no-browser", "--port", port)
    assert outcome.status == 2
    assert f"cannot listen on port {port}" in outcome.err


def test_a_broken_heuristic_is_reported_before_the_lab_starts(gofai, tmp_path):
    (tmp_path / "mine.py").write_text("three = 3\n")
    assert "defines nothing called 'h'" in gofai("lab", "--heuristic", "mine.py:h").err
    assert "must be a function" in gofai("lab", "--heuristic", "mine.py:three").err
