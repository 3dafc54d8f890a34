"""Run the exported site's main flows in Firefox and in WebKit. `./check` covers Chromium.

    apt-get install firefox-esr webkit2gtk-driver xvfb
    xvfb-run -a .venv/bin/python -m scripts.browsers [firefox] [webkit] [--site DIR]

Firefox is driven by its Marionette protocol, and WebKitGTK, the nearest thing to Safari on Linux,
by WebDriver. Both only open pages and run scripts in them. The exit status counts the failures.
"""

import argparse
import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from base64 import b64decode
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import httpx

from gofai.lab.export import export
from tests.lab.serving import serving_files

PATIENCE = 180  # Seconds for a browser to start, and for each step.
JUGS = """class Jugs:
    initial = 0
    def is_goal(self, n): return n == 5
    def successors(self, n): return [(op, n + int(op), 1) for op in {"+2", "+3"} if n < 5]
problem = Jugs()
print("it " + "ran")"""
LOOP = "def h(state):\n    print('look' + 'ing')\n    while True: pass"

# Each flow is a link and its steps: wait for words, click what has some words or fits a selector,
# press a key, or wait for a JavaScript condition.
FLOWS = {
    "home": ("", [("see", "See every system think")]),
    "search": (
        "search/#v=2&kind=graph&algorithm=bfs",
        [
            ("see", "cost of 450"),
            ("press", "Home"),
            ("see", "starts the frontier"),
            ("click", "Heuristic lab"),
            ("see", "It never overestimates"),
        ],
    ),
    "own code": (
        f"search/#v=2&kind=own&code={quote(JUGS)}",
        [("see", "came with the link"), ("click", "Run"), ("see", "it ran"), ("see", "cost of 2")],
    ),
    "cancel": (  # The next flow then shows whether the loop has really ended.
        f"search/#v=2&heuristic=own&code={quote(LOOP)}",
        [("click", "Run"), ("see", "looking"), ("click", "Cancel"), ("see", "Cancelled")],
    ),
    "wumpus": (
        f"wumpus/#v=2&question={quote('~Pit(Cell 31)')}",
        [
            ("see", "True here"),
            ("hold", "getComputedStyle(document.querySelector('.floor')).fill != 'rgb(0, 0, 0)'"),
            ("click", "Forward"),
            ("see", "You have fallen into a pit"),
            ("click", "[aria-label^=Undo]"),
            ("see", "Step 1: Unknown"),
        ],
    ),
    "games": (
        "games/#v=2&view=play&against=legal",
        [("see", "Your move"), ("click", ".playing [data-cell='1,1']"), ("see", "(mark 1 1)")],
    ),
    "deep rules": ("games/#v=2&game=reversi&view=play", [("see", "Your move")]),
    "maze": (
        "maze/#v=2&text=1+1%0A1+G&iterations=50",
        [
            ("see", "Head for G"),
            ("press", "ArrowRight"),
            ("press", "ArrowDown"),
            ("see", "Solved in 2 jumps"),
            ("click", "Local search"),
            ("see", "A step changes one number"),
        ],
    ),
    "blocks": (
        "blocks/#v=2&task=random&size=30&seed=3",
        [("see", "proven shortest"), ("press", "End"), ("see", "That is the goal")],
    ),
}
STEP = """const [verb, what] = arguments;
const crash = document.querySelector("body > .error, main > .error:not(:empty)");
if (crash) throw new Error(crash.textContent);
if (verb === "press") return [dispatchEvent(new KeyboardEvent("keydown", { key: what }))];
const isWaiting = document.querySelector("[data-stale=waiting]");
if (isWaiting && !["Cancel", "looking"].includes(what)) return false;
if (verb === "see") return document.body.innerText.includes(what);
const target = /^[.[]/.test(what) ? document.querySelector(what)
    : [...document.querySelectorAll("button")].find((b) => b.firstChild?.data === what);
target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
return !!target;"""
# With no graphics card, a moving progress bar would leave Python little of the processor.
NO_ANIMATION = "[...document.styleSheets].at(-1).insertRule('progress { display: none }', 1)"
QUIET_FIREFOX = {  # Beyond what Marionette turns off, so that it asks nothing of the network.
    "network.dns.disabled": True,
    "network.connectivity-service.enabled": False,
    "network.captive-portal-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "marionette.port": 0,
}


def retried(attempt):
    """Call a function until it returns something true, without raising OSError."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, httpx.ConnectError):
            if result := attempt():
                return result
        time.sleep(0.2)
    raise TimeoutError


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def firefox():
    """Start Firefox, and yield its version and a function that sends it a command."""
    names = {"url": "Navigate", "execute/sync": "ExecuteScript", "screenshot": "TakeScreenshot"}
    program = shutil.which("firefox-esr") or "firefox"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in QUIET_FIREFOX.items())
        Path(profile, "user.js").write_text("".join(lines))
        with running(program, "--headless", "--marionette", "--no-remote", "--profile", profile):
            port = int(retried(Path(profile, "MarionetteActivePort").read_text))
            stream = socket.create_connection(("127.0.0.1", port), PATIENCE).makefile("rwb")

            def receive():
                return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

            def send(name, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{names.get(name, name)}", parameters])
                stream.write(f"{len(message)}:{message}".encode())
                stream.flush()
                _, _, error, result = receive()
                if error:
                    raise RuntimeError(error["message"])
                return result.get("value", result)

            receive()
            yield send("NewSession")["capabilities"]["browserVersion"], send


@contextmanager
def webkit():
    """Start WebKitGTK, and yield its version and a function that sends it a command."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
    with running("WebKitWebDriver", f"--port={port}"), client:
        session = retried(lambda: client.post("session", json={"capabilities": {}})).json()["value"]
        path = f"session/{session['sessionId']}"

        def send(name, **parameters):
            method, body = ("POST", parameters) if parameters else ("GET", None)
            response = client.request(method, f"{path}/{name}", json=body)
            if response.is_error:
                raise RuntimeError(response.json()["value"]["message"])
            return response.json()["value"]

        try:
            yield session["capabilities"]["browserVersion"], send
        finally:
            client.delete(path)


def follow(send, address, steps):
    """Take the steps of a flow. Return the one that failed and why, or None."""
    send("url", url="about:blank")
    send("url", url=address)
    send("execute/sync", script=NO_ANIMATION, args=[])
    for verb, what in steps:
        script = f"return {what}" if verb == "hold" else STEP
        try:
            retried(lambda s=script, args=(verb, what): send("execute/sync", script=s, args=args))
        except (TimeoutError, RuntimeError) as error:
            return f"{verb} {what!r}: {error!r}"
    return None


def main():
    browsers = {"firefox": firefox, "webkit": webkit}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="BROWSER", help="firefox or webkit")
    parser.add_argument("--site", type=Path, help="an export to use, in place of a new one")
    parser.add_argument("--only", action="append", choices=FLOWS, help="run just this flow")
    parser.add_argument("--shots", type=Path, help="a folder for a screenshot of each flow")
    options, failures = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as folder:
        if not options.site:
            export(folder)
        for name in options.names or browsers:
            with serving_files(options.site or folder) as site, browsers[name]() as (version, send):
                for flow in options.only or FLOWS:
                    link, steps = FLOWS[flow]
                    fault = follow(send, site + link, steps)
                    failures += bool(fault)
                    print(f"{name} {version}, {flow}: {fault or 'passed'}", flush=True)
                    if options.shots:
                        picture = b64decode(send("screenshot"))
                        (options.shots / f"{name} {flow}.png").write_bytes(picture)
    return failures


if __name__ == "__main__":
    sys.exit(main())
