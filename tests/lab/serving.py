"""An application served from a thread, on a free port."""

from contextlib import contextmanager
from threading import Thread

from gofai.lab.server import address_of, listen, server_for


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
