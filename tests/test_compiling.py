"""Kernels on disk follow the modules that they copy from."""

import subprocess
import sys

KERNEL = """
from pathlib import Path
import near
from elsewhere import far
from gofai.compiling import compiled

def answer():
    return near.TENS + far.UNITS

answer = compiled(answer, copies_from=[Path(far.__file__)])
print(answer(), "from disk" if answer.stats.cache_hits else "compiled", end="")
"""


def test_a_kernel_is_compiled_again_just_when_a_module_that_it_copies_from_changes(tmp_path):
    def run(tens, units):
        (tmp_path / "near.py").write_text(f"TENS = {tens}")
        (tmp_path / "elsewhere" / "far.py").write_text(f"UNITS = {units}")
        command = [sys.executable, "-B", tmp_path / "asking.py"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "asking.py").write_text(KERNEL)
    runs = [run(10, 1), run(10, 1), run(20, 1), run(20, 2)]
    assert runs == ["11 compiled", "11 from disk", "21 compiled", "22 compiled"]
