"""An application or a folder, served from a thread on a free port, and a browser for it."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from gofai.lab.server import address_of, listen, server_for


def find_chromium(*names):
    """Find the browser that GOFAI_CHROMIUM names, or one of these. None means Playwright's own."""
    return os.getenv("GOFAI_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


CHROMIUM = find_chromium("chromium", "chromium-headless-shell")  # Benchmarks want the whole one.


@contextmanager
def serving(app):
    server = server_for(app)
    with listen(0) as listener:
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    """A plain file server: no compression, and no special headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        server.handle_error = lambda *_: None  # A page may leave during a download.
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM)  # With no background networking.
