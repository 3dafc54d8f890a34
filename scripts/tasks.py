"""What `run`, `check` and `benchmark` do, on every system: install what is needed, then work.

This runs before anything is installed, so it uses only the standard library.
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")

# Commands that between them use every kernel, so that no two test workers compile the same one.
COMPILING = [
    "game match connect4 auto random --engine circuit --effort 300",
    "game match eightpuzzle auto --engine circuit --effort 2000",
    "maze generate --size 5 --objective design --iterations 100",
    "maze generate --size 12 --time-limit 0.2",
]


def unsupported():
    """Say why the pinned libraries have no wheels for this Python, or give None if they have."""
    system, version = sysconfig.get_platform(), sys.version_info[:2]
    newest = (3, 13) if (sys.platform, platform.machine()) == ("darwin", "x86_64") else (3, 14)
    if not (3, 11) <= version <= newest:
        found, last = "{}.{}".format(*version), "{}.{}".format(*newest)
        return f"needs Python 3.11 to {last} on this system, and this is {found}"
    if system == "win-arm64":
        return "needs the x86-64 build of Python on Windows, not that for ARM"
    if (
        sys.maxsize < 2**32
        or sys.implementation.name != "cpython"
        or sysconfig.get_config_var("Py_GIL_DISABLED")
    ):
        return "needs the standard 64-bit CPython"
    return None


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
    """Find a program, after installing it if it is missing and the system has apt-get."""
    if not shutil.which(program) and shutil.which("apt-get"):
        print(f"Installing {' '.join(debian_packages)} with apt-get.", file=sys.stderr)
        apt = ["env" if os.geteuid() == 0 else "sudo", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        for task in ["update"], ["install", "--no-install-recommends", *debian_packages]:
            subprocess.call([*apt, "-qq", *task], stdout=subprocess.DEVNULL)
    return shutil.which(program)


def install_node_and_chromium():
    """Install what checks, exports and measures the lab. Give the browser, if there is one."""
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


def lint():
    call("ruff", "check")
    call("ruff", "format", "--check")
    call("mypy")
    call("lint-imports", "--no-logo")


def compile_kernels():
    for command in COMPILING:
        call("python", "-m", "gofai", *command.split(), stdout=subprocess.DEVNULL)


def test(*arguments):
    workers = min(4, (os.cpu_count() or 1) + 1)  # One more than the cores, since tests also wait.
    call("pytest", "--quiet", f"--numprocesses={workers}", "--dist=loadfile", *arguments)


def check(arguments):
    if "--quick" in arguments:
        install_gofai("dev")
        lint()
        return test("-m", "not slow", *(word for word in arguments if word != "--quick"))
    install_tools("dev")
    if not shutil.which("npm"):
        sys.exit("The lab's JavaScript is checked with Node.js: install it, then check again.")
    with ThreadPoolExecutor() as pool:
        kernels = pool.submit(compile_kernels)
        call("npm", "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock")
        lint()
        call("npm", "run", "--silent", "check")
    kernels.result()
    return test(*arguments)


def benchmark(arguments):
    install_tools("dev,peers")
    call("python", "-m", "benchmarks", *arguments)


if __name__ == "__main__":
    if sys.argv[1] == "supported":
        sys.exit(bool(unsupported()))
    if unsupported():
        print(f"gofai {unsupported()}. Set PYTHON to the path of one that suits.", file=sys.stderr)
        sys.exit(2)
    {"run": run, "check": check, "benchmark": benchmark}[sys.argv[1]](sys.argv[2:])
