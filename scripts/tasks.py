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
    """Say why the pinned libraries have no wheels for this Python, or return None if they have."""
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


def install_node_and(browser):
    """Install Node.js and a browser, if they are missing and the system has apt-get."""
    missing = [] if shutil.which("npm") else ["nodejs npm"]
    if not (os.environ.get("GOFAI_CHROMIUM") or shutil.which(browser)):
        missing.append(f"{browser} fonts-dejavu-core")
    if not (missing and shutil.which("apt-get")):
        return
    print(f"Installing {' '.join(missing)} with apt-get.", file=sys.stderr)
    apt = ["env" if os.geteuid() == 0 else "sudo", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    subprocess.call([*apt, "-qq", "update"], stdout=subprocess.DEVNULL)
    for packages in missing:  # Separately, since some systems have no package of the browser.
        install = f"-qq install --no-install-recommends {packages}"
        subprocess.call([*apt, *install.split()], stdout=subprocess.DEVNULL)


def require_browser():
    """Have Playwright fetch a Chromium, unless the system has one."""
    names = os.environ.get("GOFAI_CHROMIUM"), "chromium-headless-shell", "chromium"
    if not any(name and shutil.which(name) for name in names):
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


def lint_javascript():
    if not shutil.which("npm"):
        sys.exit("The lab's JavaScript is checked with Node.js: install it, then check again.")
    call("npm", "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock")
    call("npm", "run", "--silent", "check")


def compile_kernels():
    for command in COMPILING:
        call("python", "-m", "gofai", *command.split(), stdout=subprocess.DEVNULL)


def test(*arguments):
    workers = min(4, (os.cpu_count() or 1) + 1)  # One more than the cores, since tests also wait.
    in_order = "--dist=loadfile", "--no-loadscope-reorder"  # conftest.py puts the long files first.
    call("pytest", "--quiet", f"--numprocesses={workers}", *in_order, *arguments)


def check(arguments):
    if "--quick" in arguments:
        install_gofai("dev")
        lint()
        return test("-m", "not slow", *(word for word in arguments if word != "--quick"))
    with ThreadPoolExecutor() as pool:  # The Python steps do not wait for apt-get.
        tools = pool.submit(install_node_and, "chromium-headless-shell")
        install_gofai("dev")
        # Under PYTHONDONTWRITEBYTECODE, every process that a test starts would compile gofai again.
        call("python", "-m", "compileall", "-q", "src")
        kernels = pool.submit(compile_kernels)
        lint()
        tools.result()
        lint_javascript()
        require_browser()
    kernels.result()
    return test(*arguments)


def benchmark(arguments):
    install_node_and("chromium")  # The whole browser, as users have it.
    install_gofai("dev,peers")
    require_browser()
    call("python", "-m", "benchmarks", *arguments)


if __name__ == "__main__":
    if sys.argv[1] == "supported":
        sys.exit(bool(unsupported()))
    if unsupported():
        print(f"gofai {unsupported()}. Set PYTHON to the path of one that suits.", file=sys.stderr)
        sys.exit(2)
    {"run": run, "check": check, "benchmark": benchmark}[sys.argv[1]](sys.argv[2:])
