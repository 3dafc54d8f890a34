"""What holds for the tests and the docstrings' examples alike."""

import signal

import pytest

# These need a browser, kernels or other processes. Elsewhere, each slow test is marked by itself.
SLOW = (
    "src/gofai/maze/generator",
    "tests/batch/",
    "tests/cli/test_game",
    "tests/cli/test_grade",
    "tests/games/",
    "tests/lab/",
    "tests/test_compiling",
    "tests/test_docs",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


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
