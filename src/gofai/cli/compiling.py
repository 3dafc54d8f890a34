"""Telling the person why a first run is slow. Importing this module loads numba."""

from functools import cache

from numba.core import event

from gofai.cli.terminal import notice


class Announcer(event.Listener):
    announced = False

    def on_start(self, _: object) -> None:
        if not self.announced:
            notice("Compiling kernels. This can take a minute, on the first run only.")
        self.announced = True

    def on_end(self, _: object) -> None:
        pass


@cache
def announce_compiling() -> None:
    """Print a notice, from now on, when a kernel is not on disk yet and must be compiled."""
    event.register("numba:compile", Announcer())  # type: ignore[no-untyped-call]
