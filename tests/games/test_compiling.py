"""Kernels on disk follow the modules that they copy from."""

import subprocess
import sys

KERNEL = """
from gofai.games.circuit.compiling import kernel
from settings import ANSWER

@kernel
def answer():
    return ANSWER

print(answer(), len(answer.stats.cache_hits))
"""


def test_a_kernel_is_compiled_again_just_when_a_module_beside_it_changes(tmp_path):
    def run(answer):
        (tmp_path / "settings.py").write_text(f"ANSWER = {answer}")
        command = [sys.executable, "-B", tmp_path / "asking.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    (tmp_path / "asking.py").write_text(KERNEL)
    assert [run(1), run(1), run(2)] == ["1 0\n", "1 1\n", "2 0\n"]
