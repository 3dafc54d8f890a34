"""What holds for the tests and the docstrings' examples alike."""

import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the tests away from the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOFAI_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_works():
    """Undo the ignoring of SIGINT, which a shell sets for a command in the background."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
