"""What `run`, `check` and `benchmark` do, on every system: install what is needed, then work.

This runs before anything is installed, so it uses only the standard library.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")


def call(program, *arguments, **options):
    """Run a tool of the environment, or else of the system, and end here if it fails."""
    found = shutil.which(program, path=TOOLS) or shutil.which(program) or program
    if status := subprocess.call([found, *arguments], cwd=ROOT, **options):
        sys.exit(status)


def install_gofai(extras=""):
    """Make .venv and install the package, unless that is already up to date."""
    stamp, package = VENV / f"installed-{extras or 'core'}", f".[{extras}]" if extras else "."
    pins = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    wanted = hashlib.sha256(bytes(ROOT) + pins).hexdigest()
    has_python = shutil.which("python", path=TOOLS)
    if has_python and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing gofai into .venv. This is needed once, and takes a minute.", file=sys.stderr)
    if not (has_python and shutil.which("pip", path=TOOLS)):
        call(sys.executable, "-m", "venv", "--clear", VENV, stdout=sys.stderr)
    pip = "-m pip install --quiet --disable-pip-version-check --constraint constraints.txt"
    call("python", *pip.split(), "--editable", package, stdout=sys.stderr)
    stamp.write_text(wanted)


def has(program, *debian_packages):
    """Whether a program is there, after installing it if the system has apt-get."""
    if not shutil.which(program) and shutil.which("apt-get"):
        print(f"Installing {' '.join(debian_packages)} with apt-get.", file=sys.stderr)
        apt = ["env" if os.geteuid() == 0 else "sudo", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        for task in ["update"], ["install", "--no-install-recommends", *debian_packages]:
            subprocess.call([*apt, "-qq", *task], stdout=subprocess.DEVNULL)
    return shutil.which(program)


def install_node_and_chromium():
    """The lab is checked, exported and measured with these. Gives the browser, if there is one."""
    has("npm", "nodejs", "npm")
    return os.environ.get("GOFAI_CHROMIUM") or has("chromium", "chromium", "fonts-dejavu-core")


def install_tools(extras):
    with ThreadPoolExecutor() as pool:  # apt-get and pip work side by side.
        browser = pool.submit(install_node_and_chromium)
        install_gofai(extras)
    if not browser.result():
        call("playwright", "install", "chromium")


def run(arguments):
    install_gofai()
    command = [shutil.which("python", path=TOOLS), "-m", "gofai", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for gofai, which keeps its work.
    sys.exit(subprocess.call(command))


def check(arguments):
    install_tools("dev")
    if not shutil.which("npm"):
        sys.exit("The lab's JavaScript is checked with Node.js: install it, then check again.")
    call("npm", "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock")
    call("ruff", "check")
    call("ruff", "format", "--check")
    call("mypy")
    call("lint-imports", "--no-logo")
    call("npm", "run", "--silent", "check")
    workers = min(4, (os.cpu_count() or 1) + 1)  # One more than the cores, since tests also wait.
    call("pytest", "--quiet", f"--numprocesses={workers}", "--dist=loadfile", *arguments)


def benchmark(arguments):
    install_tools("dev,peers")
    call("python", "-m", "benchmarks", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("gofai needs Python 3.11 or newer.")
    {"run": run, "check": check, "benchmark": benchmark}[sys.argv[1]](sys.argv[2:])
