"""The notices that the site must carry for the software that it republishes."""

import json
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from gofai.lab.export.fetching import PYODIDE

LICENCES = Path(__file__).with_name("licences")  # Those that npm's package and the wheels lack.
RULE = "=" * 80
INTRODUCTION = f"""Licences of this site

The site holds gofai, the npm package {PYODIDE}, and the Python packages below, all unchanged
but for being packed and compiled to bytecode. Each licence allows anyone to publish them.
Pyodide is under the Mozilla Public License 2.0. Its source code is at
https://github.com/pyodide/pyodide, under the tag {PYODIDE.partition("@")[2]}.
"""


def notices(packages: Path) -> str:
    """Gather the licences of gofai, of the wheels in a folder, and of Pyodide."""
    wheels = sorted(distributions(path=[str(packages)]), key=lambda wheel: wheel.name.lower())
    sections = [part for wheel in [distribution("gofai"), *wheels] for part in of_wheel(wheel)]
    sections += [(file.stem, file.read_text("utf-8")) for file in sorted(LICENCES.iterdir())]
    return INTRODUCTION + "".join(f"\n{RULE}\n{name}\n{RULE}\n\n{text}" for name, text in sections)


def of_wheel(wheel: Distribution) -> Iterator[tuple[str, str]]:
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
