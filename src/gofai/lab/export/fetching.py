"""The runtime and the wheels, fetched with npm and pip, and the notices of their licences."""

import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from gofai.errors import InputError

# 314.0.8 no longer avoids the feature of WebAssembly that crashes iOS 18: see browser/worker.js.
PYODIDE = "pyodide@314.0.7"
PLATFORM = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14"
# Only what anyone may publish. python-sat is not: its binary holds Lingeling, for research only.
WHEELS = """
annotated-types==0.8.0 lark==1.3.1 pydantic==2.14.4 pydantic-core==2.50.5
typing-extensions==4.16.0 typing-inspection==0.4.5
"""
RUNTIME = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip"

LICENCES = Path(__file__).with_name("licences")  # Those that npm's package and the wheels lack.
RULE = "=" * 80
INTRODUCTION = f"""Licences of this site

The site holds gofai, the npm package {PYODIDE}, and the Python packages below, all unchanged
but for being packed and compiled to bytecode. Each licence allows anyone to publish them.
Pyodide is under the Mozilla Public License 2.0. Its source code is at
https://github.com/pyodide/pyodide, under the tag {PYODIDE.partition("@")[2]}.
"""


def find_tool(name: str) -> str:
    """Return the path of a Node.js program, or raise an error that says to install it."""
    if not (found := shutil.which(name)):
        raise InputError(f"an export needs {name}: install Node.js, which has both node and npm")
    return found


def run(doing: str, *command: str | Path, folder: Path) -> None:
    """Run a command in a folder. If it fails, say what it was doing and what it printed."""
    done = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        words = done.stderr.decode(errors="replace").strip()[-500:]
        raise InputError(f"{doing} failed, so nothing was written. It said:\n{words}")


def fetch_runtime(folder: Path) -> None:
    """Unpack the files of Pyodide's npm package into a folder."""
    run(f"fetching {PYODIDE} with npm", find_tool("npm"), "pack", PYODIDE, folder=folder)
    [package] = folder.glob("*.tgz")
    with tarfile.open(package) as archive:
        for name in RUNTIME.split():
            member = archive.extractfile(f"package/{name}")
            assert member  # It is a plain file.
            (folder / name).write_bytes(member.read())


def fetch_wheels(folder: Path) -> None:
    """Install the wheels for Pyodide's platform in the folder's `packages`."""
    options = f"--quiet --no-compile --no-deps --only-binary=:all: --target packages {PLATFORM}"
    command = sys.executable, "-m", "pip", "install", *options.split(), *WHEELS.split()
    run("fetching the wheels with pip", *command, folder=folder)


def notices(packages: Path) -> str:
    """Gather the licences of gofai, of the wheels in a folder, and of Pyodide."""
    wheels = sorted(distributions(path=[str(packages)]), key=lambda wheel: wheel.name.lower())
    sections = [part for wheel in [distribution("gofai"), *wheels] for part in licences_of(wheel)]
    sections += [(file.stem, file.read_text("utf-8")) for file in sorted(LICENCES.iterdir())]
    return INTRODUCTION + "".join(f"\n{RULE}\n{name}\n{RULE}\n\n{text}" for name, text in sections)


def licences_of(wheel: Distribution) -> Iterator[tuple[str, str]]:
    """Yield a title and a text for each licence of a wheel, and for the Rust crates in it."""
    title = f"{wheel.name} {wheel.version}"
    for file in sorted(file for file in wheel.files or () if ".dist-info" in file.parts[0]):
        if "licen" in str(file).lower():
            yield title, file.read_text()
        elif file.name.endswith(".cyclonedx.json"):
            crates = json.loads(file.read_text())["components"]
            lines = (
                f"{crate['name']} {crate['version']}, by {crate.get('author', 'its authors')}: "
                f"{crate['licenses'][0]['expression']}\n"
                for crate in crates
            )
            yield f"Rust crates in {title}", "".join(lines)
