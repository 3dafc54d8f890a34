"""Set-up that the tests and the doctests share."""

import signal

import pytest

# These need a browser, kernels or other processes. Elsewhere, each slow test is marked by itself.
# They run first, in this order, so that no worker starts a long file as the others are finishing.
SLOW = (
    "tests/lab/test_export",
    "tests/test_docs",
    "tests/cli/test_grade",
    "tests/test_compiling",
    "tests/cli/test_game",
    "tests/batch/",
    "tests/games/",
    "tests/lab/",
    "src/gofai/maze/generator",
)
QUICK = (  # In those folders, these need none of that.
    "tests/games/test_description",
    "tests/games/test_infix",
    "tests/games/test_interpreter",
    "tests/games/test_slips",
)


def rank(item):
    """Rank a test by its file's place in SLOW. Other tests follow, and the doctests come last."""
    starts = *SLOW, "tests/"
    return next((i for i, start in enumerate(starts) if item.nodeid.startswith(start)), len(starts))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=rank)
    for item in items:
        if item.nodeid.startswith(SLOW) and not item.nodeid.startswith(QUICK):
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
